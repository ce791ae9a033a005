// A whole battle or war rolled by the page.

/** @import { Draft, Roll } from "./types.js" */

import { ask } from "./api.js";
import { errorLine, openDialog, present } from "./dialogs.js";
import { button, el } from "./dom.js";
import { state } from "./state.js";
import { recall, remember } from "./storage.js";
import { freshSeed, tell } from "./story.js";
import { carryOn, casualtyList, isOutdated } from "./survivors.js";

/**
 * A roll, with the draft that it is of. One that an earlier version stored has only its story.
 * @typedef {Pick<Roll, "seed" | "scenes" | "verdict"> & Partial<Roll> & {draft?: Draft}} KeptRoll
 */

export const lastRoll = () =>
  recall("roll", (/** @type {KeptRoll} */ roll) => (tell(roll.scenes) ? roll : null));

/** @type {(roll: KeptRoll, dialog: HTMLDialogElement) => import("./dom.js").Child[]} */
function told({ name, draft, seed, scenes, verdict, casualties = [], entries }, dialog) {
  const isCurrent = draft && !isOutdated(draft);
  const whose = name ? `“${name}”` : "an earlier battle";
  const elsewhere = `This was rolled for ${whose}, and not for the armies now on the page.`;
  const carry = el("p", { class: "spaced" });
  if (isCurrent && entries) {
    const go = () =>
      carryOn({ draft, entries, seed }, dialog).catch((error) => carry.append(errorLine(error)));
    carry.append(button("Carry the survivors on", {}, go));
  }
  return [
    !isCurrent && el("p", { class: "message" }, elsewhere),
    el("p", { class: "verdict", role: "status" }, verdict),
    casualtyList(casualties),
    carry,
    ...tell(scenes),
  ];
}

/**
 * Opens the dialog of rolls.
 * @param {KeptRoll | null} earlier A roll to show, or else a new one is made.
 */
export function showRoll(earlier) {
  const story = el("div", { class: "story" });
  const seed = el("input", { inputmode: "numeric", size: "10", value: earlier?.seed });
  /** @param {string} wanted */
  const roll = (wanted) =>
    present(story, async (signal) => {
      const draft = structuredClone(state.draft);
      const answer = await ask("roll", { draft, seed: wanted.trim() || freshSeed() }, signal);
      seed.value = answer.seed;
      remember("roll", { ...answer, draft });
      return told({ ...answer, draft }, dialog);
    });
  const replay = el(
    "form",
    { class: "actions" },
    button("Roll again", { class: "primary" }, () => roll("")),
    el("label", {}, "Seed ", seed),
    el("button", {}, "Replay"),
  );
  replay.addEventListener("submit", (event) => {
    event.preventDefault();
    roll(seed.value);
  });
  const dialog = openDialog("The dice fall", replay, story);
  if (earlier) present(story, async () => told(earlier, dialog));
  else roll("");
  return dialog;
}
