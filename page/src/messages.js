// Errors and warnings, each beside the control that it is about.

/** @import { Message } from "./types.js" */

import { Refusal } from "./api.js";
import { button, byId, el, fill, freshId } from "./dom.js";
import { isWithin, parts } from "./form.js";

/** @param {Message} message */
function sentence({ cause, help, line }) {
  const texts = [line === null ? cause : `line ${line}: ${cause}`, help].flatMap(
    (text) => text ?? [],
  );
  const mend = (/** @type {string} */ text) =>
    text
      .replace(/^[a-z]+\b(?![._])/, (word) => word.charAt(0).toUpperCase() + word.slice(1))
      .replace(/[^.?]$/, "$&.");
  return texts.map(mend).join(" ").replaceAll("`", "");
}

/** @param {unknown} error */
export function detailOf(error) {
  if (error instanceof Refusal) return error.detail;
  throw error;
}

/**
 * A message with the path that it is about, for where it cannot stand beside its control.
 * @param {Message} message
 */
export function inFull(message) {
  return (message.path.length ? `${message.path.join(".")}: ` : "") + sentence(message);
}

/**
 * Puts a message in the innermost part of the form that holds its path, if any does.
 * @param {Message} message
 * @param {"error" | "warning"} kind
 */
function place(message, kind) {
  const holders = parts().filter(({ path }) => isWithin(message.path, path));
  const holder = holders.sort((a, b) => a.path.length - b.path.length).at(-1);
  if (!holder) return undefined;
  const isExact = holder.path.length === message.path.length;
  const note = el(
    "p",
    { class: `message ${kind}`, id: freshId() },
    (isExact ? sentence : inFull)(message),
  );
  holder.element.append(note);
  const input = holder.element.querySelector("input, select");
  input?.setAttribute("aria-describedby", note.id);
  if (kind === "error") input?.setAttribute("aria-invalid", "true");
  return note;
}

/** @param {Element} element */
function unfold(element) {
  for (
    let fold = element.closest("details");
    fold;
    fold = fold.parentElement?.closest("details") ?? null
  ) {
    fold.open = true;
  }
}

/**
 * Replaces all messages. While there is an error, the odds on show are marked as out of date.
 * @param {Message | null} error
 * @param {Message[]} warnings
 * @param {(note: HTMLElement) => void} reveal Brings a message into view.
 */
export function showMessages(error, warnings, reveal) {
  for (const note of document.querySelectorAll(".part .message")) note.remove();
  for (const input of document.querySelectorAll(".part [aria-describedby]")) {
    input.removeAttribute("aria-describedby");
    input.removeAttribute("aria-invalid");
  }
  const unplaced = warnings.filter((warning) => !place(warning, "warning"));
  fill(
    byId("warnings"),
    ...unplaced.map((warning) => el("li", { class: "message warning" }, inFull(warning))),
  );

  document.body.classList.toggle("stale", error !== null);
  const note = error && place(error, "error");
  if (note) unfold(note);
  announce(error && inFull(error), note && button("Show", {}, () => reveal(note)));
}

/**
 * Says something at the top of the page, until the odds next change.
 * @param {string | null} text
 * @param {HTMLElement | null} [action]
 */
export function announce(text, action) {
  fill(byId("alert"), text && el("p", { class: "message error" }, el("span", {}, text), action));
}
