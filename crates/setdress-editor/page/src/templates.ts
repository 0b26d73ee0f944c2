// The houses and rooms that the palette starts from.

import { Box3, Vector3 } from "three";
import { snap } from "./geometry";
import type { Pair, Triple } from "./protocol";
import type { Entity, Opening, Shell } from "./scene";

export type Template = Omit<Entity, "id">;

/** From one floor to the next. */
export const STOREY = 2.9;
export const SILL = 0.9;
export const OPENING_SIZES: Record<Opening["kind"], Pair> = { door: [1, 2.1], window: [0.9, 1.2] };
/** From the outside of a shell to the inside of its room. */
const WALL = 0.4;
/** The index of the wall that looks towards +Z. */
const FRONT = 2;

export function sizeOf({ outline, height }: Shell): { size: Triple; middle: Vector3 } {
  const bounds = new Box3().setFromPoints(outline.map(([x, z]) => new Vector3(x, 0, z)));
  const { x, z } = bounds.getSize(new Vector3());
  return { size: [snap(x), height, snap(z)], middle: bounds.getCenter(new Vector3()) };
}

/** The ground floor of a shell. */
export function roomWithin(shell: Shell): Template {
  const { size, middle } = sizeOf(shell);
  const [width, depth] = [snap(size[0] - 2 * WALL), snap(size[2] - 2 * WALL)];
  const at: Triple = [snap(middle.x - width / 2), 0.05, snap(middle.z - depth / 2)];
  return { at, size: [width, snap(Math.min(2.7, shell.height - 0.2)), depth] };
}

function shellOf(width: number, depth: number, storeys: number, roof: string): Shell {
  const [x, z, openings] = [width / 2, depth / 2, [] as Opening[]];
  for (let storey = 0; storey < storeys; storey++) {
    const sill = SILL + storey * STOREY;
    const window = (id: string, wall: number, along: number) =>
      openings.push({ id: `${id}_${storey + 1}`, kind: "window", wall, along, sill, size: OPENING_SIZES.window });
    window("left", FRONT, width * 0.75);
    if (storey > 0) window("right", FRONT, width * 0.25);
    window("east", 1, z);
    window("west", 3, z);
  }
  openings.push({ id: "door", kind: "door", wall: FRONT, along: width * 0.25, size: OPENING_SIZES.door });
  const outline: Pair[] = [
    [-x, -z],
    [x, -z],
    [x, z],
    [-x, z],
  ];
  return { outline, height: snap(storeys * STOREY + 0.2), footing: 1, roof, openings };
}

export const HOUSE: Template = { shell: shellOf(8, 6, 2, "gable") };
export const COTTAGE: Template = { shell: shellOf(6, 5, 1, "hip") };
export const SHOP: Template = {
  venue: "grocer",
  shell: shellOf(7, 6, 2, "hip"),
  rooms: [
    {
      id: "shop",
      ...roomWithin(shellOf(7, 6, 2, "hip")),
      furniture: [
        { id: "shelf", piece: "Display/Shelf", at: [1.2, 0, 0.2] },
        { id: "shelf_2", piece: "Display/Shelf", at: [2.45, 0, 0.2] },
        { id: "chiller", piece: "Display/Chiller", at: [3.75, 0, 0.3] },
        { id: "produce", piece: "Display/Produce", at: [3.9, 0, 2.8] },
        { id: "counter", piece: "Counter/Shop", at: [1.3, 0, 3.2], yaw: 90 },
      ],
    },
  ],
};
export const ROOM: Template = { rooms: [{ id: "room", at: [-2.5, 0.05, -2], size: [5, 2.7, 4] }] };
