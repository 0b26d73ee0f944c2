// Play mode: take things, buy them and put them down. The server keeps it all in the save.

import { Vector3 } from "three";
import type { Editor } from "../editor";
import { poseMatrix, triple } from "../geometry";
import { ask, type Details, type Drawn } from "../protocol";
import { roomOf } from "../scene";
import { edges, Sketch } from "../view/sketch";
import type { Tool } from "./tool";

export class Play implements Tool {
  /** The thing of the inventory that a click puts down. */
  held?: { id: string; sample: Drawn };
  /** The last thing that was bought, as it was on the shelf. */
  receipt?: Details["sale"];
  private readonly sketch: Sketch;
  private yaw = 0;

  constructor(private readonly editor: Editor) {
    this.sketch = new Sketch(editor.view);
    editor.select();
  }

  get hint() {
    return this.held
      ? "Click furniture or a floor to put it down. Escape keeps it in your bag."
      : "Click a thing to take it, or to buy it if it is for sale. Double-click a house to go in.";
  }

  hover(event: MouseEvent) {
    const { view } = this.editor;
    const hit = view.pick(event, (node) => !this.held || !node.on);
    this.sketch.wipe().moveTo(poseMatrix(new Vector3(), 0));
    if (hit && this.held) this.sketch.ghost([this.held.sample]).moveTo(poseMatrix(hit.point, this.yaw));
    else if (hit?.node?.kind === "prop") this.sketch.lines(edges(view.boundsOf([hit.node]), 0.25));
  }

  turn(degrees: number) {
    this.yaw += degrees;
    this.sketch.moveTo(poseMatrix(new Vector3().setFromMatrixPosition(this.sketch.matrix), this.yaw));
  }

  async click(event: MouseEvent) {
    const { editor, held } = this;
    const { node, point } = editor.view.pick(event, (own) => !held || !own.on) ?? {};
    if (!node || !point) return;
    if (held) {
      const on = node.outward ? roomOf(node.id) : node.id;
      if (await editor.edit({ op: "put", id: held.id, on, at: triple(point), yaw: this.yaw })) this.cancel();
    } else if (node.kind === "prop") {
      const { sale } = await ask<Details>("inspect", node.id);
      const isTaken = await editor.edit({ op: sale ? "buy" : "take", id: node.id });
      this.sketch.wipe();
      if (isTaken && sale) this.receipt = sale;
      editor.retooled.emit();
      if (isTaken && !sale) await this.hold(node.id, node.name);
    }
  }

  doubleClick(event: MouseEvent) {
    const { view, scene, drawing } = this.editor;
    const id = view.pick(event)?.node?.id;
    const room = id === undefined ? undefined : scene.children(id).find((child) => child.noun === "room");
    if (!room) return;
    this.editor.enter(room.id);
    return view.focus(drawing.bodyOf(room.id));
  }

  async hold(id: string, piece: string) {
    this.held = { id, sample: await ask<Drawn>("piece", piece) };
    this.editor.view.models.get(this.held.sample.model);
    this.editor.retooled.emit();
  }

  cancel(): boolean {
    const wasHolding = this.held !== undefined;
    this.held = undefined;
    this.sketch.wipe();
    this.editor.retooled.emit();
    return wasHolding;
  }

  leave() {
    this.sketch.wipe().removeFromParent();
  }
}
