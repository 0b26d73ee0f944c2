// Adds doors, windows and dormers to the wall of a house that the pointer is on.

import { MathUtils, Vector3 } from "three";
import type { Editor } from "../editor";
import { set } from "../edits";
import { matrixOf, snap, toLocal } from "../geometry";
import type { Drawn } from "../protocol";
import { freeAmong, type Shell, type Thing } from "../scene";
import { OPENING_SIZES, SILL, STOREY } from "../templates";
import { closed, Sketch } from "../view/sketch";
import type { Hit } from "../view/view";
import type { Tool } from "./tool";

const DORMER_WIDTH = 1.2;
/** Left between an opening and a corner or the eaves. */
const MARGIN = 0.3;

/** A point on a wall, in its shell's frame. */
interface WallPoint {
  thing: Thing;
  shell: Shell;
  node: Drawn;
  wall: number;
  along: number;
  length: number;
  point: Vector3;
  direction: Vector3;
  outward: Vector3;
}

export function wallAt(editor: Editor, hit?: Hit): WallPoint | undefined {
  const thing = hit?.node && editor.scene.find(hit.node.id);
  const shell = thing?.entity.shell;
  if (!hit?.node || !thing || !shell) return undefined;
  const [node, local] = [hit.node, toLocal(hit.node, hit.point)];
  const corners = shell.outline.map(([x, z]) => new Vector3(x, local.y, z));
  const ends = closed(corners).slice(1);
  const winding = Math.sign(corners.reduce((sum, from, wall) => sum + from.clone().cross(ends[wall] ?? from).y, 0));
  const points = corners.map((from, wall) => {
    const span = (ends[wall] ?? from).clone().sub(from);
    const [length, direction] = [span.length(), span.normalize()];
    const along = MathUtils.clamp(snap(local.clone().sub(from).dot(direction), 0.1), 0, length);
    const outward = new Vector3(-direction.z, 0, direction.x).multiplyScalar(winding);
    const point = from.clone().addScaledVector(direction, along);
    return { thing, shell, node, wall, along, length, point, direction, outward };
  });
  return points.reduce((best, own) => (own.point.distanceTo(local) < best.point.distanceTo(local) ? own : best));
}

export class Pierce implements Tool {
  readonly hint: string;
  private readonly outline: Sketch;

  constructor(
    private readonly editor: Editor,
    readonly label: string,
    private readonly kind: "door" | "window" | "dormer",
  ) {
    this.hint = `Click the ${kind === "dormer" ? "roof" : "wall"} of a house to add a ${kind}. Escape when done.`;
    this.outline = new Sketch(editor.view);
    editor.enter();
  }

  hover(event: MouseEvent) {
    const spot = this.spotAt(event);
    this.outline.wipe();
    if (!spot) return;
    const { point, direction, node, sill, width, height } = spot;
    const corner = (side: number, y: number) =>
      point
        .clone()
        .addScaledVector(direction, (side * width) / 2)
        .setY(y);
    const corners = [corner(-1, sill), corner(1, sill), corner(1, sill + height), corner(-1, sill + height)];
    this.outline.lines([closed(corners)]).moveTo(matrixOf(node));
  }

  click(event: MouseEvent) {
    const [spot, kind] = [this.spotAt(event), this.kind];
    if (!spot) return this.editor.complain(`A ${kind} goes on a house. Indoors, search the palette for one`);
    const { thing, shell, wall, along, sill, width } = spot;
    const { openings = [], dormers = [] } = shell;
    const taken = [...openings, ...dormers].map((own) => own.id);
    const place = { id: freeAmong(taken, kind), wall, along };
    const more =
      kind === "dormer"
        ? { dormers: [...dormers, { ...place, width }] }
        : { openings: [...openings, { ...place, kind, sill, size: OPENING_SIZES[kind] }] };
    return this.editor.edit(set(thing.id, { shell: more }));
  }

  leave() {
    this.outline.wipe().removeFromParent();
  }

  /** Windows line up by storey. */
  private spotAt(event: MouseEvent) {
    const hit = this.editor.view.pick(event, (node) => node.kind === "building");
    const spot = wallAt(this.editor, hit);
    if (!spot) return undefined;
    const [width, height] = this.kind === "dormer" ? [DORMER_WIDTH, DORMER_WIDTH] : OPENING_SIZES[this.kind];
    const along = snap(MathUtils.clamp(spot.along, width / 2 + MARGIN, spot.length - width / 2 - MARGIN));
    const storey = Math.floor(Math.min(spot.point.y, spot.shell.height - height - SILL) / STOREY);
    const sill = { door: 0, window: snap(SILL + Math.max(0, storey) * STOREY), dormer: spot.shell.height }[this.kind];
    spot.point.addScaledVector(spot.direction, along - spot.along);
    return { ...spot, along, sill, width, height };
  }
}
