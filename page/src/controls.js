// The control for each kind of single value. It edits what was typed, and judges none of it.

/** @import { ConditionTerm, Field, Typed } from "./types.js" */

import { button, el, fill, freshId } from "./dom.js";
import { isAmong, removeButton, renameOnChange } from "./names.js";
import { spaced } from "./wording.js";

/**
 * One value of the draft.
 * @typedef {object} Slot
 * @property {string[]} path
 * @property {ConditionTerm[]} terms What the scenario's conditions can name.
 * @property {() => Typed | undefined} get
 * @property {(typed: Typed | undefined, typedIn?: Element) => void} set
 */

/** @typedef {(field: Field, slot: Slot) => HTMLElement} Control */

/** @param {Typed | null | undefined} typed */
const asText = (typed) => (typeof typed === "string" ? typed : "");

/** @param {Typed | undefined} typed */
export const asTexts = (typed) => (Array.isArray(typed) ? typed.map(String) : []);

/** @type {(value: string, attributes: Record<string, string | null>) => HTMLInputElement} */
export const textBox = (value, attributes) =>
  el("input", { autocomplete: "off", spellcheck: "false", value, ...attributes });

/**
 * Passes on each keystroke, but for a name that others refer to: that is changed everywhere at
 * once, when the box is left.
 * @param {HTMLInputElement} input
 * @param {Field} field
 * @param {Slot} slot
 * @param {(typed: string) => void} typed
 * @param {() => string[]} [others] The other names in its list.
 */
function onTyping(input, field, slot, typed, others = () => []) {
  let name = input.value;
  const isRenaming = () => field.is_referred_to && name.trim() !== "" && !isAmong(name, others());
  input.addEventListener("input", () => isRenaming() || typed(input.value));
  input.addEventListener("change", () => {
    if (input.value === name && isRenaming()) return;
    if (isRenaming() && input.value.trim()) return renameOnChange(input, [...slot.path, name]);
    if (isRenaming() && field.control === "list") input.value = name;
    typed((name = input.value));
  });
}

/**
 * @param {Pick<Field, "label" | "help" | "control"> & Partial<Field>} field
 * @param {HTMLElement} input
 * @param {HTMLElement} [widget] The input with whatever goes around it.
 */
export function labelled(field, input, widget = input) {
  input.id = freshId();
  input.setAttribute("aria-description", field.help);
  if (field.required) input.setAttribute("aria-required", "true");
  const label = el("label", { for: input.id }, field.label);
  return el("div", { class: `control ${field.control}` }, label, widget);
}

/** @type {(field: Field, ...children: HTMLElement[]) => HTMLElement} */
export const grouped = (field, ...children) =>
  el("fieldset", { class: `control ${field.control}` }, el("legend", {}, field.label), ...children);

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 */
export function chip(label, checked, changed) {
  const box = el("input", { type: "checkbox", checked });
  box.addEventListener("change", () => changed(box.checked));
  return el("label", { class: "chip" }, box, label);
}

/** @type {Control} */
function flag(field, slot) {
  const box = chip(field.label, (slot.get() ?? field.default) === "true", (checked) =>
    slot.set(String(checked) === field.default ? undefined : String(checked)),
  );
  box.control?.setAttribute("aria-description", field.help);
  return el("div", { class: "control flag" }, box);
}

/** @type {(field: Field, slot: Slot) => HTMLInputElement} */
function boxFor(field, slot) {
  const attributes = { placeholder: asText(field.default), inputmode: field.keyboard };
  const input = textBox(asText(slot.get()), attributes);
  onTyping(input, field, slot, (typed) => slot.set(typed, input));
  return input;
}

/** @type {Control} */
function text(field, slot) {
  const input = boxFor(field, slot);
  const control = labelled(field, input);
  if (field.options.length > 0) {
    if (field.options.some(({ value }) => value === input.value)) input.value = spaced(input.value);
    const options = field.options.map(({ value }) => el("option", { value: spaced(value) }));
    const suggestions = el("datalist", { id: freshId() }, ...options);
    input.setAttribute("list", suggestions.id);
    control.append(suggestions);
  }
  return control;
}

