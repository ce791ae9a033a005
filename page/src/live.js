// Keeps all that is on show in step with the draft. A new edit ends the work on the last one.

/** @import { Field } from "./types.js" */
/** @import { Odds } from "./outlook.js" */

import { Silence, ask, detailOf } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { pressEnded } from "./edits.js";
import { judgeTargets, listTargets } from "./targets.js";
import { drawForm } from "./form.js";
import { markControls, showMessages, showStatus } from "./messages.js";
import { balanceOf, detailsOf, displayOf } from "./outlook.js";
import { state } from "./state.js";
import { showVariations } from "./variations.js";

const RETRY_MS = 1500;

let work = new AbortController();
/** @type {{system: string, form: Field} | undefined} */
let drawn;

/**
 * The odds on show, while they are the draft's.
 * @type {Odds | null}
 */
export let current = null;

/** @param {Field} form */
function draw(form) {
  drawn = { system: state.draft.system, form };
  drawForm(form);
}

/**
 * Shows a draft that has taken the last one's place.
 * @param {Field} plainForm Its game's, which serves until the engine has given its own.
 */
export function redraw(plainForm) {
  draw(drawn?.system === state.draft.system ? drawn.form : plainForm);
  fill(byId("notes"), state.draft.notes);
  byId("about").hidden = !state.draft.notes;
}

/** Takes away the odds, when they are another scenario's. */
export function clearOdds() {
  for (const result of document.querySelectorAll(".result, #title")) fill(result);
}

export async function refresh() {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  current = null;
  document.body.ariaBusy = "true";
  try {
    await showInspection(signal).then((isLegal) => (isLegal ? showOdds(signal) : undefined));
  } catch (error) {
    if (signal.aborted) return;
    showMessages([detailOf(error)], []);
    if (error instanceof Silence) {
      showStatus(el("span", {}, "No answer. Trying again…"));
      setTimeout(() => signal.aborted || refresh(), RETRY_MS);
    }
  }
  document.body.ariaBusy = "false";
  if (current) await judgeTargets(signal);
}

/** @param {AbortSignal} signal */
async function showInspection(signal) {
  const inspection = await ask("inspect", { draft: state.draft }, signal);
  const isAnotherForm = () => JSON.stringify(inspection.form) !== JSON.stringify(drawn?.form);
  // A choice that is being made from a list holds up only a form that must be drawn again.
  if (isAnotherForm() || !(document.activeElement instanceof HTMLSelectElement)) await pressEnded;
  signal.throwIfAborted();
  if (isAnotherForm()) draw(inspection.form);
  document.title = `${inspection.name} · warodds`;
  fill(byId("title"), inspection.name);
  showVariations(inspection);
  listTargets(inspection);
  markControls(inspection);
  return inspection.errors.length === 0;
}

/**
 * Makes sure of `current`, or rejects with the reason that there are no odds.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Odds>}
 */
export async function oddsNow(signal) {
  while (!current) {
    const asked = work;
    const answer = await ask("odds", { draft: state.draft }, signal);
    if (asked === work) current = displayOf(answer);
  }
  return current;
}

/** @param {AbortSignal} signal */
async function showOdds(signal) {
  const odds = await oddsNow(signal);
  fill(byId("balance"), balanceOf(odds));
  // Unchanged words are left alone, or a screen reader would say them again.
  if (byId("headline").textContent !== odds.headline) fill(byId("headline"), odds.headline);
  fill(byId("outlook"), ...detailsOf(odds));
}

byId("expectations").addEventListener("toggle", () => current && judgeTargets(work.signal));
