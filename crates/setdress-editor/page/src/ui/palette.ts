// All that can be added, with a search.

import type { Editor } from "../editor";
import type { Piece } from "../protocol";
import { isWithin, ownerOf } from "../scene";
import { perFrame } from "../signal";
import { COTTAGE, HOUSE, ROOM, SHOP } from "../templates";
import { Brush } from "../tools/brush";
import { Build } from "../tools/build";
import { Place } from "../tools/place";
import type { Tool } from "../tools/tool";
import { Trace } from "../tools/trace";
import { Pierce } from "../tools/walls";
import { type Child, el, fill, note, section, toggle } from "./dom";
import { type Icon, icon } from "./icons";

/** The families of pieces that furnish rooms, which are listed first. */
const FURNITURE = ["Table", "Desk", "Seat", "Bed", "Storage", "Counter", "Display", "Appliance", "Decor"];
const MOST_FOUND = 120;

export function palette(editor: Editor): HTMLElement {
  const search = el("input", { type: "search", placeholder: "Search: desk, shelf, oak…", ariaLabel: "Search" });
  const list = el("div", { className: "scroll" });
  const opened = new Set<string>();
  const matches = (text: string) =>
    words(search.value).every((word) =>
      words(`${text} ${text.replace(/\B[A-Z]/g, " $&")}`).some((own) => own.startsWith(word)),
    );

  function entry(label: string, make: () => Tool): HTMLElement {
    const isInHand = editor.tool?.label === label;
    const made = toggle(label, isInHand, () => {
      // The keys are for the tool from here on.
      made.blur();
      editor.use(isInHand ? undefined : make());
    });
    return made;
  }

  function tiles(title: string, tools: [Icon, ((label: Icon) => Tool) | undefined][]): Child {
    const shown = tools.flatMap(([label, make]) => {
      if (!make || !matches(`${label} ${title}`)) return [];
      const tile = entry(label, () => make(label));
      tile.prepend(icon(label));
      return [tile];
    });
    return shown.length > 0 && section(title, el("div", { className: "tiles" }, ...shown));
  }

  /** A tile that adds any one of a family, if the mods have that. */
  function anyOf(label: Icon, path: string = label): [Icon, (() => Tool) | undefined] {
    const piece = editor.catalog.pieces.find(({ name }) => isWithin(name, path));
    return [label, piece && (() => new Place(editor, label, piece, path))];
  }

  function pieces(all: Piece[]): HTMLElement {
    const entries = all.map((piece) =>
      entry(piece.name.replaceAll("/", " · "), () => new Place(editor, piece.name.replaceAll("/", " · "), piece)),
    );
    return el("div", { className: "list" }, ...entries);
  }

  function family([name, members]: [string, Piece[]]): HTMLElement {
    const summary = el("summary", {}, name, el("small", {}, `${members.length}`));
    summary.addEventListener("click", (event) => {
      event.preventDefault();
      if (!opened.delete(name)) opened.add(name);
      show();
    });
    return el("details", { open: opened.has(name) }, summary, opened.has(name) && pieces(members));
  }

  function show() {
    const found = editor.catalog.pieces.filter(({ name, tags }) => matches(`${name} ${tags.join(" ")}`));
    const families = [...Map.groupBy(found, ({ name }) => ownerOf(name))];
    const isFurniture = ([name]: [string, Piece[]]) => FURNITURE.includes(name);
    const hasShelves = SHOP.rooms?.[0]?.furniture?.every(({ piece = "" }) => editor.piece(piece));
    const everything = [
      section("Furniture", ...families.filter(isFurniture).map(family)),
      section("Other pieces", ...families.filter((own) => !isFurniture(own)).map(family)),
    ];
    const results = [section("Pieces", found.length > 0 ? pieces(found.slice(0, MOST_FOUND)) : note("None match."))];
    fill(
      list,
      tiles("Build", [
        ["House", (label) => new Build(editor, label, HOUSE)],
        ["Cottage", (label) => new Build(editor, label, COTTAGE)],
        ["Shop", hasShelves ? (label) => new Build(editor, label, SHOP) : undefined],
        ["Room", (label) => new Build(editor, label, ROOM)],
        ["Door", (label) => new Pierce(editor, label, "door")],
        ["Window", (label) => new Pierce(editor, label, "window")],
        ["Dormer", (label) => new Pierce(editor, label, "dormer")],
      ]),
      tiles("Outdoors", [
        anyOf("Tree"),
        anyOf("Lamp", "Lamp/Lantern"),
        anyOf("Flag"),
        ["Path", (label) => new Trace(editor, label, "path")],
        ["Pond", (label) => new Trace(editor, label, "water")],
        ["Flowers", () => new Brush(editor)],
      ]),
      tiles("Compositions", [anyOf("Well"), anyOf("Stall"), anyOf("Garden"), anyOf("Woodpile"), anyOf("Cart")]),
      ...(search.value.trim() ? results : everything),
    );
  }

  search.addEventListener("input", show);
  search.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") list.querySelector("button")?.click();
    if (key === "Enter" || key === "Escape") search.blur();
  });
  editor.retooled.on(perFrame(show));
  editor.link.restarted.on(perFrame(show));
  return el("div", { className: "pane" }, search, list);
}

const words = (text: string) => text.toLowerCase().split(/[^\p{L}\d]+/u);
