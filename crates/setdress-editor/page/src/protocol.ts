// What the server sends, and the one way to ask it.

import type { Owner } from "./scene";

export type Pair = [number, number];
export type Triple = [number, number, number];

/** One model, standing somewhere in the world. */
export interface Drawn {
  id: string;
  kind: string;
  name: string;
  on?: string;
  model: number;
  position: Triple;
  rotation: [number, number, number, number];
  scale: Triple;
  /** For a room's wall, the way out. */
  outward?: Triple;
  /** For a placement, its share of the drawn hash. */
  digest?: string;
  /** Whether it is a batch of plants, which are drawn in place of the node itself. */
  plants?: boolean;
  /** The position, rotation, scale and tint of each plant, once they have been fetched. */
  copies?: number[][];
}

export interface Changes {
  removed: string[];
  added: Drawn[];
  /** By id. `null` is one that has gone. */
  owners: Record<string, Owner | null>;
}

export interface Problem {
  severity: "error" | "warning";
  message: string;
  hint?: string | null;
  file?: string | null;
  line?: number | null;
  column?: number | null;
}

export interface Status {
  file: string;
  save: string;
  unsaved: boolean;
  conflict: boolean;
  undo: number;
  redo: number;
  problems: Problem[];
  /** The buildings whose stock has been touched. */
  shops: string[];
  inventory: { id: string; piece: string; name: string | null }[];
}

export interface Update {
  version: number;
  hash: string;
  /** `null` asks for a snapshot. */
  changes: Changes | null;
  status: Status;
}

export interface Pose {
  at: Triple;
  yaw: number;
}

export interface Details {
  explanation: string | null;
  pose: Pose | null;
  sale: { name: string; price: number | null; left: number | null } | null;
}

export interface Piece {
  name: string;
  tags: string[];
  hung: boolean;
  handheld: boolean;
  /** The yaw of its authored front. */
  front: number;
}

export interface Catalog {
  pieces: Piece[];
  venues: string[];
  grammars: string[];
}

/** The server understood, and said no. */
export class Refusal extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems[0]?.message);
  }
}

export async function request(route: string, body: unknown = null): Promise<Response> {
  const response = await fetch(route, { method: "POST", body: JSON.stringify(body) });
  if (response.status === 422) throw new Refusal(await response.json());
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function ask<T>(route: string, body: unknown = null): Promise<T> {
  return (await request(route, body)).json();
}
