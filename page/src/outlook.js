// The odds. Every figure arrives already worded, and is only laid out here.

/** @import { Block, ChanceRow, Display, OddsAnswer, Outcome, TimelineRow } from "./types.js" */

import { bar, el } from "./dom.js";
import { beam, figureText } from "./figures.js";
import { timeline } from "./timeline.js";
import { spaced } from "./wording.js";

/**
 * The GM's view has more than the players'.
 * @typedef {Display & {isUnsure?: boolean, battles?: TimelineRow[]}} Odds
 */

/** @type {(answer: OddsAnswer) => Odds} */
export function displayOf({ name, outlook, is_unsure }) {
  const { headline, war, battle, sides, blocks, readings, method } = outlook;
  const notable = readings.filter((reading) => reading.notable);
  const rules = notable.map(({ label, value }) => `${label}: ${spaced(value)}.`);
  return {
    name,
    headline,
    contest: war?.result ?? battle,
    isWar: war !== null,
    isUnsure: is_unsure,
    battles: war?.timeline ?? [],
    sides,
    shared: blocks,
    footnote: [method, ...rules].join(" "),
  };
}

/** @param {{sides: [string, string]}} answer With the attacker's name, then the defender's. */
export const armiesOf = ({ sides: [attacker, defender] }) => ({
  sides: [
    { side: "attacker", name: attacker },
    { side: "defender", name: defender },
  ],
});

/** @param {Pick<Display, "contest" | "isWar"> & {sides: {side: string, name: string}[]}} display */
export function balanceOf({ contest, sides, isWar }) {
  const pans = sides.map(({ side, name }, place) => {
    const figure = place === 0 ? contest.attacker : contest.defender;
    return el(
      "p",
      { class: `pan ${side}` },
      el("span", {}, name),
      el("b", {}, ...figureText(figure)),
    );
  });
  const { neither } = contest;
  const between = el(
    "p",
    { class: "between" },
    el("i", {}, isWar ? "Who wins the war" : "Who wins"),
    neither.probability > 0 && el("span", {}, `${neither.label} `, ...figureText(neither)),
  );
  return el("div", { class: "scales" }, pans[0], between, pans[1], beam(contest));
}

/** @param {Odds} odds */
export function detailsOf({ sides, shared, footnote, isWar, isUnsure, battles = [] }) {
  const armies = sides
    .filter(({ blocks }) => blocks.length > 0)
    .map(({ side, name, blocks }) =>
      el("div", { class: `card side-odds ${side}` }, el("h3", {}, name), ...blocks.map(draw)),
    );
  const both = shared.length > 0 && el("div", { class: "card wide shared" }, ...shared.map(draw));
  // The armies' cards are of one battle, and of one case.
  const cards = isWar || isUnsure ? [both, ...armies] : [...armies, both];
  return [
    battles.length > 0 && timeline(battles),
    ...cards,
    el("p", { class: "wide footnote" }, footnote),
  ];
}

/** @param {Block} block */
function draw(block) {
  if (block.kind === "distribution") return distribution(block.title, block.outcomes);
  if (block.kind === "breakdown") {
    const { title, lines, total } = block;
    const items = lines.map(({ label, amount, note }) =>
      el("li", {}, el("span", {}, label), el("b", {}, amount), note && el("small", {}, note)),
    );
    const heading = el("h4", {}, title, total && " ", total && el("b", {}, total));
    const layout = total || lines.some(({ note }) => note) ? "ledger" : "track";
    return el("section", {}, heading, el("ul", { class: layout }, ...items));
  }
  const { title, headings, groups } = block;
  const head = [title, ...headings].map((heading) => el("th", { scope: "col" }, heading));
  const bodies = groups.map(({ title, rows }) => {
    const colspan = String(head.length);
    const whose = title && el("tr", {}, el("th", { scope: "rowgroup", colspan }, title));
    return el("tbody", {}, whose, ...rows.map((row) => chanceRow(row, headings.length)));
  });
  return el("table", {}, el("thead", {}, el("tr", {}, ...head)), ...bodies);
}

/** @type {(row: ChanceRow, columns: number) => HTMLElement} */
function chanceRow({ label, figures, bar: share }, columns) {
  const colspan = String(columns - figures.length + 1);
  const cells = figures.map((figure) =>
    el(
      "td",
      { class: figure?.probability ? null : "never", colspan },
      ...(figure ? figureText(figure) : ["–"]),
    ),
  );
  const name = el("th", { scope: "row", class: "barred" }, label, share !== null && bar(share));
  return el("tr", {}, name, ...cells);
}

/**
 * A row for each outcome, so that a figure stands by its label at any width.
 * @type {(title: string, outcomes: Outcome[]) => HTMLElement}
 */
function distribution(title, outcomes) {
  const most = Math.max(...outcomes.map(({ probability }) => probability));
  const items = outcomes.map((outcome) =>
    el(
      "li",
      {},
      el("span", {}, outcome.label),
      bar(outcome.probability / most, outcome.side ?? ""),
      el("span", {}, ...figureText(outcome)),
    ),
  );
  return el("section", {}, el("h4", {}, title), el("ul", { class: "distribution" }, ...items));
}
