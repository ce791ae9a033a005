// All that the designer has made and chosen, with its undos. Every tab shares one book of files.

/** @import { Book, BookFile, ControlRange } from "../types.js" */

import { askToPersist, recall, remember } from "../storage.js";

/**
 * Browsers store this, so its fields are a promise.
 * @typedef {object} Choices
 * @property {{files: BookFile[], edition: string} | null} pinned The book when it was pinned.
 * @property {string} baseline `PINNED`, the file of an edition, or empty for no edition.
 * @property {boolean} comparesAll
 * @property {ControlRange[]} along What a sweep varies.
 * @property {string} metric What it shows.
 * @property {ControlRange[]} vary The rules that tuning may change.
 * @property {boolean} reviewsAll
 * @property {boolean} tunesLonger
 * @typedef {Book & Choices} Desk
 */

export const PINNED = "/pinned";
const MOST_UNDOS = 200;

/** @type {Desk} */
const BARE = {
  files: [],
  battle: "",
  places: [],
  edition: "",
  pinned: null,
  baseline: "",
  comparesAll: false,
  along: [],
  metric: "",
  vary: [],
  reviewsAll: false,
  tunesLonger: false,
};

/** @type {(stored: any) => BookFile} */
const asFile = ({ name, text, typed }) => ({ name: `${name}`, text: `${text}`, typed });

const stored = () =>
  recall(
    "book",
    (desk) => /** @type {Desk} */ ({ ...BARE, ...desk, files: desk.files.map(asFile) }),
  );

/** It is never changed in place. */
export let desk = stored() ?? BARE;
/** What the browser held when this tab last read or wrote it. */
let seen = desk;
/** Whether the browser took the last change. */
export let isStored = true;
/** The box in which the last change was typed, if it was. */
export let lastTypedIn = /** @type {unknown} */ (null);
let [past, future] = /** @type {Desk[][]} */ ([[], []]);
let listener = () => {};

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** @type {(from?: Desk) => Book} */
export const bookOf = ({ files, battle, places, edition } = desk) => ({
  files,
  battle,
  places,
  edition,
});

/** @type {(name: string, files?: BookFile[]) => BookFile | undefined} */
export const fileCalled = (name, files = desk.files) => files.find((file) => file.name === name);

/**
 * Some files, with others in the place of their namesakes or else after them.
 * @type {(files: BookFile[], others: BookFile[]) => BookFile[]}
 */
export const withFiles = (files, others) => [
  ...files.map((file) => fileCalled(file.name, others) ?? file),
  ...others.filter((other) => !fileCalled(other.name, files)),
];

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** @param {() => void} next */
export function onChange(next) {
  listener = next;
}

/**
 * @param {Partial<Desk> | ((desk: Desk) => Partial<Desk>)} changes A change to the files must be
 *   worked out from the desk that it is given, which may have another tab's work on it.
 * @param {unknown} [typedIn] Keystrokes in a row in one box are undone together.
 */
export function update(changes, typedIn = null) {
  catchUp();
  const next = { ...desk, ...(typeof changes === "function" ? changes(desk) : changes) };
  if (!isSame(next, desk)) {
    if (!typedIn || typedIn !== lastTypedIn) past = [...past, desk].slice(-MOST_UNDOS);
    future = [];
    askToPersist();
  }
  arrive(next, typedIn);
}

export const undo = () => travel(() => [past, future]);
export const redo = () => travel(() => [future, past]);

/** @param {() => [Desk[], Desk[]]} way */
function travel(way) {
  catchUp();
  const [from, to] = way();
  const next = from.pop();
  if (next) to.push(desk);
  arrive(next ?? desk, null);
}

/** @type {(next: Desk, typedIn: unknown) => void} */
function arrive(next, typedIn) {
  [desk, lastTypedIn] = [next, typedIn];
  isStored = remember("book", desk);
  if (isStored) seen = desk;
  listener();
}

/**
 * Takes up what another tab has stored. It goes into the undos too, so that they never take it back.
 * @returns {boolean} Whether there was anything.
 */
export function catchUp() {
  const [before, now] = [seen, stored()];
  if (!now) return false;
  const changed = now.files.filter((file) => !isSame(file, fileCalled(file.name, before.files)));
  const isKept = (/** @type {BookFile} */ { name }) =>
    fileCalled(name, now.files) || !fileCalled(name, before.files);
  /** @type {(old: Desk) => Desk} */
  const merged = (old) => ({
    ...old,
    files: withFiles(old.files.filter(isKept), changed),
    pinned: isSame(now.pinned, before.pinned) ? old.pinned : now.pinned,
    vary: isSame(now.vary, before.vary) ? old.vary : now.vary,
  });
  seen = now;
  if (isSame(merged(desk), desk)) return false;
  [desk, past, future, lastTypedIn] = [merged(desk), past.map(merged), future.map(merged), null];
  return true;
}

// A tab that is asleep hears nothing, so it also looks when it wakes.
const follow = () => catchUp() && listener();
addEventListener("storage", follow);
addEventListener("pageshow", follow);
document.addEventListener("visibilitychange", follow);
