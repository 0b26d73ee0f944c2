// Adds a piece where the pointer is: furniture in a room, a part on a house's wall, or an object outdoors.

import { Box3, Vector3 } from "three";
import type { Editor } from "../editor";
import { add } from "../edits";
import { headingOf, matrixOf, poseMatrix, snap, toLocal, triple, turned, vector, yawOf } from "../geometry";
import { ask, type Drawn, type Piece } from "../protocol";
import { join, type Noun, ownerOf, roomOf } from "../scene";
import { Sketch } from "../view/sketch";
import type { Hit } from "../view/view";
import type { Tool } from "./tool";
import { wallAt } from "./walls";

/** Furniture that comes this near to a wall is stood against it. */
const WALL_PULL = 0.3;

/** `at` and `yaw` are in the frame of `parent`, or of the world. */
interface Spot {
  noun: Noun;
  parent?: Drawn;
  at: Vector3;
  yaw: number;
}

export class Place implements Tool {
  readonly hint: string;
  private readonly ghost: Sketch;
  private sample?: Drawn;
  private yaw = 0;
  private latest?: MouseEvent;

  /** `path` is the piece's name, or the start of several from which each object draws one. */
  constructor(
    private readonly editor: Editor,
    readonly label: string,
    private readonly piece: Piece,
    private readonly path = piece.name,
  ) {
    const where = piece.hung ? "a wall" : "a floor or the ground";
    this.hint = `Click ${where} to add it. Q and E turn it. Shift-click adds several.`;
    this.ghost = new Sketch(editor.view);
    this.fetchSample().catch((error) => editor.complain(error));
  }

  hover(event: MouseEvent) {
    const spot = this.spotAt((this.latest = event));
    this.ghost.wipe();
    if (!spot || !this.sample) return;
    const pose = poseMatrix(spot.at, spot.yaw);
    this.ghost.ghost([this.sample]).moveTo(spot.parent ? matrixOf(spot.parent).multiply(pose) : pose);
  }

  turn(degrees: number) {
    this.yaw += degrees;
    if (this.latest) this.hover(this.latest);
  }

  async click(event: MouseEvent) {
    const { editor } = this;
    await editor.view.models.ready();
    const spot = this.spotAt(event);
    if (!spot) return editor.complain("This hangs on a wall. Click one");
    const [parent, at] = [spot.parent?.id ?? "", triple(spot.noun === "object" ? spot.at.setY(0) : spot.at)];
    const id = editor.scene.freeName(parent, stemOf(this.path));
    const piece = spot.noun === "object" ? this.path : this.piece.name;
    const isAdded = await editor.edit(add(parent, spot.noun, { id, piece, at, yaw: snap(spot.yaw % 360) }));
    if (!isAdded || event.shiftKey) return;
    editor.use();
    editor.select(join(parent, id));
  }

  leave() {
    this.latest = undefined;
    this.ghost.wipe().removeFromParent();
  }

  private async fetchSample() {
    this.sample = await ask<Drawn>("piece", this.piece.name);
    this.editor.view.models.get(this.sample.model);
    await this.editor.view.models.ready();
    if (this.latest) this.hover(this.latest);
  }

  private spotAt(event: MouseEvent): Spot | undefined {
    const { view, scene } = this.editor;
    const hit = view.pick(event, (node) => node.kind === "building" || node.kind === "ground");
    if (!hit) return undefined;
    const room = scene.find(roomOf(hit.node?.id ?? ""));
    const floor = room?.noun === "room" ? this.editor.drawing.node(room.id) : undefined;
    if (floor && room?.entity.size) return this.inRoom(hit, floor, vector(room.entity.size));
    const wall = wallAt(this.editor, hit);
    if (wall && wall.node.id === ownerOf(wall.node.id) && (this.piece.hung || this.piece.name.startsWith("Porch"))) {
      const at = wall.point.setY(this.piece.hung ? snap(wall.point.y, 0.1) : 0);
      const yaw = yawOf(wall.outward) - this.piece.front;
      return {
        noun: "part",
        parent: wall.node,
        at: at.addScaledVector(wall.outward, -this.boundsAt(-this.piece.front).min.z),
        yaw,
      };
    }
    const { x, z } = view.pickGround(event) ?? hit.point;
    const at = new Vector3(snap(x, 0.1), 0, snap(z, 0.1));
    return this.piece.hung ? undefined : { noun: "object", at: at.setY(view.groundAt(at)), yaw: this.yaw };
  }

  private inRoom({ node, point }: Hit, floor: Drawn, size: Vector3): Spot | undefined {
    const local = toLocal(floor, point);
    const at = new Vector3(snap(local.x, 0.05), 0, snap(local.z, 0.05));
    // Each wall, as the yaw of something with its back to it, and how far away it is.
    const walls = [0, 90, 180, 270].map((yaw, side) => ({
      yaw,
      gap: [at.z, at.x, size.z - at.z, size.x - at.x][side] ?? 0,
    }));
    const nearest = walls.reduce((best, wall) => (wall.gap < best.gap ? wall : best));
    const back = -this.boundsAt(-this.piece.front).min.z;
    const isAgainst = this.piece.hung || (this.yaw === 0 && nearest.gap < back + WALL_PULL);
    if (this.piece.hung && !node?.outward) return undefined;
    const yaw = isAgainst ? nearest.yaw - this.piece.front : this.yaw - headingOf(floor);
    if (isAgainst) at.add(turned(new Vector3(0, 0, back - nearest.gap), nearest.yaw));
    const { min, max } = this.boundsAt(yaw);
    at.y = this.piece.hung ? snap(local.y - (min.y + max.y) / 2, 0.05) : -min.y;
    return { noun: "furniture", parent: floor, at: at.clamp(min.clone().negate(), size.clone().sub(max)), yaw };
  }

  private boundsAt(yaw: number): Box3 {
    const bounds = this.sample ? this.editor.view.boundsOf([this.sample]) : new Box3(new Vector3(), new Vector3());
    return bounds.applyMatrix4(poseMatrix(new Vector3(), yaw));
  }
}

/** `Storage/Bookcase/Oak` is a bookcase, and `Desk/Oak` a desk. */
function stemOf(path: string): string {
  const [first = "piece", second] = path.split("/");
  return second && ["Storage", "Decor", "Seat", "Display", "Clutter", "Appliance"].includes(first) ? second : first;
}
