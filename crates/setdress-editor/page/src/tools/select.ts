// Selecting and dragging. While a thing is dragged a ghost stands in for it, and the engine hides what it owns.

import { Line3, Matrix4, Vector3 } from "three";
import type { Commands } from "../commands";
import type { Editor } from "../editor";
import { snap, triple } from "../geometry";
import type { Drawn } from "../protocol";
import { type Entity, isWithin, ownerOf, parentOf, PATH_WIDTH } from "../scene";
import { Sketch } from "../view/sketch";
import type { Hit } from "../view/view";
import { grabHandle } from "./resize";
import type { Gesture, Tool } from "./tool";

const GRID = 0.05;

export class Select implements Tool {
  readonly hint = "";
  private readonly ghost: Sketch;

  constructor(
    private readonly editor: Editor,
    private readonly commands: Commands,
  ) {
    this.ghost = new Sketch(editor.view);
  }

  click(event: MouseEvent) {
    const { editor } = this;
    const id = this.idOf(editor.view.pick(event));
    if (id === undefined) return event.shiftKey || editor.select();
    const group = editor.scene.groupOf(id);
    if (!event.shiftKey) return editor.select(group && !this.chosen(id) ? group : id);
    const chosen = this.chosen(id);
    editor.select(...(chosen ? editor.selection.filter((own) => own !== chosen) : [...editor.selection, group ?? id]));
  }

  doubleClick(event: MouseEvent) {
    const id = this.idOf(this.editor.view.pick(event));
    if (id === undefined) return;
    return this.editor.scene.find(id)?.entity.rooms?.length ? this.commands.stepInside(id) : this.editor.focus();
  }

  grab(event: MouseEvent): Gesture | undefined {
    const { editor } = this;
    const resizing = grabHandle(editor, this.commands, this.ghost, event);
    if (resizing) return resizing;
    const hit = editor.view.pick(event);
    const own = this.idOf(hit);
    if (!hit?.node || own === undefined || event.shiftKey) return undefined;
    const isLarge = ["building", "water", "ground"].includes(hit.node.kind);
    const whole = isLarge ? editor.selection.find((id) => isWithin(own, id)) : undefined;
    const id = this.chosen(own) ?? whole ?? (isLarge ? undefined : (editor.scene.groupOf(own) ?? own));
    // A room fills the view while it is furnished, so there a drag is more often meant to orbit.
    const isFilling =
      id !== undefined && id === editor.view.cutaway.room && editor.scene.children(parentOf(id)).length < 2;
    return id === undefined || isFilling ? undefined : this.drag(id, hit.point);
  }

  private drag(id: string, start: Vector3): Gesture {
    const { editor, ghost, commands } = this;
    const { view } = editor;
    const [body, placement] = [editor.drawing.bodyOf(id), editor.placement(id)];
    const bounds = view.boundsOf(body);
    const base = bounds.getCenter(new Vector3()).setY(bounds.min.y);
    const by = new Vector3();
    let hasBegun = false;

    const lift = (nodes: Drawn[]) => {
      ghost.wipe().ghost(nodes.filter((node) => !view.cutaway.isHidden(node)));
      view.cutaway.lifted = new Set(nodes);
      view.recut();
      editor.selected.emit();
    };
    const move = (event: MouseEvent) => {
      if (!hasBegun) {
        hasBegun = true;
        editor.select(id);
        lift(body);
        void editor.send("drag", id);
      }
      const point = placement ? view.pick(event, (node) => !node.on)?.point : view.onLevel(event, start.y);
      if (point && placement) by.subVectors(point, base);
      else if (point) by.set(snap(point.x - start.x, GRID), 0, snap(point.z - start.z, GRID));
      if (id === ownerOf(id)) by.y = view.groundAt(base.clone().add(by)) - view.groundAt(base);
      ghost.moveTo(new Matrix4().makeTranslation(by));
    };
    const cancel = async () => {
      await editor.send("drag", null);
      lift([]);
    };
    const release = async () => {
      // Only a building states its own height. The ground gives the others theirs.
      const offset = editor.scene.find(id)?.noun === "building" ? by : by.clone().setY(0);
      const at = placement ? triple(base.add(by)) : await commands.shifted(id, offset);
      if (by.length() > 0 && (await editor.edit({ op: "move", id, at }))) lift([]);
      else await cancel();
    };
    return { move, release, cancel };
  }

  /** The thing itself or its group, whichever is selected. */
  private chosen(id: string): string | undefined {
    return this.editor.selection.find((own) => own === id || own === this.editor.scene.groupOf(id));
  }

  private idOf(hit?: Hit): string | undefined {
    const node = hit?.node;
    const id = node?.outward ? parentOf(node.id) : node?.id;
    if (id !== undefined && this.editor.exists(id)) return id;
    return hit && this.editor.scene.children("").find(({ entity }) => isOnPath(entity, hit.point))?.id;
  }
}

function isOnPath({ points = [], width = PATH_WIDTH }: Entity, { x, z }: Vector3): boolean {
  const [point, corners] = [new Vector3(x, 0, z), points.map(([across, deep]) => new Vector3(across, 0, deep))];
  const stretches = corners.slice(1).map((end, index) => new Line3(corners[index], end));
  return stretches.some((line) => line.closestPointToPoint(point, true, new Vector3()).distanceTo(point) < width / 2);
}
