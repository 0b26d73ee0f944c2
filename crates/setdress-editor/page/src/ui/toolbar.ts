// The bar along the top, the buttons over the view, and the hint under it.

import type { Commands } from "../commands";
import type { Editor } from "../editor";
import type { Keys } from "../keys";
import { perFrame } from "../signal";
import { Play } from "../tools/play";
import { type Overlay, OVERLAYS, Overlays } from "../view/overlays";
import { button, el, fill, region, toggle } from "./dom";
import { showWelcome } from "./welcome";

export function toolbar(editor: Editor, commands: Commands, keys: Keys, demos: string[] | null) {
  const action = (label: string, shortcut: string, disabled = false) =>
    button(label, () => keys.press(shortcut), { title: shortcut, disabled, ariaLabel: label });
  const overlays = new Overlays(editor);
  const options = Object.entries(OVERLAYS).map(([value, [name, title]]) => el("option", { value, title }, name));
  const chooser = el("select", { ariaLabel: "Overlay" }, el("option", { value: "" }, "No overlay"), ...options);
  chooser.addEventListener("change", () => {
    overlays.show((chooser.value || undefined) as Overlay | undefined);
    chooser.blur();
    show();
  });
  const lenses = el("span", {});
  fill(region("lenses"), lenses, chooser);

  const show = perFrame(() => {
    const { file = "", unsaved = false, undo = 0, redo = 0 } = editor.link.status ?? {};
    const [name, isPlaying] = [file.replace(/^.*[/\\]/, ""), editor.tool instanceof Play];
    document.title = `${unsaved ? "• " : ""}${name} – setdress`;
    document.body.classList.toggle("playing", isPlaying);
    fill(
      region("toolbar"),
      el("h1", {}, "set", el("b", {}, "dress")),
      el(
        "span",
        { className: "file", title: file },
        name,
        el("small", { role: "status" }, unsaved ? "unsaved" : "saved"),
      ),
      el(
        "nav",
        { className: "tabs" },
        toggle("Edit", !isPlaying, () => editor.use()),
        toggle("Play", isPlaying, () => editor.use(new Play(editor)), "V"),
      ),
      action("Undo", "Ctrl+Z", undo === 0 || isPlaying),
      action("Redo", "Ctrl+Shift+Z", redo === 0 || isPlaying),
      demos !== null && button("Open…", () => showWelcome(demos)),
      button("Export GLB", () => commands.export()),
      Object.assign(action("Save", "Ctrl+S"), { className: unsaved ? "primary" : "" }),
      action("Keys", "?"),
    );
    fill(
      lenses,
      action("Focus", "F"),
      toggle("See inside", editor.view.cutaway.all, () => keys.press("X"), "X"),
    );
    fill(region("hint"), editor.tool?.hint ?? (overlays.shown && OVERLAYS[overlays.shown][1]));
  });
  editor.link.updated.on(show);
  editor.retooled.on(show);
}
