// What is drawn over the scene: ghosts of things in hand, and lines.

import { Box3, Group, type Matrix4, Mesh, type Object3D, Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { matrixOf, turned } from "../geometry";
import type { Drawn } from "../protocol";
import type { View } from "./view";

export const AMBER = 0xffb02e;

/** A layer of the view that its owner draws afresh each time. */
export class Sketch extends Group {
  private disposables: { dispose(): void }[] = [];

  constructor(private readonly view: View) {
    super();
    this.matrixAutoUpdate = false;
    view.scene.add(this);
  }

  wipe(): this {
    for (const made of this.disposables.splice(0)) made.dispose();
    this.view.redraw();
    return this.clear();
  }

  moveTo(matrix: Matrix4): this {
    this.matrix.copy(matrix);
    this.matrixWorldNeedsUpdate = true;
    this.view.redraw();
    return this;
  }

  ghost(nodes: Drawn[]): this {
    for (const node of nodes) {
      for (const { geometry, material } of this.view.models.get(node.model)?.parts ?? []) {
        const mesh = Object.assign(new Mesh(geometry, material), { castShadow: true, matrixAutoUpdate: false });
        mesh.matrix.copy(matrixOf(node));
        this.add(mesh);
      }
    }
    return this;
  }

  /** Each list of points is joined up. With `onTop` nothing hides them. */
  lines(strokes: Vector3[][], color = AMBER, onTop = true): this {
    const ends = strokes.flatMap((points) => points.slice(1).flatMap((end, index) => [points[index] ?? end, end]));
    if (ends.length === 0) return this;
    const geometry = new LineSegmentsGeometry().setPositions(ends.flatMap((end) => end.toArray()));
    const material = new LineMaterial({ color, linewidth: 2, depthTest: !onTop, transparent: true });
    return this.own(new LineSegments2(geometry, material), geometry, material);
  }

  /** Adds an object, and frees what it is made of when the layer is wiped. */
  own(object: Object3D, ...made: { dispose(): void }[]): this {
    this.disposables.push(...made);
    this.view.redraw();
    return this.add(object);
  }
}

export const closed = (points: Vector3[]) => [...points, ...points.slice(0, 1)];

export function circle(centre: Vector3, radius: number): Vector3[] {
  return Array.from({ length: 25 }, (_, step) => turned(new Vector3(radius, 0, 0), step * 15).add(centre));
}

/** The twelve edges of a box, or with `share` only so much of each at its corners. */
export function edges({ min, max }: Box3, share = 0.5): Vector3[][] {
  const corner = (bits: number) =>
    new Vector3(bits & 1 ? max.x : min.x, bits & 2 ? max.y : min.y, bits & 4 ? max.z : min.z);
  const from = (bits: number) => [1, 2, 4].map((axis) => [corner(bits), corner(bits).lerp(corner(bits ^ axis), share)]);
  return [...Array(8).keys()].flatMap(from);
}

/** Standing on the origin. */
export function block(width: number, height: number, depth: number): Box3 {
  return new Box3(new Vector3(-width / 2, 0, -depth / 2), new Vector3(width / 2, height, depth / 2));
}
