// Puts the page together.

import { Commands } from "./commands";
import { Editor } from "./editor";
import { Keys } from "./keys";
import { ask } from "./protocol";
import { Select } from "./tools/select";
import { followPointer } from "./tools/tool";
import { el, fill, region, toggle } from "./ui/dom";
import { inspector } from "./ui/inspector";
import { notices } from "./ui/notices";
import { outline } from "./ui/outline";
import { palette } from "./ui/palette";
import { toolbar } from "./ui/toolbar";
import { showWelcome } from "./ui/welcome";
import { followSelection } from "./view/highlight";
import { followScenery } from "./view/scenery";

declare global {
  interface Window {
    /** For tests, and for the browser's console. */
    editor: Editor;
  }
}

function library(panes: Record<string, HTMLElement>, chosen: string) {
  const tabs = Object.keys(panes).map((name) => toggle(name, name === chosen, () => library(panes, name)));
  fill(region("library"), el("nav", { className: "tabs" }, ...tabs), panes[chosen]);
}

async function start(demos: string[] | null) {
  const editor = new Editor(region("view") as HTMLCanvasElement);
  const commands = new Commands(editor);
  const keys = new Keys(editor, commands);
  followPointer(editor, new Select(editor, commands));
  followSelection(editor);
  followScenery(editor);
  library({ Add: palette(editor), Outline: outline(editor) }, "Add");
  toolbar(editor, commands, keys, demos);
  inspector(editor, commands, keys);
  notices(editor);
  await editor.link.start();
  await editor.focus();
  window.editor = editor;
}

const { open, demos } = await ask<{ open: boolean; demos: string[] | null }>("welcome");
if (open) await start(demos).catch((error) => fill(region("hint"), `The editor cannot start: ${error}`));
else showWelcome(demos ?? []).addEventListener("close", () => location.reload());
