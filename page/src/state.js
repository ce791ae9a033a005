// The battle on the page and every earlier form of it. Tabs that show one battle keep in step.

/** @import { Battle } from "./battles.js" */
/** @import { Draft } from "./types.js" */

import { newBattle, store, storedBattle, storedBattles } from "./battles.js";
import { askToPersist } from "./storage.js";

/**
 * A battle in play has its own copy of the draft, since its dice only fit that one. `faces` are
 * those tapped so far for the next entry.
 * @typedef {{draft: Draft, entries: string[], faces: number[]}} Play
 * @typedef {{draft: Draft, play: Play | null}} State
 */

/** Those that Undo goes back through, and last the one on the page. */
let battles = storedBattles();
/**
 * What Redo brings back: a state of the battle on the page, or a later battle.
 * @type {(string | Battle)[]}
 */
let future = [];
/** @type {unknown} */
let lastTypedIn = null;
/** @type {Set<(isReplaced: boolean) => void>} */
const listeners = new Set();

/**
 * Controls edit it in place, and then call `changed`.
 * @type {State}
 */
export let state;

/** The battle on the page, once there is one. */
export const battle = () => /** @type {Battle} */ (battles.at(-1));

export const canUndo = () => battles.length > 1 || battle().states.length > 1;
export const canRedo = () => future.length > 0;

/**
 * @param {(isReplaced: boolean) => void} listener
 * @returns {() => void} What stops it.
 */
export function onChange(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** @param {unknown} [typedIn] Keystrokes in a row in one box are undone together. */
export function changed(typedIn) {
  record(typedIn);
  askToPersist();
  tell(false);
}

/** @param {Partial<State>} next */
export function replace(next) {
  state = structuredClone({ ...state, ...next });
  record();
  tell(true);
}

/** @param {unknown} [typedIn] */
function record(typedIn) {
  const json = JSON.stringify(state);
  if (battle().states.at(-1) === json) return;
  // Should another tab's change not have been heard of yet, it is at least left for Undo.
  catchUp(battle());
  if (typedIn && typedIn === lastTypedIn) battle().states.pop();
  battle().states.push(json);
  [future, lastTypedIn] = [[], typedIn];
  store(battle());
}

/**
 * Puts another battle on the page. If a stored one stands just so, it is that one.
 * @param {State} next
 */
export function open(next) {
  const json = JSON.stringify(next);
  show(allBattles().findLast(({ states }) => states.at(-1) === json) ?? newBattle([json]));
}

/**
 * Returns to a battle as it was last left, in any tab.
 * @param {string} [id] With none, the latest battle.
 * @param {number} [since] A copy that is older than this will not do.
 * @returns {boolean} Whether there is such a battle.
 */
export function resume(id, since = 0) {
  const known = allBattles().findLast((known) => (id ?? known.id) === known.id);
  if (!known || known.savedAt < since) return false;
  show(known);
  return true;
}

/** With those that other tabs have begun or changed. */
function allBattles() {
  battles.forEach(catchUp);
  const others = storedBattles().filter(({ id }) => battles.every((known) => known.id !== id));
  return [...others, ...battles];
}

/** @param {Battle} next */
function show(next) {
  [battles, future] = [[...battles.filter((other) => other !== next), next], []];
  arrive();
}

export function undo() {
  if (followOtherTabs() || !canUndo()) return;
  const { states } = battle();
  future.push(...(states.length > 1 ? states : battles).splice(-1));
  catchUp(battle());
  arrive();
}

export function redo() {
  const next = followOtherTabs() ? undefined : future.pop();
  if (!next) return;
  if (typeof next === "string") battle().states.push(next);
  else battles.push(next);
  catchUp(battle());
  arrive();
}

function arrive() {
  store(battle());
  load();
}

function load() {
  [state, lastTypedIn] = [JSON.parse(battle().states.at(-1) ?? ""), null];
  tell(true);
}

/** @param {boolean} isReplaced */
function tell(isReplaced) {
  for (const listener of listeners) listener(isReplaced);
}

/**
 * Takes up what another tab has made of a battle.
 * @param {Battle} known
 */
function catchUp(known) {
  const stored = storedBattle(known.id);
  if (!stored || stored.savedAt <= known.savedAt) return;
  Object.assign(known, stored);
  lastTypedIn = null;
}

/** Says whether the battle on the page had been changed elsewhere. */
function followOtherTabs() {
  if (!state) return false;
  const shown = battle().states.at(-1);
  catchUp(battle());
  if (battle().states.at(-1) === shown) return false;
  future = [];
  load();
  return true;
}

// A tab that is asleep hears nothing, so it also looks when it wakes.
addEventListener("storage", followOtherTabs);
addEventListener("pageshow", followOtherTabs);
document.addEventListener("visibilitychange", followOtherTabs);
