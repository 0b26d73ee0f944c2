// Decides what is left out so that one can see inside.

import type { Vector3 } from "three";
import type { Drawing } from "../drawing";
import { headingOf, snap, yawOf } from "../geometry";
import type { Drawn, Piece } from "../protocol";
import { ownerOf, roomOf } from "../scene";

/** What goes with a building's walls and roof. */
const CLINGING = new Set(["ivy", "moss", "chimney", "vent", "nest", "laundry", "lights", "bunting"]);
/** A wall is cut away if it looks out within this many degrees of the camera. */
const FACING = 80;

export class Cutaway {
  /** Whether every building with rooms is opened. */
  all = false;
  /** The room that is being worked in. Its building is opened, and what is above it is left out. */
  room?: string;
  /** Nodes that a ghost stands in for. */
  lifted = new Set<Drawn>();
  pieces = new Map<string, Piece>();
  private bearing = 0;

  constructor(private readonly drawing: Drawing) {}

  /** Takes the way from the target to the camera, and says whether that has changed enough to matter. */
  look(back: Vector3): boolean {
    const before = this.bearing;
    this.bearing = snap(yawOf(back), 10);
    return this.bearing !== before;
  }

  isHidden = (node: Drawn): boolean => {
    if (this.lifted.has(node)) return true;
    const id = node.kind === "prop" ? this.hostOf(node) : node.id;
    const rooms = this.drawing.scene.owners.get(ownerOf(id))?.entity.rooms;
    if (!rooms?.length) return false;
    const isInside = this.room !== undefined && ownerOf(this.room) === ownerOf(id);
    if (isInside && node.position[1] > this.ceiling()) return true;
    if (rooms.some((room) => `${ownerOf(id)}/${room.id}` === roomOf(id))) return this.isInFront(id);
    return (this.all || isInside) && (node.kind === "building" || CLINGING.has(node.kind));
  };

  /** The furniture or room that a prop rests on in the end. */
  hostOf(node: Drawn): string {
    const carrier = node.on === undefined ? undefined : this.drawing.node(node.on);
    return carrier ? this.hostOf(carrier) : (node.on ?? node.id);
  }

  private ceiling(): number {
    const [floor, room] = [this.drawing.node(this.room ?? ""), this.drawing.scene.find(this.room ?? "")];
    return floor && room?.entity.size ? floor.position[1] + room.entity.size[1] - 0.01 : Infinity;
  }

  /** Whether it is a wall between the camera and its room, or hangs on one. */
  private isInFront(id: string): boolean {
    const node = this.drawing.node(id);
    const piece = node && this.pieces.get(node.name);
    let outward: number;
    if (node?.outward) outward = (Math.atan2(node.outward[0], node.outward[2]) * 180) / Math.PI;
    else if (node && piece?.hung) outward = headingOf(node) + piece.front + 180;
    else return false;
    return Math.cos(((outward - this.bearing) * Math.PI) / 180) > Math.cos((FACING * Math.PI) / 180);
  }
}
