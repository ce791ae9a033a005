// Which element of the form edits which path, and keeping the user's place when it is drawn again.

/** @import { Field } from "./types.js" */

/** @typedef {{element: HTMLElement, field: Field, path: string[]}} Part */

/** @type {WeakMap<Element, Part>} */
const known = new WeakMap();

/** @type {(element: HTMLElement, field: Field, path: string[]) => HTMLElement} */
export function part(element, field, path) {
  element.classList.add("part");
  element.dataset["path"] = path.join(".");
  known.set(element, { element, field, path });
  return element;
}

/** Every control and group of controls. */
export const parts = () =>
  [...document.querySelectorAll(".part")].flatMap((element) => known.get(element) ?? []);

/** @type {(path: string[], outer: string[]) => boolean} */
export const isWithin = (path, outer) => outer.every((step, depth) => step === path[depth]);

/** @param {string[]} path */
export const partAt = (path) =>
  parts().find((part) => part.path.length === path.length && isWithin(path, part.path));

const FOCUSABLE = "input, select, button, summary";

/** @type {(element: Element) => string | undefined} */
const pathOf = (element) => element.closest("[data-path]")?.getAttribute("data-path") ?? undefined;

/** @type {(fold: Element) => string} */
const foldName = (fold) => `${pathOf(fold)} ${fold.firstElementChild?.textContent}`;

/**
 * Draws the form again with the same folds open, and the focus and the caret where they were.
 * @param {() => void} draw
 */
export function keepingPlace(draw) {
  const folds = () => document.querySelectorAll("main details");
  const open = new Set([...folds()].filter((fold) => fold.hasAttribute("open")).map(foldName));
  const [before, scrolled] = [document.activeElement, scrollY];
  const pane = before?.closest("main > section");
  const path = before && pathOf(before);
  const inPane = () => [...(pane?.querySelectorAll(FOCUSABLE) ?? [])];
  const inPart = () => inPane().filter((other) => pathOf(other) === path);
  // Counted from the end, a list's Add button keeps its place when a row goes.
  const fromEnd = (/** @type {Element[]} */ all) =>
    all.indexOf(before ?? document.body) - all.length;
  const [placeInPart, placeInPane] = [fromEnd(inPart()), fromEnd(inPane())];

  draw();

  for (const fold of folds()) if (open.has(foldName(fold))) fold.setAttribute("open", "");
  scrollTo(0, scrolled);
  if (before?.isConnected) return;
  // A renamed entry has a new path, but stands where it stood.
  const after = inPart().at(placeInPart) ?? inPane().at(placeInPane);
  if (after instanceof HTMLElement) after.focus({ preventScroll: true });
  if (after instanceof HTMLInputElement && before instanceof HTMLInputElement) {
    if (after.type === "text") after.setSelectionRange(before.selectionStart, before.selectionEnd);
  }
}
