// The handle on the corner of a selected house or room.

import { Box3, Vector3 } from "three";
import type { Commands } from "../commands";
import type { Editor } from "../editor";
import { matrixOf, snap, toLocal, triple, vector } from "../geometry";
import { sizeOf } from "../templates";
import { edges, type Sketch } from "../view/sketch";
import type { Gesture } from "./tool";

/** The handle's radius, as a share of the camera's distance. */
const RADIUS = 0.012;
const SHORTEST = 1.5;

export function handleOf({ selection, scene, drawing, view, tool }: Editor) {
  const [id = "", second] = selection;
  const [thing, node] = [scene.find(id), drawing.node(id)];
  if (!thing || !node || second !== undefined || tool || view.cutaway.lifted.size > 0) return undefined;
  const { shell, size } = thing.entity;
  const measured = shell ? sizeOf(shell) : size && { size, middle: vector(size).divideScalar(2) };
  if (!measured) return undefined;
  const whole = vector(measured.size);
  const corner = measured.middle.addScaledVector(whole, 0.5).setY(0);
  // Both are stretched away from their origin.
  if (corner.x <= 0 || corner.z <= 0) return undefined;
  const at = corner.clone().applyMatrix4(matrixOf(node));
  return { thing, node, whole, corner, at, radius: view.distance * RADIUS };
}

export function grabHandle(
  editor: Editor,
  commands: Commands,
  outline: Sketch,
  start: MouseEvent,
): Gesture | undefined {
  const handle = handleOf(editor);
  if (!handle || editor.view.raycaster(start).ray.distanceToPoint(handle.at) > handle.radius * 1.3) return undefined;
  const { thing, node, whole, corner, at } = handle;
  const size = whole.clone();

  function move(event: MouseEvent) {
    const point = editor.view.onLevel(event, at.y);
    if (!point) return;
    const local = toLocal(node, point);
    const stretched = (axis: "x" | "z") => Math.max(SHORTEST, snap((whole[axis] * local[axis]) / corner[axis], 0.1));
    size.set(stretched("x"), whole.y, stretched("z"));
    const far = corner.clone().multiply(size).divide(whole).setY(size.y);
    const box = new Box3(new Vector3().subVectors(far, size), far);
    outline.wipe().lines(edges(box)).moveTo(matrixOf(node));
  }

  const cancel = () => outline.wipe();
  return { move, cancel, release: () => commands.resize(thing, triple(size)).then(cancel) };
}
