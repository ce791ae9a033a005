// The battle on the page and every earlier form of it, kept in the address and in the browser.

/** @import { Draft } from "./types.js" */

import { asState, toLink } from "./link.js";
import { recall, remember } from "./storage.js";

/**
 * A battle in play has its own copy of the draft, since its dice only fit that one.
 * @typedef {{draft: Draft, entries: string[]}} Play
 * @typedef {{draft: Draft, play: Play | null}} State
 */

const MOST_UNDOS_STORED = 30;

/**
 * Earlier states as JSON, and last the present one.
 * @type {string[]}
 */
const past = recall("battles", (all) => all.map(asState).map(toJson)) ?? [];
/** @type {string[]} */
let future = [];
/** @type {unknown} */
let lastTypedIn = null;
/** @type {(isReplaced: boolean) => void} */
let listener = () => {};
let linkWritten = Promise.resolve();

/**
 * Controls edit it in place, and then call `changed`.
 * @type {State}
 */
export let state;

/** @param {State} state */
function toJson(state) {
  return JSON.stringify(state);
}

/** @type {() => State | undefined} */
export const lastVisit = () => past.slice(-1).map((json) => JSON.parse(json))[0];
export const canUndo = () => past.length > 1;
export const canRedo = () => future.length > 0;

/** @param {typeof listener} next */
export function onChange(next) {
  listener = next;
}

/** @param {unknown} [typedIn] Keystrokes in a row in one box are undone together. */
export function changed(typedIn) {
  record(typedIn);
  publish(false);
}

/** @param {Partial<State>} next */
export function replace(next) {
  state = structuredClone({ ...state, ...next });
  record();
  publish(true);
}

/** @param {unknown} [typedIn] */
function record(typedIn) {
  if (past.at(-1) === toJson(state)) return;
  if (typedIn && typedIn === lastTypedIn) past.pop();
  past.push(toJson(state));
  [future, lastTypedIn] = [[], typedIn];
}

export function undo() {
  if (canUndo()) travel(past, future);
}

export function redo() {
  if (canRedo()) travel(future, past);
}

/** @type {(from: string[], to: string[]) => void} */
function travel(from, to) {
  to.push(...from.splice(-1));
  [state, lastTypedIn] = [lastVisit() ?? state, null];
  publish(true);
}

/** @param {boolean} isReplaced */
function publish(isReplaced) {
  const latest = past.slice(-MOST_UNDOS_STORED).map((json) => JSON.parse(json));
  remember("battles", latest);
  writeLink();
  listener(isReplaced);
}

function writeLink() {
  const link = toLink({ state });
  linkWritten = linkWritten
    .then(async () => history.replaceState(null, "", await link))
    // Safari refuses to change the address very often.
    .catch(() => void setTimeout(writeLink, 2000));
}

/** The page's address, once it holds the present state. */
export const address = () => linkWritten.then(() => location.href);

/** Leaves the present address for Back to return to. */
export function markHistory() {
  linkWritten = address().then((href) => history.pushState(null, "", href));
  return linkWritten;
}
