// The Flowers brush. A stroke is one edit, which stores a density. The engine grows the flowers.

import type { Vector3 } from "three";
import type { Editor } from "../editor";
import { snap } from "../geometry";
import type { Pair } from "../protocol";
import { circle, Sketch } from "../view/sketch";
import type { Gesture, Tool } from "./tool";

const PINK = 0xff8fc7;

/** They outlast the tool, so that it is taken up as it was put down. */
export const brushSettings = { radius: 1.5, density: 0.7 };

export class Brush implements Tool {
  readonly label = "Flowers";
  readonly hint = "Drag over the ground to sow flowers, and with Shift to clear them. Right-drag pans.";
  private readonly trail: Sketch;

  constructor(private readonly editor: Editor) {
    this.trail = new Sketch(editor.view);
  }

  hover(event: MouseEvent) {
    this.show(this.extended([], event));
  }

  click(event: MouseEvent) {
    return this.paint(this.extended([], event), event.shiftKey);
  }

  grab(start: MouseEvent): Gesture {
    const stroke = this.extended([], start);
    return {
      move: (event) => this.show(this.extended(stroke, event)),
      release: () => this.paint(stroke, start.shiftKey),
      cancel: () => this.show([]),
    };
  }

  leave() {
    this.trail.wipe().removeFromParent();
  }

  private extended(stroke: Vector3[], event: MouseEvent): Vector3[] {
    const [point, last] = [this.editor.view.pickGround(event), stroke.at(-1)];
    if (point && !(last && last.distanceTo(point) < brushSettings.radius / 3)) stroke.push(point);
    return stroke;
  }

  private show(stroke: Vector3[]) {
    const rings = stroke.map((point) => circle(point, brushSettings.radius));
    this.trail.wipe().lines(rings, PINK);
  }

  private async paint(stroke: Vector3[], erase: boolean) {
    const points = stroke.map(({ x, z }): Pair => [snap(x, 0.05), snap(z, 0.05)]);
    const [radius, density] = [brushSettings.radius, erase ? 1 : brushSettings.density];
    if (points.length > 0) await this.editor.edit({ op: "paint", layer: "flowers", points, radius, density, erase });
    this.show([]);
  }
}
