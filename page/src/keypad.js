// The buttons that answer one question of play, big enough to hit.

/** @import { Played, Question } from "./types.js" */
/** @import { Child } from "./dom.js" */

import { button, el } from "./dom.js";
import { figureText } from "./figures.js";
import { die } from "./story.js";

/** @typedef {(entry: string) => void} Enter */

/** Beyond its dice, the successes that are offered at first for an open-ended roll. */
const SPARE_SUCCESSES = 3;

/** @type {(label: string, entry: string, enter: Enter) => HTMLElement} */
const key = (label, entry, enter) => button(label, { class: "big" }, () => enter(entry));

/** @type {(most: number, canBeMore: boolean, enter: Enter) => HTMLElement} */
function successes(most, canBeMore, enter) {
  const keys = Array.from({ length: most + 1 }, (_, n) => key(String(n), String(n), enter));
  const more = button("More", { class: "big" }, () => {
    const longer = successes(2 * most, true, enter);
    pad.replaceWith(longer);
    longer.querySelectorAll("button")[most + 1]?.focus();
  });
  const attributes = { class: "keypad", role: "group", "aria-label": "Successes" };
  const pad = el("div", attributes, ...keys, canBeMore && more);
  return pad;
}

/**
 * Reads the faces tapped so far: unit by unit, each unit's own dice before those that its sixes add.
 * @param {Question} question
 * @param {number[]} tapped
 * @returns {{entry: string} | {request: string, missing: number}} The entry, once they are all there.
 */
export function readFaces({ dice, units, open_ended }, tapped) {
  const count = units ?? 1;
  const each = (dice ?? 0) / count;
  const addsDie = (/** @type {number | undefined} */ pips) => open_ended && pips === 6;
  const [unread, inOrder] = [[...tapped], /** @type {number[]} */ ([])];
  for (let unit = 1; unit <= count; unit++) {
    /** @type {number[]} */
    const own = [];
    const missing = () => each + own.filter(addsDie).length - own.length;
    while (missing() > 0 && unread.length > 0) own.push(...unread.splice(0, 1));
    if (missing() > 0) {
      const its = units ? "its" : "the";
      const rolled = each > 1 ? `${its} ${each} dice` : `${its} die`;
      const later = open_ended && each > 1 ? ", before any that a 6 adds" : "";
      const what = own.length < each ? rolled + later : "the die that a 6 adds";
      const request = count > 1 ? `Number ${unit} of ${count}: tap ${what}.` : `Tap ${what}.`;
      return { request, missing: missing() };
    }
    // The engine takes each added die straight after its 6.
    const added = own.splice(each);
    for (const pips of own) {
      inOrder.push(pips);
      while (addsDie(inOrder.at(-1))) inOrder.push(added.shift() ?? 0);
    }
  }
  return { entry: `[${inOrder.join(" ")}]` };
}

/** @param {number} pips */
export const face = (pips) => die({ pips, success: false, added: false });

/** @param {(pips: number, key: HTMLElement) => void} tap */
export function faceKeys(tap) {
  const keys = [1, 2, 3, 4, 5, 6].map((pips) => {
    const element = button("", { class: "big once", "aria-label": String(pips) }, () =>
      tap(pips, element),
    );
    element.append(face(pips));
    return element;
  });
  return el("div", { class: "keypad faces", role: "group", "aria-label": "Faces" }, ...keys);
}

/** @param {Question} question */
export const takesFaces = ({ takes, dice }) => (takes === "faces" || takes === "face") && !!dice;

/**
 * For a question that one tap answers.
 * @type {(question: Question, played: Played, enter: Enter) => Child[]}
 */
export function keypad({ takes, dice, open_ended }, { spend_or_keep, is_war }, enter) {
  /** @type {(labels: string[]) => HTMLElement[]} */
  const either = (labels) => {
    const keys = labels.map((label, index) => {
      const [element, odds] = [key(label, label.toLowerCase(), enter), spend_or_keep?.[index]];
      const stake = is_war ? "to win the war: " : "to win: ";
      element.append(odds ? el("span", {}, stake, ...figureText(odds)) : "");
      return element;
    });
    return [el("div", { class: "keypad pair" }, ...keys)];
  };
  if (takes === "spend_or_keep") return either(["Spend", "Keep"]);
  if (takes === "won_or_lost") return either(["Won", "Lost"]);
  if (takes === "yes_or_no") return either(["Yes", "No"]);
  if (!dice) return [key("No dice to roll", "roll", enter)];
  return [
    el("p", { class: "footnote" }, "How many successes, before any penalty?"),
    successes(dice + (open_ended ? SPARE_SUCCESSES : 0), open_ended, enter),
  ];
}
