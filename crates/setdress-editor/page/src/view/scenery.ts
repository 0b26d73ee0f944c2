// Matches the endless ground to the scene: grass under a town, and a plain backdrop under bare rooms.

import type { Editor } from "../editor";
import type { Drawn } from "../protocol";
import { perFrame } from "../signal";

export function followScenery({ drawing, view, scene }: Editor) {
  const [ground, outdoors] = [new Set<Drawn>(), new Set<string>()];
  const match = perFrame(() => {
    const floor = ground.size > 0 ? Math.min(0, view.boundsOf([...ground]).min.y) : 0;
    view.daylight.setScenery(outdoors.size > 0 || scene.owners.size === 0, floor);
    view.redraw();
  });
  drawing.added.on((node) => node.kind === "ground" && ground.add(node));
  drawing.removed.on((node) => ground.delete(node));
  drawing.edited.on((id) => {
    const owner = scene.owners.get(id);
    if (owner && (owner.noun !== "building" || owner.entity.shell || owner.entity.model)) outdoors.add(id);
    else outdoors.delete(id);
    match();
  });
  view.models.arrived.on(match);
}
