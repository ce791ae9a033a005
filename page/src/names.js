// Renaming and removing, for the controls of things that the rest of a scenario may refer to.

import { detailOf } from "./api.js";
import { button, el } from "./dom.js";
import { edit } from "./edits.js";
import { complain } from "./notices.js";
import { sentence } from "./wording.js";

/** A row goes only when the engine has answered, and until then must not take a second tap. */
const REMOVAL_MS = 600;
let lastRemoval = -Infinity;

/** @type {(name: string) => string} As the engine compares names. */
const folded = (name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\u2010-]/g, "")
    .replaceAll("’", "'");

/**
 * The engine goes by names, so it cannot rename or remove just one of two that share theirs.
 * @type {(name: string, others: string[]) => boolean}
 */
export const isAmong = (name, others) => others.map(folded).includes(folded(name));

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
    if (isTap && event.timeStamp - lastRemoval < REMOVAL_MS) return;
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
