// Marks the selection in the view.

import { Box3, Vector3 } from "three";
import type { Editor } from "../editor";
import { matrixOf } from "../geometry";
import { perFrame } from "../signal";
import { handleOf } from "../tools/resize";
import { circle, edges, Sketch } from "./sketch";

export function followSelection(editor: Editor) {
  const { view, drawing, scene } = editor;
  const sketch = new Sketch(view);

  function strokesOf(id: string): Vector3[][] {
    const points = scene.find(id)?.entity.points?.map(([x, z]) => new Vector3(x, 0, z));
    if (points) return [points.map((point) => point.setY(view.groundAt(point)))];
    const body = drawing.bodyOf(id).filter((node) => !view.cutaway.lifted.has(node));
    const [first] = body;
    if (!first) return [];
    // The box lies along the first node's axes, so that it fits a thing that is turned.
    const [frame, bounds] = [matrixOf(first), new Box3()];
    for (const node of body) {
      const own = view.models.get(node.model)?.bounds;
      if (own) bounds.union(own.clone().applyMatrix4(frame.clone().invert().multiply(matrixOf(node))));
    }
    if (scene.find(id)?.entity.shell) bounds.min.y = 0;
    return bounds.isEmpty() ? [] : edges(bounds, 0.18).map((ends) => ends.map((end) => end.applyMatrix4(frame)));
  }

  function mark() {
    const handle = handleOf(editor);
    const rings = handle ? [1, 0.6, 0.2].map((share) => circle(handle.at, handle.radius * share)) : [];
    const members = editor.selection.flatMap((id) => scene.members(id));
    sketch.wipe().lines([...members.flatMap(strokesOf), ...rings]);
  }

  const markSoon = perFrame(mark);
  editor.selected.on(markSoon);
  editor.retooled.on(markSoon);
  view.controls.addEventListener("end", markSoon);
  editor.link.updated.on(markSoon);
  view.models.arrived.on(markSoon);
}
