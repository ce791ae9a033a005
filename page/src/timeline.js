// A war battle by battle: whether each is fought, who wins it, and who has won the war by then.

/** @import { Figure, TimelineRow } from "./types.js" */

import { button, el } from "./dom.js";
import { beam, figureText } from "./figures.js";

/** A longer war shows the rest when they are asked for. */
const FIRST_ROWS = 10;

/** @type {(figure: Figure) => HTMLElement} */
const cell = (figure) =>
  el("td", { class: figure.probability ? null : "never" }, ...figureText(figure));

/** @type {(row: TimelineRow, index: number) => HTMLElement} */
function battleRows({ battle, fought, result, standing }, index) {
  const figures = [fought, result.attacker, result.defender, standing.attacker, standing.defender];
  return el(
    "tbody",
    { hidden: index >= FIRST_ROWS },
    el("tr", {}, el("th", { scope: "row" }, String(battle)), ...figures.map(cell)),
    el("tr", { "aria-hidden": "true" }, el("td"), el("td", { colspan: "5" }, beam(standing))),
  );
}

/** @param {TimelineRow[]} rows */
export function timeline(rows) {
  const heading = (/** @type {string} */ text) => el("th", { scope: "col", rowspan: "2" }, text);
  const pair = (/** @type {string} */ text) => el("th", { scope: "colgroup", colspan: "2" }, text);
  const sides = ["attacker", "defender", "attacker", "defender"];
  const head = el(
    "thead",
    {},
    el("tr", {}, heading("Battle"), heading("Fought"), pair("If so, won by"), pair("War won by")),
    el("tr", {}, ...sides.map((side) => el("th", { scope: "col", class: side }, side))),
  );
  const bodies = rows.map(battleRows);
  const more = button(`Show all ${rows.length} battles`, { class: "link" }, () => {
    for (const body of bodies) body.hidden = false;
    more.remove();
  });
  return el(
    "section",
    { class: "card wide timeline" },
    el("h3", {}, "Battle by battle"),
    el("table", {}, head, ...bodies),
    rows.length > FIRST_ROWS && more,
    el("p", { class: "footnote" }, "Each bar shows who has won the war by the end of that battle."),
  );
}
