// The battles that the browser keeps. Each is stored by itself, so a tab writes only its own.

import { asState } from "./link.js";
import { forget, recall, remember, storedNames } from "./storage.js";

/**
 * @typedef {object} Battle
 * @property {string} id
 * @property {number} savedAt Of two copies, the later is the right one.
 * @property {string[]} states As JSON: those that Undo returns to, and last the present one.
 */

const NAME = "battle.";
/** Before battles were stored apart, this held the states of them all. */
const OLD_NAME = "battles";
const MOST_BATTLES = 20;
const MOST_STATES = 30;

/** @type {(states: unknown[]) => string[]} */
function asJson(states) {
  if (states.length === 0) throw new Error("a battle has at least one state");
  return states.map((state) => JSON.stringify(asState(state)));
}

/** @type {(states: string[]) => Battle} */
export const newBattle = (states) => ({
  id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
  savedAt: 0,
  states,
});

/** @type {(id: string) => Battle | null} */
export const storedBattle = (id) =>
  recall(NAME + id, ({ savedAt, states }) => ({
    id,
    savedAt: Number(savedAt),
    states: asJson(states),
  }));

/** The oldest first. */
export function storedBattles() {
  const ids = storedNames().flatMap((name) =>
    name.startsWith(NAME) ? name.slice(NAME.length) : [],
  );
  return ids.flatMap((id) => storedBattle(id) ?? []).sort((a, b) => a.savedAt - b.savedAt);
}

/**
 * Stores a battle. If the storage is full, the oldest others make room.
 * @param {Battle} battle
 */
export function store(battle) {
  battle.savedAt = Math.max(Date.now(), battle.savedAt + 1);
  const states = battle.states.slice(-MOST_STATES).map((json) => JSON.parse(json));
  const write = () => remember(NAME + battle.id, { savedAt: battle.savedAt, states });
  const count = () => storedNames().filter((name) => name.startsWith(NAME)).length;
  let isKept = write();
  // Its own undos go before another battle does.
  while (!isKept && states.length > 1) {
    states.splice(0, states.length >> 1);
    isKept = write();
  }
  if (isKept && count() <= MOST_BATTLES) return true;
  for (const { id } of storedBattles().filter(({ id }) => id !== battle.id)) {
    forget(NAME + id);
    isKept ||= write();
    if (isKept && count() <= MOST_BATTLES) break;
  }
  return isKept;
}

const old = recall(OLD_NAME, asJson);
if (old && store(newBattle(old))) forget(OLD_NAME);
