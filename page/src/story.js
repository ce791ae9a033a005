// A battle told die by die.

/** @import { Beat, Face, Story } from "./types.js" */

import { el } from "./dom.js";

/** @param {Face} face */
function die({ pips, success, added }) {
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

/** @param {Story} story */
export function tell({ scenes, verdict }) {
  return [
    el("p", { class: "verdict", role: "status" }, verdict),
    ...scenes.flatMap(({ title, beats }) => [
      el("h3", {}, title),
      el("ol", {}, ...beats.map(beat)),
    ]),
  ];
}
