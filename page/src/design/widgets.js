// Small controls that the Design view has and a scenario's form has not.

/** @import { Child } from "../dom.js" */
/** @import { Choice, ControlRange, Knob } from "../types.js" */

import { chip, menu, textBox } from "../controls.js";
import { el, fill, freshId } from "../dom.js";
import { pressEnded } from "../edits.js";
import { keepingPlace } from "../parts.js";
import { lastTypedIn } from "./desk.js";

/** @type {WeakMap<Element, {wanted: string, drawn?: string}>} */
const shown = new WeakMap();

/**
 * Fills an element afresh if what it shows has changed, but never under a finger or the caret.
 * @param {HTMLElement} place
 * @param {unknown} basis All that `build` depends on.
 * @param {() => Child[]} build
 */
export async function show(place, basis, build) {
  const wanted = JSON.stringify(basis);
  const state = Object.assign(shown.get(place) ?? {}, { wanted });
  shown.set(place, state);
  await pressEnded;
  if (state.wanted !== wanted || shown.get(place)?.drawn === wanted) return;
  Object.assign(state, { drawn: wanted });
  const isTyping = lastTypedIn === document.activeElement && place.contains(document.activeElement);
  if (!isTyping) keepingPlace(() => fill(place, ...build()));
}

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
export function labelled(label, input) {
  input.id ||= freshId();
  return el("div", { class: "control" }, el("label", { for: input.id }, label), input);
}

/**
 * @param {(Omit<Choice, "group"> & Partial<Choice>)[]} options
 * @param {string} chosen
 * @param {(chosen: string) => unknown} changed
 */
export const select = (options, chosen, changed) =>
  menu({ options: options.map((it) => ({ group: null, ...it })), default: "" }, chosen, changed);

/** @param {Knob[]} knobs */
export const knobChoices = (knobs) =>
  knobs.map(({ range, label, group }) => ({ value: range.path, label, group }));

/**
 * The values that a control is to take: two ends, or some of its words.
 * @param {Knob} knob
 * @param {ControlRange} range
 * @param {(range: ControlRange, typedIn?: Element) => void} changed
 */
export function rangeOf(knob, range, changed) {
  const all = knob.range.words;
  /** @type {(word: string, index: number) => HTMLElement} */
  const tick = (word, index) =>
    chip(knob.word_labels[index] ?? word, Boolean(range.words?.includes(word)), (isTicked) => {
      const isIn = (/** @type {string} */ it) =>
        it === word ? isTicked : range.words?.includes(it);
      changed((range = { ...range, words: all?.filter(isIn) ?? null }));
    });
  /** @param {"from" | "to"} end */
  const box = (end) => {
    const input = textBox(range[end], { "aria-label": `${knob.label}: ${end}` });
    input.addEventListener("input", () =>
      changed((range = { ...range, [end]: input.value }), input),
    );
    return el("label", {}, end, input);
  };
  const attributes = { class: "range", role: "group", "aria-label": `${knob.label}: values` };
  return el("div", attributes, ...(all ? all.map(tick) : [box("from"), box("to")]));
}

/** @param {...Child} text */
export const aside = (...text) => el("p", { class: "footnote" }, ...text);
