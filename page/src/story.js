// A battle told die by die.

/** @import { Beat, Face, Roll, Scene } from "./types.js" */

import { ask } from "./api.js";
import { openDialog, present } from "./dialogs.js";
import { button, el } from "./dom.js";
import { state } from "./state.js";
import { recall, remember } from "./storage.js";

/** Short enough to read out. WebAssembly has no randomness of its own to make one from. */
export const freshSeed = () => String(Number(crypto.getRandomValues(new Uint32Array(1))[0]) % 1e9);

/** @param {Face} face */
export function die({ pips, success, added }) {
  const label = [pips, success && "success", added && "added by a 6"].filter(Boolean).join(", ");
  const kind = ["die", success && "success", added && "added"].filter(Boolean).join(" ");
  return el("span", {
    class: kind,
    role: "img",
    "aria-label": label,
    title: label,
    "data-pips": String(pips),
  });
}

/** @param {Beat} beat */
function beat({ text, dice, result }) {
  const faces = dice.length > 0 && el("span", { class: "dice" }, ...dice.map(die));
  return el("li", {}, el("span", {}, text), faces, result && el("b", {}, result));
}

/** @param {Scene[]} scenes */
export const tell = (scenes) =>
  scenes.flatMap(({ title, beats }) => [el("h3", {}, title), el("ol", {}, ...beats.map(beat))]);

/** @param {Roll} roll */
const told = ({ scenes, verdict }) => [
  el("p", { class: "verdict", role: "status" }, verdict),
  ...tell(scenes),
];

export const lastRoll = () =>
  recall("roll", (roll) => ({ seed: String(roll.seed), content: told(roll) }));

/**
 * Opens the dialog of rolls.
 * @param {ReturnType<typeof lastRoll>} earlier A roll to show, or else a new one is made.
 */
export function showRoll(earlier) {
  const story = el("div", { class: "story" }, ...(earlier?.content ?? []));
  const seed = el("input", { inputmode: "numeric", size: "10", value: earlier?.seed });
  /** @param {string} wanted */
  const roll = (wanted) =>
    present(story, async (signal) => {
      const question = { draft: state.draft, seed: wanted.trim() || freshSeed() };
      const answer = await ask("roll", question, signal);
      seed.value = answer.seed;
      remember("roll", answer);
      return told(answer);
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
  if (!earlier) roll("");
  return dialog;
}
