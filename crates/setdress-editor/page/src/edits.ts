// The engine's edits, as `setdress apply` takes them.

import type { Pair, Triple } from "./protocol";
import type { Entity, Noun } from "./scene";

/** It is merged into what is there. `null` takes a field back to its default. */
export type Patch<T> = { [Field in keyof T]?: Patch<T[Field]> | null };

export type Edit =
  | { op: "move"; id: string; at?: Triple; yaw?: number }
  | { op: "copy"; id: string; as: string; at?: Triple }
  | { op: "remove" | "reroll" | "split" | "take" | "buy" | "restock"; id: string }
  | ({ op: "add"; to: string } & Partial<Record<Noun, Entity>>)
  | { op: "set"; id: string; fields: Patch<Entity> }
  | { op: "resize"; id: string; size: Triple }
  | { op: "group"; ids: string[]; name: string }
  | { op: "links" | "pin"; id: string; on: boolean }
  | { op: "paint"; layer: string; points: Pair[]; radius: number; density: number; erase: boolean }
  | { op: "put"; id: string; on: string; at: Triple; yaw: number }
  | { op: "undo" | "redo" };

export const add = (to: string, noun: Noun, entity: Entity): Edit => ({ op: "add", to, [noun]: entity });
export const set = (id: string, fields: Patch<Entity>): Edit => ({ op: "set", id, fields });
