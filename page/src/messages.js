// What the engine says of each control: an error, a worked-out value, that a variation sets it.

/** @import { Inspection, Message } from "./types.js" */

import { button, byId, el, fill, freshId } from "./dom.js";
import { complain } from "./notices.js";
import { isWithin, partAt, parts } from "./parts.js";
import { reveal as revealInPane, unfold } from "./panes.js";
import { makeKnown, markUnsure, noteUnknowns } from "./unknowns.js";
import { counted, inFull, sentence } from "./wording.js";

/**
 * A form, and the places around it.
 * @typedef {object} FormView
 * @property {HTMLElement} root
 * @property {HTMLElement} list Of every error, and of the warnings that have no control.
 * @property {(reason?: HTMLElement) => void} showStatus
 * @property {(control: HTMLElement) => void} reveal
 * @property {(axis: number) => HTMLElement} pickerOf
 */

/** @type {FormView} */
const GM = {
  root: byId("gm"),
  list: byId("messages"),
  showStatus,
  reveal: revealInPane,
  pickerOf: (axis) => byId(`variation-${axis}`),
};

/** @param {Inspection} inspection */
export function markControls(inspection, view = GM) {
  const { unused, worked_out, varied, unknowns, errors, warnings } = inspection;
  const { root, reveal, pickerOf } = view;
  for (const old of root.querySelectorAll(".cover")) old.remove();
  for (const { element, field } of parts(root)) {
    element.hidden = false;
    if (field.control === "count" && field.default === null) {
      element.querySelector("input")?.removeAttribute("placeholder");
    }
  }
  for (const path of unused) partAt(path, root)?.element.toggleAttribute("hidden", true);
  for (const { path, value } of worked_out) {
    partAt(path, root)?.element.querySelector("input")?.setAttribute("placeholder", value);
  }
  for (const { path, label, value, axis } of varied) {
    cover(path, { label, value: `${value} (varied)` }, root, () => reveal(pickerOf(axis)));
  }
  noteUnknowns(inspection);
  for (const { path, label, summary, covers, is_in_place } of unknowns) {
    const own = partAt(path, root);
    if (is_in_place && own?.element.matches(".count, .text")) continue;
    const value = own ? `${summary} (unsure)` : `Unsure: as “${label}” has it`;
    const open = () => (own?.field.unsure ? markUnsure(path) : makeKnown(path).catch(complain));
    for (const covered of covers) cover(covered, { label, value }, root, open);
  }
  showMessages(errors, warnings, view);
}

/**
 * Puts a button in the place of a control whose value is given elsewhere.
 * @type {(path: string[], words: {label: string, value: string}, root: HTMLElement, action: () => unknown) => void}
 */
function cover(path, { label, value }, root, action) {
  // What is added to the battle has no control, and is told in the nearest group.
  const holder = holderOf(path, root);
  const text = holder?.path.length === path.length ? value : `${label}: ${value}`;
  const isFlag = holder?.field.control === "flag";
  const words = `${isFlag ? `${holder.field.label}: ` : ""}${text}`;
  holder?.element.append(button(words, { class: "cover" }, action));
  holder?.element.removeAttribute("hidden");
}

/**
 * The innermost part of the form that holds a path.
 * @param {string[]} path
 * @param {HTMLElement} root
 */
function holderOf(path, root) {
  const holders = parts(root).filter((part) => isWithin(path, part.path));
  const holder = holders.sort((a, b) => a.path.length - b.path.length).at(-1);
  // A lone value for a table is its main control's.
  const main = holder?.path.length === path.length && holder.field.shorthand;
  return (main && partAt([...path, main], root)) || holder;
}

/**
 * The control that a message is about. In a list, that is a row that repeats an earlier one.
 * @param {Element} part
 */
function culprit(part) {
  const inputs = /** @type {HTMLInputElement[]} */ ([...part.querySelectorAll("input, select")]);
  const names = inputs.map((input) => input.value.trim());
  const isRepeat = (/** @type {unknown} */ _, /** @type {number} */ place) =>
    part.matches(".list") && names.slice(0, place).includes(names[place] || "\n");
  return inputs.find(isRepeat) ?? inputs[0];
}

/**
 * Puts a message beside its control, and gives the control, if there is one.
 * @param {Message} message
 * @param {"error" | "warning"} kind
 * @param {HTMLElement} root
 */
function place(message, kind, root) {
  const holder = holderOf(message.path, root);
  if (!holder) return undefined;
  const isExact = holder.path.length >= message.path.length;
  const text = (isExact ? sentence : inFull)(message);
  const note = el("p", { class: `message ${kind}`, id: freshId(), tabindex: "-1" }, text);
  holder.element.append(note);
  holder.element.hidden = false;
  if (kind === "error") unfold(note);
  const input = holder.element.matches(".control") ? culprit(holder.element) : undefined;
  input?.setAttribute("aria-describedby", note.id);
  if (kind === "error") input?.setAttribute("aria-invalid", "true");
  return input ?? note;
}

/**
 * Replaces all messages. While there is an error, the odds on show are marked as out of date.
 * @param {Message[]} errors
 * @param {Message[]} warnings
 */
export function showMessages(errors, warnings, { root, list, showStatus, reveal } = GM) {
  for (const note of root.querySelectorAll(".part .message:not(.refused)")) note.remove();
  for (const input of root.querySelectorAll(".part [aria-describedby]")) {
    input.removeAttribute("aria-describedby");
    input.removeAttribute("aria-invalid");
  }
  const controls = errors.map((error) => place(error, "error", root));
  const unplaced = warnings.filter((warning) => !place(warning, "warning", root));
  const errorItems = errors.map((error, index) => {
    const control = controls[index];
    const show = control && button("Show", { class: "link" }, () => reveal(control));
    return el("li", { class: "message error", tabindex: "-1" }, inFull(error), " ", show);
  });
  const warningItems = unplaced.map((note) => el("li", { class: "message" }, inFull(note)));
  fill(list, ...errorItems, ...warningItems);

  const first = controls[0] ?? errorItems[0];
  const toMend = `${counted(errors.length, "thing")} to mend`;
  showStatus(first && button(toMend, {}, () => reveal(first)));
}

/**
 * Says over the odds why they are out of date, or with nothing, that they are not.
 * @param {HTMLElement} [reason]
 */
export function showStatus(reason) {
  fill(byId("status"), reason);
  document.body.classList.toggle("stale", reason !== undefined);
}
