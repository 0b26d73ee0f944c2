// The things of a scene, as its file writes them, and how ids lead to them.

import type { Pair, Triple } from "./protocol";

export type Noun = "building" | "room" | "furniture" | "part" | "object" | "water" | "path" | "terrain";

export interface Opening {
  id: string;
  kind: "door" | "window";
  wall: number;
  along: number;
  sill?: number;
  size: Pair;
}

export interface Shell {
  outline: Pair[];
  height: number;
  roof?: string;
  style?: string;
  footing?: number;
  openings?: Opening[];
  dormers?: { id: string; wall: number; along: number; width?: number }[];
}

/** The fields that the page reads, of any kind of thing. The others are passed back as they came. */
export interface Entity {
  id: string;
  at?: Pair | Triple;
  yaw?: number;
  scale?: number | Triple;
  size?: Triple;
  piece?: string;
  group?: string;
  links?: boolean;
  venue?: string;
  grammar?: string;
  personality?: { clutter?: number; cleanliness?: number };
  pins?: { id: string }[];
  shell?: Shell;
  model?: { piece: string };
  rooms?: Entity[];
  parts?: Entity[];
  furniture?: Entity[];
  outline?: Pair[];
  points?: Pair[];
  width?: number;
}

/** Something at the top of the scene. */
export interface Owner {
  noun: Noun;
  entity: Entity;
}

/** Anything in the scene, with its full id. */
export interface Thing extends Owner {
  id: string;
}

/** Of a path that states none. */
export const PATH_WIDTH = 1.5;

export const ownerOf = (id: string) => id.split("/", 1)[0] ?? id;
export const parentOf = (id: string) => id.slice(0, Math.max(0, id.lastIndexOf("/")));
export const nameOf = (id: string) => id.slice(id.lastIndexOf("/") + 1);
export const roomOf = (id: string) => id.split("/", 2).join("/");
export const join = (parent: string, name: string) => (parent ? `${parent}/${name}` : name);
export const isWithin = (id: string, outer: string) => id === outer || id.startsWith(`${outer}/`);
export const isGroup = (id: string) => nameOf(id).startsWith("@");

export class Scene {
  readonly owners = new Map<string, Owner>();

  find(id: string): Thing | undefined {
    if (id.includes("/")) return this.children(parentOf(id)).find((child) => child.id === id);
    const owner = this.owners.get(id);
    return owner && { ...owner, id };
  }

  /** The empty id is the scene itself. */
  children(id: string): Thing[] {
    if (!id) return [...this.owners].map(([name, owner]) => ({ ...owner, id: name }));
    const { rooms, parts, furniture } = this.find(id)?.entity ?? {};
    const list = (noun: Noun, entities: Entity[] = []) =>
      entities.map((entity) => ({ id: join(id, entity.id), noun, entity }));
    return [...list("room", rooms), ...list("part", parts), ...list("furniture", furniture)];
  }

  /** The members of a group, or else the id itself. */
  members(id: string): string[] {
    if (!isGroup(id)) return [id];
    const members = this.children(parentOf(id)).filter((child) => `@${child.entity.group}` === nameOf(id));
    return members.map((member) => member.id);
  }

  groupOf(id: string): string | undefined {
    const group = this.find(id)?.entity.group;
    return group && join(parentOf(id), `@${group}`);
  }

  /** A name for something new under `parent`, which no thing or group there has. */
  freeName(parent: string, stem: string): string {
    const taken = this.children(parent).flatMap(({ entity }) => [entity.id, entity.group]);
    return freeAmong(taken, stem);
  }
}

export function freeAmong(taken: (string | undefined)[], stem: string): string {
  const [used, plain] = [new Set(taken), stem.toLowerCase().replace(/^@|_\d+$/g, "")];
  let name = plain;
  for (let number = 2; used.has(name); number++) name = `${plain}_${number}`;
  return name;
}
