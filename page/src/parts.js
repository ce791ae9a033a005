// Which element of the form edits which path, and keeping the user's place when it is drawn again.

/** @import { Field } from "./types.js" */

import { byId, el, freshId } from "./dom.js";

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

/** The GM's view and the Design view each have a form. */
const viewOnShow = () => byId(byId("design").hidden ? "gm" : "design");

/** Every control and group of controls of a form. */
export const parts = (root = viewOnShow()) =>
  [...root.querySelectorAll(".part")].flatMap((element) => known.get(element) ?? []);

/** @type {(path: string[], outer: string[]) => boolean} */
export const isWithin = (path, outer) => outer.every((step, depth) => step === path[depth]);

/** @type {(path: string[], root?: HTMLElement) => Part | undefined} */
export const partAt = (path, root) =>
  parts(root).find((part) => part.path.length === path.length && isWithin(path, part.path));

/** @type {(path: string[], old: string[], name: string) => string[]} */
export const renamed = (path, old, name) =>
  isWithin(path, old) ? path.with(old.length - 1, name) : path;

/**
 * Gives the parts of a renamed thing their new paths, so that the next drawing finds them again.
 * @type {(old: string[], name: string) => void}
 */
export function followRename(old, name) {
  for (const { element, field, path } of parts()) part(element, field, renamed(path, old, name));
}

/**
 * The names of the groups that a control stands in, from the outside in.
 * @type {(element: Element) => string[]}
 */
function groupsOf(element) {
  const group = element.parentElement?.closest(":is(main, .form) [aria-label]");
  return group ? [...groupsOf(group), group.ariaLabel ?? ""] : [];
}

/**
 * A list from which one of some controls is chosen.
 * @param {Part[]} candidates
 * @param {string} first The path of the one to start on, with dots.
 */
export function partPicker(candidates, first) {
  const select = el("select", { id: freshId() });
  /** @type {Map<string, HTMLElement>} */
  const groups = new Map();
  candidates.forEach(({ element, field, path }, index) => {
    const label =
      groupsOf(element)
        .join(": ")
        .replace(/^Odds(: )?/, "") || "Both sides";
    if (!groups.has(label)) groups.set(label, select.appendChild(el("optgroup", { label })));
    const selected = path.join(".") === first;
    groups.get(label)?.append(el("option", { value: String(index), selected }, field.label));
  });
  return { select, chosen: () => candidates[Number(select.value)] };
}

const FOCUSABLE = "input, select, button, summary";

/** @type {(element: Element) => string | undefined} */
const pathOf = (element) => element.closest("[data-path]")?.getAttribute("data-path") ?? undefined;

/** @type {(fold: Element) => string} */
const foldName = (fold) => `${pathOf(fold)} ${fold.firstElementChild?.textContent}`;

/**
 * The box that has been typed in and not yet left. A name reaches the draft only when it is.
 * @type {EventTarget | null}
 */
let unfinished = null;
let isDrawing = false;
addEventListener("input", ({ target }) => (unfinished = target), { capture: true });
addEventListener(
  "change",
  // A browser may take the removal of a box for the user's leaving it.
  (event) => (isDrawing ? event.stopPropagation() : (unfinished = null)),
  { capture: true },
);

/** @type {(box: HTMLInputElement, text: string) => void} */
function goOnTyping(box, text) {
  [box.value, unfinished] = [text, box];
  // A browser tells of no change that a script has made.
  const finish = () => unfinished === box && box.dispatchEvent(new Event("change"));
  box.addEventListener("blur", finish, { once: true });
  box.addEventListener("keyup", ({ key }) => key === "Enter" && finish());
}

/**
 * Draws the form again with each fold as it was, and the focus, the caret and any half-typed text
 * where they were.
 * @param {() => void} draw
 */
export function keepingPlace(draw) {
  const folds = () => [...document.querySelectorAll("details")];
  const wasOpen = new Map(folds().map((fold) => [foldName(fold), fold.open]));
  const closedByUser = new Set(folds().filter(isClosedByUser).map(foldName));
  const [before, scrolled] = [document.activeElement, scrollY];
  const pane = before?.closest("main > section, .workbar, dialog.design");
  const path = before && pathOf(before);
  const inPane = () => [...(pane?.querySelectorAll(FOCUSABLE) ?? [])];
  const inPart = () => inPane().filter((other) => pathOf(other) === path);
  // Counted from the end, a list's Add button keeps its place when a row goes.
  const fromEnd = (/** @type {Element[]} */ all) =>
    all.indexOf(before ?? document.body) - all.length;
  const [indexInPart, indexInPane] = [fromEnd(inPart()), fromEnd(inPane())];

  isDrawing = true;
  try {
    draw();
  } finally {
    isDrawing = false;
  }

  for (const fold of folds()) {
    fold.open ||= wasOpen.get(foldName(fold)) ?? false;
    if (closedByUser.has(foldName(fold))) [fold.open, fold.dataset["touched"]] = [false, ""];
  }
  scrollTo(0, scrolled);
  if (before?.isConnected) return;
  const same = inPart().at(indexInPart);
  const after = same ?? inPane().at(indexInPane);
  // Typing must never go on in some other box.
  if (!same && after instanceof HTMLInputElement) return;
  if (after instanceof HTMLElement) after.focus({ preventScroll: true });
  if (after instanceof HTMLInputElement && before instanceof HTMLInputElement) {
    if (after.type !== "text") return;
    if (before === unfinished) goOnTyping(after, before.value);
    after.setSelectionRange(before.selectionStart, before.selectionEnd);
  }
}

/** @param {HTMLDetailsElement} fold */
const isClosedByUser = (fold) => !fold.open && "touched" in fold.dataset;

addEventListener("click", ({ target }) => {
  const fold = target instanceof Element && target.closest("summary")?.parentElement;
  if (fold) fold.dataset["touched"] = "";
});
