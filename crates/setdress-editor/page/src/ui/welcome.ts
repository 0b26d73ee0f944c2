// Offers the demos and a new scene.

import { ask, Refusal } from "../protocol";
import { button, el, fill, note, section, showDialog } from "./dom";
import { describe } from "./notices";

export function showWelcome(demos: string[]): HTMLDialogElement {
  const trouble = el("div", { role: "alert" });
  async function open(name: string, demo: boolean) {
    try {
      await ask("open", { name, demo });
      location.reload();
    } catch (error) {
      fill(trouble, ...(error instanceof Refusal ? error.problems.map(describe) : [String(error)]));
    }
  }
  const name = el("input", { value: "my-village", ariaLabel: "Name", required: true });
  const form = el("form", { className: "row" }, name, el("button", { className: "primary" }, "Start"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void open(name.value, false);
  });
  return showDialog(
    "Make a place look lived in",
    note("You put down the houses and the furniture, and setdress does the rest."),
    section(
      "Try a demo",
      el("div", { className: "demos" }, ...demos.map((demo) => button(demo, () => open(demo, true)))),
    ),
    section("Or start a scene", form),
    note("Saving writes NAME.json in the folder that the editor was started in. If it is there already, it is opened."),
    trouble,
  );
}
