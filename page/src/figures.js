// One figure, and one contest, as every view draws them.

/** @import { Contest, Figure } from "./types.js" */

import { bar, el } from "./dom.js";

/** @param {Contest} contest */
export const beam = ({ attacker, defender, neither }) =>
  el(
    "span",
    { class: "beam" },
    bar(attacker.probability, "attacker"),
    bar(neither.probability, "neither"),
    bar(defender.probability, "defender"),
  );

/**
 * A figure with its margin, if it has one, in smaller type.
 * @param {Figure} figure
 */
export function figureText({ shown }) {
  const [chance, margin] = shown.split(/(?= ±)/);
  return [chance, margin && el("small", {}, margin)];
}
