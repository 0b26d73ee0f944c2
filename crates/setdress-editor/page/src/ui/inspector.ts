// The right-hand panel: the selection, what can be done to it, and why it is as it is.

import type { Commands } from "../commands";
import type { Editor } from "../editor";
import type { Keys } from "../keys";
import { isGroup, nameOf, parentOf, roomOf } from "../scene";
import { perFrame } from "../signal";
import { Brush, brushSettings } from "../tools/brush";
import { Play } from "../tools/play";
import { bag } from "./bag";
import { button, type Child, el, fill, note, region, row, toggle } from "./dom";
import { explanation } from "./explanation";
import { slider } from "./fields";
import { characterOf, properties } from "./properties";

export function inspector(editor: Editor, commands: Commands, keys: Keys) {
  const action = (label: string, shortcut: string) => button(label, () => keys.press(shortcut), { title: shortcut });
  const reroll = () => Object.assign(action("Reroll", "R"), { className: "primary" });

  function one(id: string): Child[] {
    const [thing, placement, group] = [editor.scene.find(id), editor.placement(id), editor.scene.groupOf(id)];
    const noun = thing?.noun ?? placement?.kind ?? "group";
    const above = placement ? commands.hostOf(id) : parentOf(id);
    const room = editor.scene.find(roomOf(id));
    const hasLinks = ["building", "object", "part"].includes(noun) || (isGroup(id) && !above);
    const hasInside = Boolean(thing?.noun === "building" && (thing.entity.shell ?? thing.entity.rooms?.length));
    return [
      el("h2", {}, placement?.name.replaceAll("/", " · ") ?? nameOf(id)),
      el(
        "p",
        { className: "note" },
        thing?.entity.piece ?? noun,
        ...[above, group].flatMap((outer) =>
          outer ? [" in ", button(outer, () => editor.select(outer), { className: "link" })] : [],
        ),
      ),
      row(
        !["water", "path", "part", "terrain"].includes(noun) && reroll(),
        placement && toggle("Pin", commands.isPinned(id), () => commands.pin(), "Keep it through rerolls (P)"),
        hasLinks && toggle("Links", commands.hasLinks(id), () => commands.links(), "Laundry, lights and bunting (L)"),
        hasInside && button("Step inside", () => commands.stepInside(id)),
        action("Turn", "Shift+E"),
        !placement && action("Copy", "Ctrl+D"),
        (isGroup(id) || group !== undefined) && action("Split", "Ctrl+Shift+G"),
        action("Delete", "Delete"),
      ),
      ...(thing ? properties(editor, commands, thing) : []),
      noun !== "room" && room?.noun === "room" && characterOf(editor, room, "Its room"),
      explanation(id),
    ];
  }

  function several(): Child[] {
    const actions = row(reroll(), action("Group", "Ctrl+G"), action("Copy", "Ctrl+D"), action("Delete", "Delete"));
    return [el("h2", {}, `${editor.selection.length} things`), note(editor.selection.map(nameOf).join(", ")), actions];
  }

  function content(): Child[] {
    const [first, second] = editor.selection.filter((id) => editor.exists(id));
    if (editor.tool instanceof Play) return bag(editor, editor.tool);
    if (editor.tool instanceof Brush) return brush();
    if (first === undefined) return start();
    return second === undefined ? one(first) : several();
  }

  const show = perFrame(() => fill(region("inspector"), ...content()));
  editor.selected.on(show);
  editor.retooled.on(show);
  editor.link.updated.on(show);
}

function brush(): Child[] {
  return [
    el("h2", {}, "Flowers"),
    note("The scene keeps only how thickly you sow. What grows depends on the light and the wet."),
    slider("Radius", brushSettings.radius, (radius) => (brushSettings.radius = radius), [0.5, 6]),
    slider("Density", brushSettings.density, (density) => (brushSettings.density = density)),
  ];
}

function start(): Child[] {
  const steps = [
    ["Add", " a house, a room or furniture from the left. The clutter comes by itself."],
    ["Drag", " things about, and the dressing follows."],
    ["Press R", " on anything until you like its arrangement, and P to pin a favourite."],
    ["Look around:", " drag the ground to orbit, right-drag to pan, and scroll to zoom."],
  ];
  const items = steps.map(([lead, rest]) => el("li", {}, el("b", {}, lead), rest));
  return [el("h2", {}, "Nothing selected"), el("ol", { className: "steps" }, ...items)];
}
