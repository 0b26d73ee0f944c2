// Builds elements. Text only ever goes in as text, so no name from a mod can become markup.

export type Child = Node | string | false | undefined;

type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">
>;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  return fill(made, ...children);
}

/** Replaces an element's children. A control that had the focus passes it to its namesake. */
export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  const focused = parent.contains(document.activeElement) && document.activeElement?.ariaLabel;
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  if (focused) parent.querySelector<HTMLElement>(`[aria-label="${CSS.escape(focused)}"]`)?.focus();
  return parent;
}

export function region(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function button(label: Child, onclick: () => unknown, properties: Properties<"button"> = {}) {
  return el("button", { type: "button", onclick, ...properties }, label);
}

export function toggle(label: Child, isOn: boolean, onclick: () => unknown, title = "") {
  return button(label, onclick, { ariaPressed: String(isOn), title });
}

export function section(title: string, ...children: Child[]) {
  return el("section", {}, el("h3", {}, title), ...children);
}

export const note = (text: string) => el("p", { className: "note" }, text);
export const row = (...children: Child[]) => el("div", { className: "row" }, ...children);

export function showDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const dialog = el("dialog", { onclose: () => dialog.remove() });
  const close = button("×", () => dialog.close(), { className: "close", ariaLabel: "Close" });
  document.body.append(fill(dialog, el("h2", {}, title), ...children, close));
  dialog.showModal();
  return dialog;
}
