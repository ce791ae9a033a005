// The explorer's controls. Each is known in the address by its name, and its choice by its words.

import { el } from "../../../../page/src/dom.js";
import { recall, remember } from "./address.js";

/** @typedef {[value: number, text: string][]} Choices */

/**
 * The choice that the address holds under `name`, if it is still one of `choices`.
 * @param {string} name
 * @param {Choices} choices
 */
export function recalled(name, choices) {
  const wanted = recall(name);
  return choices.find(([, text]) => text === wanted)?.[0];
}

/**
 * A list to choose from, by number.
 * @param {string} name
 * @param {Choices} choices
 * @param {number} chosen
 * @param {(value: number) => void} onChoice
 */
export function choice(name, choices, chosen, onChoice) {
  const options = choices.map(([value, text]) =>
    el("option", { value: String(value) }, text),
  );
  const select = el("select", { "aria-label": name }, ...options);
  select.value = String(chosen);
  select.addEventListener("change", () => {
    remember(name, choices[select.selectedIndex][1]);
    onChoice(Number(select.value));
  });
  return select;
}

/**
 * A box to type in, which starts with what the address holds.
 * @param {string} name
 * @param {Record<string, string>} attributes
 * @param {() => void} onInput
 */
export function box(name, attributes, onInput) {
  const value = recall(name);
  const input = el("input", { ...attributes, "aria-label": name, value });
  input.addEventListener("input", () => {
    remember(name, input.value);
    onInput();
  });
  return input;
}

/**
 * Controls under a caption.
 * @param {{title: string, path?: string}} caption
 * @param {...Node} controls
 */
export function labelled({ title, path }, ...controls) {
  const parts = [el("span", {}, title), el("span", {}, ...controls)];
  return el("label", { title: path }, ...parts);
}

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");
