import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { Drawn, Triple } from "./protocol";

export const UP = new Vector3(0, 1, 0);

export const vector = (triple: Triple) => new Vector3(...triple);
export const turned = (point: Vector3, yaw: number) => point.clone().applyAxisAngle(UP, MathUtils.degToRad(yaw));
export const yawOf = (direction: Vector3) => MathUtils.radToDeg(Math.atan2(direction.x, direction.z));
export const headingOf = (node: Drawn) => yawOf(new Vector3(0, 0, 1).applyQuaternion(new Quaternion(...node.rotation)));

/** To a multiple of `step`, without the noise that would clutter the scene's file. */
export const snap = (value: number, step = 0.001) => Number((Math.round(value / step) * step).toFixed(3)) + 0;
export const triple = ({ x, y, z }: Vector3): Triple => [snap(x), snap(y), snap(z)];

export function matrixOf({ position, rotation, scale }: Drawn): Matrix4 {
  return new Matrix4().compose(vector(position), new Quaternion(...rotation), vector(scale));
}

export function poseMatrix(at: Vector3, yaw: number): Matrix4 {
  return new Matrix4().makeRotationY(MathUtils.degToRad(yaw)).setPosition(at);
}

/** A point of the world in a node's frame, less its scale. */
export function toLocal(node: Drawn, point: Vector3): Vector3 {
  return turned(point.clone().sub(vector(node.position)), -headingOf(node));
}
