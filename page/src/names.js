// Renaming and removing, for the controls of things that the rest of a scenario may refer to.

import { detailOf } from "./api.js";
import { button, el } from "./dom.js";
import { edit } from "./edits.js";
import { complain } from "./notices.js";
import { sentence } from "./wording.js";

/** After a removal the next row moves under the finger, and must not take a second tap. */
const DOUBLE_TAP_MS = 600;
let lastRemoval = -Infinity;

/**
 * Gives the thing at `path` the name in `input`, or says under it why not.
 * @param {HTMLInputElement} input
 * @param {string[]} path
 */
export function renameOnChange(input, path) {
  edit({ kind: "rename", path, name: input.value }).catch((error) => {
    const text = `${sentence(detailOf(error))} It is still “${path.at(-1)}”.`;
    const note = el("p", { class: "message error refused", role: "alert" }, text);
    (input.closest(".row") ?? input).after(note);
    input.addEventListener("input", () => note.remove(), { once: true });
  });
}

/**
 * @param {string} label
 * @param {() => string[] | undefined} remove Gives the path for the engine to remove, or does it itself.
 */
export function removeButton(label, remove) {
  const element = button("×", { class: "remove", "aria-label": `Remove ${label}` }, (event) => {
    const isTap = event.detail > 0;
    if (isTap && event.timeStamp - lastRemoval < DOUBLE_TAP_MS) return;
    lastRemoval = event.timeStamp;
    const add = element
      .closest(":has(> .add, > .adders)")
      ?.querySelector(":scope > .add, :scope > .adders .add");
    if (add instanceof HTMLElement) add.focus({ preventScroll: true });
    const path = remove();
    if (path) edit({ kind: "remove", path }).catch(complain);
  });
  return element;
}
