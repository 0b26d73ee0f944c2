// Adds a house or a room, from a template.

import { Vector3 } from "three";
import type { Editor } from "../editor";
import { add } from "../edits";
import { poseMatrix, snap, triple } from "../geometry";
import { sizeOf, type Template } from "../templates";
import { block, edges, Sketch } from "../view/sketch";
import type { Tool } from "./tool";

export class Build implements Tool {
  readonly hint = "Click the ground to build here. Q and E turn it, and the arrow is its front.";
  private readonly outline: Sketch;
  private at = new Vector3();
  private yaw = 0;

  constructor(
    private readonly editor: Editor,
    readonly label: string,
    private readonly template: Template,
  ) {
    const [width, height, depth] = template.shell
      ? sizeOf(template.shell).size
      : (template.rooms?.[0]?.size ?? [1, 1, 1]);
    const arrow = [-1, 0, 1].map((side) => new Vector3(side * 0.7, 0, depth / 2 + 1.2 - Math.abs(side) * 0.7));
    this.outline = new Sketch(editor.view).lines([...edges(block(width, height, depth)), arrow]);
    this.outline.visible = false;
  }

  hover(event: MouseEvent) {
    const point = this.editor.view.pickGround(event);
    if (point) this.at.set(snap(point.x, 0.5), snap(point.y, 0.05), snap(point.z, 0.5));
    this.outline.visible = point !== undefined;
    this.turn(0);
  }

  turn(degrees: number) {
    this.yaw = (this.yaw + degrees) % 360;
    this.outline.moveTo(poseMatrix(this.at, this.yaw));
  }

  async click(event: MouseEvent) {
    const { editor, template } = this;
    this.hover(event);
    const id = editor.scene.freeName("", template.shell ? this.label : "building");
    const building = { id, at: triple(this.at), yaw: this.yaw, ...template };
    if (!(await editor.edit(add("", "building", building))) || event.shiftKey) return;
    editor.use();
    editor.select(template.shell ? id : `${id}/${template.rooms?.[0]?.id}`);
  }

  leave() {
    this.outline.wipe().removeFromParent();
  }
}
