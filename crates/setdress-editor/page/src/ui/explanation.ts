// The engine's account of the selection, set for a narrow panel.

import { ask, type Details } from "../protocol";
import { el, fill, section } from "./dom";

/** A position in a file, in brackets. */
const ORIGIN = /\(([^()]+:\d+):\d+\)/;
/** A building may have thousands. */
const MOST_LINES = 300;

export function explanation(id: string): HTMLElement {
  const lines = el("div", { className: "explanation" });
  const made = Object.assign(section("Why it is so", lines), { hidden: true });
  const tell = ({ explanation: told }: Details) => {
    const all = told?.trimEnd().split("\n") ?? [];
    fill(lines, ...all.slice(0, MOST_LINES).map(line), all.length > MOST_LINES && "… select a part to see the rest");
    made.hidden = all.length === 0;
  };
  // A server that has gone is reported by the link.
  ask<Details>("inspect", id).then(tell, () => {});
  return made;
}

/** A position shows as the file's own name, and in full under the pointer. */
function line(text: string): HTMLElement {
  const origin = (title: string) => el("small", { title }, title.replace(/^.*[/\\]/, ""));
  const parts = text.trim().split(ORIGIN);
  const made = el("p", {}, ...parts.map((part, index) => (index % 2 ? origin(part) : part)));
  made.style.marginLeft = `${Math.max(0, text.search(/\S/)) * 5}px`;
  return made;
}
