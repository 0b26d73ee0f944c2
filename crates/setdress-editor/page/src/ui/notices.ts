// What needs the user's attention: broken files, a clash with the disk, a refused edit, a server that has gone.

import type { Editor } from "../editor";
import type { Problem } from "../protocol";
import { perFrame } from "../signal";
import { button, type Child, el, fill, region, row } from "./dom";

/** How long a refusal is shown, in milliseconds. */
const TOAST_TIME = 6000;

const notice = (className: string, ...children: Child[]) =>
  el("div", { className: `notice ${className}`, role: "alert" }, ...children);

export function describe({ message, hint, file, line, column }: Problem): HTMLElement {
  const place = file && !file.startsWith("<") && [file, line, column].filter(Boolean).join(":");
  return el("p", {}, place ? el("code", {}, place) : undefined, message, hint ? el("small", {}, hint) : undefined);
}

export function notices(editor: Editor) {
  const warnings = el("details", { className: "notice warning" });
  let [refusal, isLost, timer] = [[] as Problem[], false, 0];

  const conflict = () =>
    notice(
      "error",
      el("b", {}, "The file has changed on disk, and you have unsaved edits."),
      row(
        button("Keep both: save mine as a copy", () => editor.send("save", "copy"), { className: "primary" }),
        button("Overwrite the file", () => editor.send("save", "overwrite")),
        button("Drop my edits", () => editor.send("revert")),
      ),
    );

  const show = perFrame(() => {
    const { problems = [], conflict: hasConflict = false } = editor.link.status ?? {};
    const { error: errors = [], warning: doubts = [] } = Object.groupBy(problems, ({ severity }) => severity);
    const count = `${doubts.length} warning${doubts.length === 1 ? "" : "s"}`;
    fill(
      region("notices"),
      isLost &&
        notice("error", el("b", {}, "The editor has stopped."), " Run it again, and your unsaved edits will be there."),
      hasConflict && conflict(),
      errors.length > 0 &&
        notice(
          "error",
          el("b", {}, "This needs mending. Until then, the last good dressing stays."),
          ...errors.map(describe),
        ),
      refusal.length > 0 && notice("refusal", ...refusal.map(describe)),
      doubts.length > 0 && fill(warnings, el("summary", {}, count), ...doubts.map(describe)),
    );
  });

  function toast(problems: Problem[]) {
    refusal = problems;
    clearTimeout(timer);
    if (problems.length > 0) timer = window.setTimeout(() => toast([]), TOAST_TIME);
    show();
  }

  editor.link.updated.on(show);
  editor.refused.on(toast);
  editor.link.lost.on(() => {
    isLost = true;
    show();
  });
}
