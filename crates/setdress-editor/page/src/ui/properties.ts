// The inspector's controls for one thing of the scene.

import type { Commands } from "../commands";
import type { Editor } from "../editor";
import { type Patch, set } from "../edits";
import type { Triple } from "../protocol";
import { type Entity, ownerOf, PATH_WIDTH, type Shell, type Thing } from "../scene";
import { sizeOf } from "../templates";
import { button, type Child, el, section } from "./dom";
import { choice, numbers, slider } from "./fields";

type Change = (fields: Patch<Entity>) => unknown;

export function properties(editor: Editor, commands: Commands, thing: Thing): Child[] {
  const { id, noun, entity } = thing;
  const change: Change = (fields) => editor.edit(set(thing.id, fields));
  const { shell, at = [0, 0, 0], yaw = 0, scale = 1, width = PATH_WIDTH } = entity;
  if (noun === "path")
    return [
      section(
        "Shape",
        numbers("Width", [], [width], ([typed]) => change({ width: typed })),
      ),
    ];
  if (noun === "water" || noun === "terrain") return [];
  const position: Triple = at.length === 2 ? [at[0], 0, at[1]] : at;
  const size = shell ? sizeOf(shell).size : entity.size;
  const factors: Triple = typeof scale === "number" ? [scale, scale, scale] : scale;
  return [
    noun !== "part" && noun !== "furniture" && characterOf(editor, thing, "Character"),
    section(
      "Shape",
      size && numbers("Size", ["Width", "Height", "Depth"], size, (typed) => commands.resize(thing, typed)),
      entity.piece && numbers("Scale", ["Scale X", "Scale Y", "Scale Z"], factors, (typed) => change({ scale: typed })),
      numbers("Position", ["X", "Y", "Z"], position, (typed) => editor.edit({ op: "move", id, at: typed })),
      numbers("Turn", [], [yaw], ([typed]) => editor.edit({ op: "move", id, yaw: typed })),
      ...(shell ? shellOf(shell, (fields) => change({ shell: fields })) : []),
    ),
  ];
}

export function characterOf(editor: Editor, thing: Thing, title: string): HTMLElement {
  const change: Change = (fields) => editor.edit(set(thing.id, fields));
  const { venue, grammar, personality } = thing.entity;
  const above = editor.scene.find(ownerOf(thing.id))?.entity;
  const inherited = thing.noun === "room" ? above : undefined;
  const trait = (label: string, name: "clutter" | "cleanliness") =>
    slider(label, personality?.[name] ?? inherited?.personality?.[name] ?? 0.5, (value) =>
      change({ personality: { [name]: value } }),
    );
  const unset = (value?: string) => (value ? `${value}, as the building` : "none");
  const { venues, grammars } = editor.catalog;
  return section(
    title,
    choice("Venue", venue, venues, (chosen) => change({ venue: chosen }), unset(inherited?.venue)),
    choice("Grammar", grammar, grammars, (chosen) => change({ grammar: chosen }), unset(inherited?.grammar)),
    trait("Clutter", "clutter"),
    trait("Cleanliness", "cleanliness"),
  );
}

function shellOf(shell: Shell, change: (fields: Patch<Shell>) => unknown): Child[] {
  const { openings = [], dormers = [] } = shell;
  const chips = [...openings, ...dormers].map((gone) => {
    const remove = () =>
      change({ openings: openings.filter((own) => own !== gone), dormers: dormers.filter((own) => own !== gone) });
    return button(`${gone.id} ×`, remove, { title: "Remove it" });
  });
  return [
    choice("Roof", shell.roof ?? "gable", ["gable", "hip", "flat"], (roof) => change({ roof })),
    choice("Style", shell.style, STYLES, (style) => change({ style }), "any"),
    el("div", { className: "chips" }, ...chips),
  ];
}

const STYLES = ["timber", "stone", "brick", "plaster"];
