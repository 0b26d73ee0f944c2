// The panel of play mode: the inventory, restocking and the save.

import type { Editor } from "../editor";
import type { Details } from "../protocol";
import type { Play } from "../tools/play";
import { button, type Child, el, note, row, section, toggle } from "./dom";

export function bag(editor: Editor, play: Play): Child[] {
  const { inventory = [], save } = editor.link.status ?? {};
  const things = inventory.map(({ id, piece, name }) => {
    const isHeld = play.held?.id === id;
    return toggle(
      name ?? piece,
      isHeld,
      () => (isHeld ? play.cancel() : play.hold(id, piece)),
      "Hold it, to put it down",
    );
  });
  const restocks = editor.link.status?.shops.map((id) =>
    button(`Restock ${id}`, () => editor.edit({ op: "restock", id })),
  );
  const restart = () => confirm("Put back all that you have taken, bought and moved?") && editor.send("restart");
  return [
    el("h2", {}, "Playing"),
    note(`The scene is not changed. What you do is kept in ${save}.`),
    section("Inventory", things.length > 0 ? el("div", { className: "list" }, ...things) : note("Your bag is empty.")),
    section(
      "Shops",
      play.receipt ? note(told(play.receipt)) : undefined,
      restocks?.length ? row(...restocks) : note("Nothing has been bought."),
    ),
    section("Save", row(button("Start again", restart))),
  ];
}

function told({ name, price, left }: NonNullable<Details["sale"]>): string {
  const cost = price === null ? "" : ` for ${Number(price.toFixed(2))}`;
  return `You bought ${name}${cost}.${left === null ? "" : ` That left ${left - 1}.`}`;
}
