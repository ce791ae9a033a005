// What the engine says of each control: an error, a worked-out value, that a variation sets it.

/** @import { Inspection, Message } from "./types.js" */

import { button, byId, el, fill, freshId } from "./dom.js";
import { isWithin, partAt, parts } from "./parts.js";
import { reveal, unfold } from "./panes.js";
import { counted, inFull, sentence } from "./wording.js";

/** @param {Inspection} inspection */
export function markControls({ unused, worked_out, varied, errors, warnings }) {
  for (const cover of document.querySelectorAll(".cover")) cover.remove();
  for (const { element, field } of parts()) {
    element.hidden = false;
    if (field.control === "count" && field.default === null) {
      element.querySelector("input")?.removeAttribute("placeholder");
    }
  }
  for (const path of unused) partAt(path)?.element.toggleAttribute("hidden", true);
  for (const { path, value } of worked_out) {
    partAt(path)?.element.querySelector("input")?.setAttribute("placeholder", value);
  }
  for (const { path, label, value, axis } of varied) {
    const toPicker = () => reveal(byId(`variation-${axis}`));
    // What the variation adds to the battle has no control, and is told in the nearest group.
    const holder = holderOf(path);
    const text = holder?.path.length === path.length ? value : `${label}: ${value}`;
    const isFlag = holder?.field.control === "flag";
    const cover = button(
      `${isFlag ? `${holder.field.label}: ` : ""}${text} (varied)`,
      { class: "cover" },
      toPicker,
    );
    holder?.element.append(cover);
    holder?.element.removeAttribute("hidden");
  }
  showMessages(errors, warnings);
}

/**
 * The innermost part of the form that holds a path.
 * @param {string[]} path
 */
function holderOf(path) {
  const holders = parts().filter((part) => isWithin(path, part.path));
  const holder = holders.sort((a, b) => a.path.length - b.path.length).at(-1);
  // A lone value for a table is its main control's.
  const main = holder?.path.length === path.length && holder.field.shorthand;
  return (main && partAt([...path, main])) || holder;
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
 */
function place(message, kind) {
  const holder = holderOf(message.path);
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
export function showMessages(errors, warnings) {
  for (const note of document.querySelectorAll(".part .message:not(.refused)")) note.remove();
  for (const input of document.querySelectorAll(".part [aria-describedby]")) {
    input.removeAttribute("aria-describedby");
    input.removeAttribute("aria-invalid");
  }
  const controls = errors.map((error) => place(error, "error"));
  const unplaced = warnings.filter((warning) => !place(warning, "warning"));
  const errorItems = errors.map((error, index) => {
    const control = controls[index];
    const show = control && button("Show", { class: "link" }, () => reveal(control));
    return el("li", { class: "message error", tabindex: "-1" }, inFull(error), " ", show);
  });
  const warningItems = unplaced.map((note) => el("li", { class: "message" }, inFull(note)));
  fill(byId("messages"), ...errorItems, ...warningItems);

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
