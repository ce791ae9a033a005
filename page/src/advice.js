// The changes that would raise each side's chance to win the most.

/** @import { Advice, Counsel, Suggestion } from "./types.js" */

import { bar, el } from "./dom.js";

/** @param {Counsel} counsel */
function counsel({ side, name, odds, suggestions }) {
  /** @param {Suggestion} suggestion */
  const item = ({ label, gain, odds: after }) => {
    const bars = el(
      "div",
      { class: "gain" },
      bar(odds.probability, "neither"),
      bar(after.probability - odds.probability),
    );
    return el(
      "li",
      {},
      el("span", {}, label),
      el("b", {}, after.shown),
      bars,
      el("small", {}, gain),
    );
  };
  return el(
    "section",
    { class: `counsel ${side}` },
    el("h3", {}, name),
    el("p", {}, "Chance to win as things stand: ", el("b", {}, odds.shown)),
    suggestions.length > 0
      ? el("ol", {}, ...suggestions.map(item))
      : el("p", {}, "No one change clearly helps."),
  );
}

/** @param {Advice} advice */
export function advise({ sides, method }) {
  return [
    ...sides.map(counsel),
    el("p", { class: "wide footnote" }, `One change at a time. ${method}`),
  ];
}
