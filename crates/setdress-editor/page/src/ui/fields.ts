// Labelled controls. Each reports a value once it is settled, so that one change is one edit.

import { el } from "./dom";

const labelled = (label: string, ...controls: Node[]) =>
  el("label", { className: "field" }, el("span", {}, label), ...controls);

export function slider(label: string, value: number, change: (value: number) => unknown, [min, max] = [0, 1]) {
  const shown = el("output", {}, value.toFixed(2));
  const input = el("input", { type: "range", min: `${min}`, max: `${max}`, step: "0.05", ariaLabel: label });
  input.valueAsNumber = value;
  input.addEventListener("input", () => (shown.value = input.valueAsNumber.toFixed(2)));
  input.addEventListener("change", () => change(input.valueAsNumber));
  return labelled(label, input, shown);
}

/** `values` has one number for each of `names`. */
export function numbers<Values extends number[]>(
  label: string,
  names: string[],
  values: [...Values],
  change: (values: Values) => unknown,
) {
  const inputs = values.map((value, index) => {
    const name = names[index] ?? label;
    return el("input", {
      type: "number",
      step: "any",
      value: `${Number(value.toFixed(3))}`,
      ariaLabel: name,
      title: name,
    });
  });
  const field = labelled(label, ...inputs);
  field.addEventListener("change", () => {
    const typed = inputs.map((input) => input.valueAsNumber);
    if (typed.every(Number.isFinite)) change(typed as Values);
  });
  return field;
}

/** `unset` names the choice of leaving the value out, if there is one. */
export function choice(
  label: string,
  value: string | undefined,
  known: string[],
  change: (value: string | null) => unknown,
  unset?: string,
) {
  const options = [...new Set([...known, ...(value ? [value] : [])])].map((name) =>
    el("option", { value: name }, name),
  );
  const select = el("select", { ariaLabel: label }, unset && el("option", { value: "" }, unset), ...options);
  select.value = value ?? "";
  select.addEventListener("change", () => change(select.value || null));
  return labelled(label, select);
}
