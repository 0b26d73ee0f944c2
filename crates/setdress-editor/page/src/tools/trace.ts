// Adds a path or a pond, point by point.

import type { Vector3 } from "three";
import type { Editor } from "../editor";
import { add } from "../edits";
import { snap } from "../geometry";
import type { Pair } from "../protocol";
import { circle, closed, Sketch } from "../view/sketch";
import type { Tool } from "./tool";

/** The second click of a double-click lands nearer than this, and adds no point. */
const NEAREST = 0.3;

export class Trace implements Tool {
  readonly hint: string;
  private readonly outline: Sketch;
  private readonly points: Vector3[] = [];

  constructor(
    private readonly editor: Editor,
    readonly label: string,
    private readonly noun: "path" | "water",
  ) {
    this.hint = `Click points ${noun === "path" ? "along the path" : "round the shore"}. Enter or a double-click ends it.`;
    this.outline = new Sketch(editor.view);
  }

  hover(event: MouseEvent) {
    const next = this.editor.view.pickGround(event);
    const points = next ? [...this.points, next] : this.points;
    this.outline.wipe().lines([this.noun === "path" ? points : closed(points), ...points.map((at) => circle(at, 0.2))]);
  }

  click(event: MouseEvent) {
    const point = this.editor.view.pickGround(event);
    if (point && this.points.every((own) => own.distanceTo(point) > NEAREST)) this.points.push(point);
    this.hover(event);
  }

  doubleClick() {
    return this.finish();
  }

  async finish() {
    const { editor, noun } = this;
    const id = editor.scene.freeName("", this.label);
    const points = this.points.map(({ x, z }): Pair => [x, z]);
    const shape = noun === "path" ? { points: tidy(points) } : { outline: tidy(rounded(rounded(points))) };
    if (!(await editor.edit(add("", noun, { id, ...shape })))) return;
    editor.use();
    editor.select(id);
  }

  leave() {
    this.outline.wipe().removeFromParent();
  }
}

const tidy = (points: Pair[]) => points.map(([x, z]): Pair => [snap(x, 0.05), snap(z, 0.05)]);

/** Cuts every corner off a ring, as Chaikin does. */
function rounded(ring: Pair[]): Pair[] {
  return ring.flatMap(([x, z], index) => {
    const [nextX, nextZ] = ring[(index + 1) % ring.length] ?? [x, z];
    return [0.25, 0.75].map((share): Pair => [x + (nextX - x) * share, z + (nextZ - z) * share]);
  });
}
