// The control for each kind of single value. It edits what was typed, and judges none of it.

/** @import { Field, Typed } from "./types.js" */

import { button, el, fill, freshId } from "./dom.js";

/**
 * One value of the draft.
 * @typedef {object} Slot
 * @property {() => Typed | undefined} get
 * @property {(typed: Typed | undefined) => void} set
 */

/** @typedef {(field: Field, slot: Slot) => HTMLElement} Control */

/** @param {Typed | null | undefined} typed */
const asText = (typed) => (typeof typed === "string" ? typed : "");

/** @param {Typed | undefined} typed */
const asTexts = (typed) => (Array.isArray(typed) ? typed.map(String) : []);

/**
 * @param {string} value
 * @param {Record<string, string>} attributes
 * @param {(typed: string) => void} changed
 */
export function textBox(value, attributes, changed) {
  const input = el("input", { autocomplete: "off", spellcheck: "false", value, ...attributes });
  input.addEventListener("input", () => changed(input.value));
  return input;
}

/**
 * @param {Field} field
 * @param {HTMLElement} input
 * @param {HTMLElement} [widget] The input with whatever goes around it.
 */
function labelled(field, input, widget = input) {
  input.id = freshId();
  input.setAttribute("aria-description", field.help);
  if (field.required) input.setAttribute("aria-required", "true");
  const label = el("label", { for: input.id }, field.label);
  return el("div", { class: `control ${field.control}`, title: field.help }, label, widget);
}

/**
 * @param {Field} field
 * @param {...HTMLElement} children
 */
function grouped(field, ...children) {
  const attributes = { class: `control ${field.control}`, title: field.help };
  return el("fieldset", attributes, el("legend", {}, field.label), ...children);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 */
function chip(label, checked, changed) {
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
  return el("div", { class: "control flag", title: field.help }, box);
}

/** @type {(field: Field, slot: Slot) => HTMLInputElement} */
const boxFor = (field, slot) =>
  textBox(asText(slot.get()), { placeholder: asText(field.default) }, slot.set);

/** @type {Control} */
function text(field, slot) {
  const input = boxFor(field, slot);
  const control = labelled(field, input);
  if (field.options) {
    const options = field.options.map(({ value }) => el("option", { value }));
    const suggestions = el("datalist", { id: freshId() }, ...options);
    input.setAttribute("list", suggestions.id);
    control.append(suggestions);
  }
  return control;
}

/** @type {Control} */
function count(field, slot) {
  const { min = -Infinity, max = Infinity } = field;
  const input = boxFor(field, slot);
  /** @param {number} by */
  const step = (by) => {
    const now = Number(input.value || field.default);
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
  const widget = el(
    "div",
    { class: "stepper" },
    stepper("−", "Fewer", -1),
    input,
    stepper("+", "More", 1),
  );
  return labelled(field, input, widget);
}

/** @type {Control} */
function choice(field, slot) {
  const select = el("select", {}, field.default === null && el("option", { value: "" }, "–"));
  const groups = new Map();
  for (const { value, label, group } of field.options ?? []) {
    if (group && !groups.has(group)) {
      groups.set(group, select.appendChild(el("optgroup", { label: group })));
    }
    (groups.get(group) ?? select).append(el("option", { value }, label));
  }
  select.value = asText(slot.get() ?? field.default);
  select.addEventListener("change", () => slot.set(select.value));
  return labelled(field, select);
}

/** @type {Control} */
function choices(field, slot) {
  const chips = (field.options ?? []).map(({ value, label }) =>
    chip(label, asTexts(slot.get()).includes(value), (checked) => {
      const others = asTexts(slot.get()).filter((other) => other !== value);
      slot.set(checked ? [...others, value] : others);
    }),
  );
  return grouped(field, el("div", { class: "chips" }, ...chips));
}

/** @type {Control} */
function list(field, slot) {
  const items = asTexts(slot.get());
  const rows = el("div", { class: "rows" });
  /** @type {(item: string, place: number) => HTMLElement} */
  const row = (item, place) => {
    const name = `${field.label} ${place + 1}`;
    const input = textBox(item, { "aria-label": name, placeholder: "Name" }, (typed) => {
      items[place] = typed;
      slot.set(items);
    });
    const remove = button("×", { class: "remove", "aria-label": `Remove ${name}` }, () => {
      items.splice(place, 1);
      slot.set(items);
      draw();
      add.focus();
    });
    return el("div", { class: "row" }, input, remove);
  };
  const draw = () => fill(rows, ...items.map(row));
  const add = button("Add", { class: "add", "aria-label": `Add to ${field.label}` }, () => {
    items.push("");
    draw();
    rows.lastElementChild?.querySelector("input")?.focus();
  });
  draw();
  return grouped(field, rows, add);
}

export const controls = { flag, text, count, choice, choices, list };