/** @type {Control} */
function count(field, slot) {
  const [min, max] = [field.min ?? -Infinity, field.max ?? Infinity];
  const input = boxFor(field, slot);
  /** @param {number} by */
  const step = (by) => {
    // A blank box shows the value in force, be it a default or worked out.
    const now = Number(input.value || input.placeholder);
    // Anything but a plain number, such as weights, is not thrown away by a stray tap.
    if (!Number.isInteger(now)) return;
    input.value = String(Math.min(max, Math.max(min, now + by)));
    slot.set(input.value);
  };
  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  });
  /** @type {(sign: string, word: string, by: number) => HTMLElement} */
  const stepper = (sign, word, by) =>
    button(sign, { "aria-label": `${word}: ${field.label}`, tabindex: "-1" }, () => step(by));
  const buttons = [stepper("−", "Fewer", -1), input, stepper("+", "More", 1)];
  return labelled(field, input, el("div", { class: "stepper" }, ...buttons));
}

/** @type {(field: Pick<Field, "options" | "default">, chosen: string, changed: (chosen: string) => unknown) => HTMLSelectElement} */
export function menu({ options, default: usual }, chosen, changed) {
  const select = el("select", {}, usual === null && el("option", { value: "" }, "–"));
  const groups = new Map();
  for (const { value, label, group } of options) {
    if (group && !groups.has(group)) {
      groups.set(group, select.appendChild(el("optgroup", { label: group })));
    }
    (groups.get(group) ?? select).append(el("option", { value }, label));
  }
  // A value that is not on offer is shown as it stands, beside its message.
  if (chosen && !options.some(({ value }) => value === chosen)) select.add(new Option(chosen));
  select.value = chosen;
  select.addEventListener("change", () => changed(select.value));
  return select;
}

/** @type {Control} */
const choice = (field, slot) =>
  labelled(field, menu(field, asText(slot.get()) || asText(field.default), slot.set));

/** @type {Control} */
function choices(field, slot) {
  const chips = field.options.map(({ value, label }) =>
    chip(label, asTexts(slot.get()).includes(value), (checked) => {
      const others = asTexts(slot.get()).filter((other) => other !== value);
      slot.set(checked ? [...others, value] : others);
    }),
  );
  return grouped(field, el("div", { class: "chips" }, ...chips));
}

/**
 * A row for each name or, if the field has options, for each choice among them.
 * @type {Control}
 */
function list(field, slot) {
  const items = asTexts(slot.get());
  const rows = el("div", { class: "rows" });
  /** @type {(item: string, place: number) => HTMLElement} */
  const row = (item, place) => {
    /** @param {string} typed */
    const set = (typed) => {
      items[place] = typed;
      slot.set(items, input);
    };
    const input =
      field.options.length > 0 ? menu(field, item, set) : textBox(item, { placeholder: "Name" });
    input.ariaLabel = `${field.label} ${place + 1}`;
    const others = () => items.toSpliced(place, 1);
    if (input instanceof HTMLInputElement) onTyping(input, field, slot, set, others);
    const remove = removeButton(input.ariaLabel, () => {
      const name = items[place] ?? "";
      const isOnly = !isAmong(name, others());
      if (field.is_referred_to && name.trim() && isOnly) return [...slot.path, name];
      items.splice(place, 1);
      slot.set(items);
      draw();
      return undefined;
    });
    return el("div", { class: "row" }, input, remove);
  };
  const draw = () => fill(rows, ...items.map(row));
  const add = button("Add", { class: "add", "aria-label": `Add to ${field.label}` }, () => {
    items.push(field.options[0]?.value ?? "");
    slot.set(items);
    draw();
    /** @type {HTMLElement | null} */ (rows.querySelector(".row:last-child > *"))?.focus();
  });
  draw();
  return grouped(field, rows, add);
}

export const controls = { flag, text, count, choice, choices, list };
