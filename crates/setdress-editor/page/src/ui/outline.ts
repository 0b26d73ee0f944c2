// The scene as a tree. Only the branch of the selection is open, and an edit redraws only its own rows.

import type { Editor } from "../editor";
import { isGroup, isWithin, nameOf, ownerOf } from "../scene";
import { perFrame } from "../signal";
import { el, fill, note, toggle } from "./dom";

export function outline(editor: Editor): HTMLElement {
  const { scene } = editor;
  const list = el("div", { className: "scroll tree" });
  const empty = note("Nothing here yet.");
  const branches = new Map<string, HTMLElement>();
  const stale = new Set<string>();
  let open: string[] = [];

  function line(id: string, noun: string): HTMLElement {
    const made = toggle(nameOf(id), editor.selection.includes(id), () => {});
    made.addEventListener("click", ({ shiftKey }) =>
      editor.select(...new Set([...(shiftKey ? editor.selection : []), id])),
    );
    made.addEventListener("dblclick", () => editor.focus());
    made.append(el("small", {}, noun));
    return made;
  }

  function rows(id: string): HTMLElement[] {
    const own = line(id, isGroup(id) ? "group" : (scene.find(id)?.noun ?? ""));
    if (!editor.selection.some((chosen) => isWithin(chosen, id)) && scene.owners.size > 1) return [own];
    const children = scene.children(id).map((child) => child.id);
    const groups = new Set(children.flatMap((child) => scene.groupOf(child) ?? []));
    return [own, el("div", { className: "twigs" }, ...[...groups, ...children].flatMap(rows))];
  }

  const show = perFrame(() => {
    const count = branches.size;
    let hasNew = false;
    for (const id of stale) {
      hasNew ||= scene.owners.has(id) && !branches.has(id);
      if (scene.owners.has(id)) branches.set(id, fill(branches.get(id) ?? el("div", {}), ...rows(id)));
      else branches.delete(id);
    }
    stale.clear();
    if (!hasNew && branches.size === count && count > 0) return;
    const order = new Intl.Collator(undefined, { numeric: true });
    const rank = (id: string) => Number(scene.owners.get(id)?.noun !== "building");
    const sorted = [...branches].toSorted(([a], [b]) => rank(a) - rank(b) || order.compare(a, b));
    fill(list, branches.size === 0 && empty, ...sorted.map(([, branch]) => branch));
  });

  editor.drawing.edited.on((id) => stale.add(id));
  editor.link.updated.on(show);
  editor.selected.on(() => {
    for (const id of [...open, ...(open = editor.selection.map(ownerOf))]) stale.add(id);
    show();
  });
  return el("div", { className: "pane" }, list);
}
