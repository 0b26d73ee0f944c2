// Every shortcut: one table drives the keyboard and the list that explains it.

import { Vector3 } from "three";
import type { Commands } from "./commands";
import type { Editor } from "./editor";
import { snap, turned, yawOf } from "./geometry";
import { Brush } from "./tools/brush";
import { Play } from "./tools/play";
import { el, showDialog } from "./ui/dom";

type Shortcut = [keys: string, does: string, run?: () => unknown];

/** Those that work while playing, when the scene is not being edited. */
const IN_PLAY = new Set(["Q", "E", "F", "X", "V", "Escape", "?", "Ctrl+S"]);

export class Keys {
  private readonly table: Shortcut[];

  constructor(
    private readonly editor: Editor,
    commands: Commands,
  ) {
    const turn = (degrees: number) => () => (editor.tool?.turn ? editor.tool.turn(degrees) : commands.turn(degrees));
    const nudge = (degrees: number) => () => commands.nudge(this.step(degrees));
    const redo = () => editor.edit({ op: "redo" });
    this.table = [
      ["Click", "Select a group, and again for one member"],
      ["Shift+Click", "Add to the selection"],
      ["Double-click", "Step inside a building, or focus"],
      ["Drag", "Move a thing, or orbit. Select a building or room first"],
      ["Drag the ring", "Resize the selected house or room"],
      ["Right-drag", "Pan"],
      ["Wheel", "Zoom"],
      ["R", "Reroll", () => commands.reroll()],
      ["P", "Pin or unpin", () => commands.pin()],
      ["L", "Links on or off", () => commands.links()],
      ["Q", "Turn left", turn(15)],
      ["E", "Turn right", turn(-15)],
      ["Shift+Q", "Quarter turn left", turn(90)],
      ["Shift+E", "Quarter turn right", turn(-90)],
      ["ArrowLeft", "Nudge left", nudge(-90)],
      ["ArrowRight", "Nudge right", nudge(90)],
      ["ArrowUp", "Nudge away", nudge(180)],
      ["ArrowDown", "Nudge nearer", nudge(0)],
      ["Ctrl+D", "Copy", () => commands.copy()],
      ["Delete", "Delete", () => commands.remove()],
      ["Backspace", "", () => commands.remove()],
      ["Ctrl+G", "Group", () => commands.group()],
      ["Ctrl+Shift+G", "Split", () => commands.split()],
      ["Ctrl+Z", "Undo", () => editor.edit({ op: "undo" })],
      ["Ctrl+Shift+Z", "Redo", redo],
      ["Ctrl+Y", "", redo],
      ["Ctrl+S", "Save", () => editor.send("save", "careful")],
      ["B", "Flowers brush", () => editor.use(editor.tool instanceof Brush ? undefined : new Brush(editor))],
      ["V", "Play or edit", () => editor.use(editor.tool instanceof Play ? undefined : new Play(editor))],
      ["F", "Focus on the selection, or on everything", () => editor.focus()],
      ["X", "See inside every building", () => this.seeInside()],
      ["/", "Search the palette", () => document.querySelector<HTMLElement>("[type=search]")?.focus()],
      ["Enter", "Finish a path or a pond", () => editor.tool?.finish?.()],
      ["Escape", "Put the tool away, deselect, or step outside", () => this.back()],
      ["?", "This list", () => this.explain()],
    ];
    window.addEventListener("keydown", (event) => this.hear(event));
  }

  /** Does what the keys would. */
  press(keys: string) {
    return this.table.find(([own]) => own === keys)?.[2]?.();
  }

  private hear(event: KeyboardEvent) {
    const isCommand = event.ctrlKey || event.metaKey;
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const isShifted = event.shiftKey && /^[A-Z]$/.test(key);
    const keys = `${isCommand ? "Ctrl+" : ""}${isShifted ? "Shift+" : ""}${key}`;
    if (event.altKey || document.querySelector("dialog[open]") || belongsTo(event.target, keys)) return;
    if (this.editor.tool instanceof Play && !IN_PLAY.has(keys)) return;
    if (!this.table.some(([own, , run]) => own === keys && run)) return;
    event.preventDefault();
    this.press(keys);
  }

  /** Ten centimetres along whichever axis of the world is nearest to a direction on the screen. */
  private step(degrees: number): Vector3 {
    const { camera, controls } = this.editor.view;
    return turned(new Vector3(0, 0, 0.1), snap(yawOf(camera.position.clone().sub(controls.target)), 90) + degrees);
  }

  private seeInside() {
    const { view } = this.editor;
    view.cutaway.all = !view.cutaway.all;
    view.recut();
    this.editor.retooled.emit();
  }

  private back() {
    const { editor } = this;
    if (editor.tool?.cancel?.()) return;
    if (editor.tool) return editor.use();
    if (editor.selection.length === 0) editor.enter();
    editor.select();
  }

  private explain() {
    const listed = this.table.filter(([, does]) => does);
    const rows = listed.map(([keys, does]) => el("div", {}, el("kbd", {}, keys.replace("Arrow", "")), does));
    showDialog("Shortcuts", el("div", { className: "shortcuts" }, ...rows));
  }
}

/** Whether a control that has the focus has its own use for the keys. */
function belongsTo(target: EventTarget | null, keys: string): boolean {
  if (!(target instanceof Element) || keys === "Ctrl+S") return false;
  if (target.matches("[type=range]")) return keys.startsWith("Arrow");
  if (target.matches("select")) return !keys.startsWith("Ctrl");
  return target.matches("input:not([type=checkbox])") || (keys === "Enter" && target.matches("button, summary"));
}
