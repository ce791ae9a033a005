// A battle told die by die.

/** @import { Beat, Face, Scene } from "./types.js" */

import { el } from "./dom.js";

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
