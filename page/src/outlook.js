// The odds. Every figure arrives already worded, and is only laid out here.

/** @import { Breakdown, Character, Contest, Defeat, Outlook, Prospects, Share } from "./types.js" */
/** @import { Child } from "./dom.js" */

import { bar, byId, el, fill } from "./dom.js";

/** @param {Outlook} outlook */
export function showOutlook(outlook) {
  const { war, battle, sides, margins, refought, readings } = outlook;
  const notable = readings.filter((reading) => reading.notable);
  fill(byId("balance"), scales(war?.result ?? battle, sides, war ? "wins the war" : "wins"));
  // Unchanged words are left alone, or a screen reader would say them again.
  if (byId("headline").textContent !== outlook.headline) fill(byId("headline"), outlook.headline);
  fill(
    byId("outlook"),
    war &&
      card(
        "wide",
        scales(battle, sides, "wins the first battle"),
        columns("Battles in the war", war.lengths),
      ),
    margins.length > 0 &&
      card(
        "wide",
        columns(
          "The attacker’s margin in victory points",
          margins,
          margins.map(({ lead }) => leader(lead)),
        ),
      ),
    ...sides.map((side) => prospects(side, war !== null)),
    el(
      "p",
      { class: "wide footnote" },
      refought && `The ${war ? "first " : ""}battle is begun again: ${refought.shown}. `,
      `${outlook.method} `,
      ...notable.map(({ label, value }) => `${label}: ${value}. `),
    ),
  );
}

/** @param {number} lead */
const leader = (lead) => (lead > 0 ? "attacker" : lead < 0 ? "defender" : "neither");

/** @type {(kind: string, ...children: Child[]) => HTMLElement} */
const card = (kind, ...children) => el("div", { class: `card ${kind}` }, ...children);

/** @type {(contest: Contest, sides: [Prospects, Prospects], verb: string) => HTMLElement} */
function scales({ attacker, defender, neither }, sides, verb) {
  /** @type {(side: Prospects, shown: string) => HTMLElement} */
  const pan = ({ side, name }, shown) =>
    el(
      "p",
      { class: `pan ${side}` },
      el("span", { title: `${name} ${verb}` }, name),
      el("b", {}, shown),
    );
  const between = neither.probability > 0 ? `${neither.label} ${neither.shown}` : "";
  const beam = [
    bar(attacker.probability, "attacker"),
    bar(neither.probability, "neither"),
    bar(defender.probability, "defender"),
  ];
  return el(
    "div",
    { class: "scales" },
    pan(sides[0], attacker.shown),
    el("p", { class: "pivot" }, el("span", {}, `Who ${verb}`), between),
    pan(sides[1], defender.shown),
    el("div", { class: "beam" }, ...beam),
  );
}

/** @type {(title: string, shares: Share[], kinds?: string[]) => HTMLElement} */
function columns(title, shares, kinds = []) {
  const tallest = Math.max(...shares.map((share) => share.probability));
  const items = shares.map(({ label, probability, shown }, place) =>
    el(
      "li",
      {},
      el("b", {}, label),
      bar(probability / tallest, kinds[place]),
      el("span", {}, shown),
    ),
  );
  return el("section", {}, el("h4", {}, title), el("ul", { class: "columns" }, ...items));
}

/** @type {(side: Prospects, isWar: boolean) => HTMLElement} */
function prospects(side, isWar) {
  const [first, last] = isWar ? [" in battle 1", " by war’s end"] : ["", ""];
  return card(
    `prospects ${side.side}`,
    el("h3", {}, side.name),
    ...side.breakdowns.map(breakdown),
    side.tiers.length > 0 && defeats(`Defeat${first}`, side.tiers, side.rally),
    side.characters.length > 0 && risks(`Fates${last}`, side.characters),
    side.fighters.length > 0 && risks(`Fighters${first}`, side.fighters),
    side.deaths.length > 0 && columns(`Deaths${last}`, side.deaths),
    side.dragons_wounded.length > 0 && columns(`Dragons wounded${first}`, side.dragons_wounded),
  );
}

/** @param {Breakdown} breakdown */
function breakdown({ title, lines, total }) {
  const items = lines.map(({ label, amount, note }) =>
    el("li", {}, el("span", {}, label), el("b", {}, amount), note && el("small", {}, note)),
  );
  const heading = el("h4", {}, title, total && " ", total && el("b", {}, total));
  return el("section", {}, heading, el("ul", { class: total ? "ledger" : "track" }, ...items));
}

/** @type {(headings: string[], ...groups: HTMLElement[][]) => HTMLElement} */
function table(headings, ...groups) {
  const head = el("tr", {}, ...headings.map((heading) => el("th", { scope: "col" }, heading)));
  return el("table", {}, el("thead", {}, head), ...groups.map((rows) => el("tbody", {}, ...rows)));
}

/** @type {(figure: import("./types.js").Figure | null) => HTMLElement} */
const cell = (figure) =>
  el("td", { class: figure?.probability ? null : "never" }, figure?.shown ?? "–");

/** @type {(title: string, tiers: Defeat[], rally: Defeat[]) => HTMLElement} */
function defeats(title, tiers, rally) {
  /** @param {Defeat} defeat */
  const row = ({ label, overall, if_lost }) => {
    const name = el(
      "th",
      { scope: "row", class: "barred" },
      el("span", {}, label),
      bar(if_lost.probability),
    );
    return el("tr", {}, name, cell(overall), cell(if_lost));
  };
  return table([title, "Overall", "If lost"], tiers.map(row), rally.map(row));
}

/** @type {(title: string, characters: Character[]) => HTMLElement} */
function risks(title, characters) {
  const groups = characters.map(({ name, risks }) => [
    el("tr", {}, el("th", { scope: "rowgroup", colspan: "4" }, name)),
    ...risks.map(({ fate, overall, if_won, if_lost }) =>
      el(
        "tr",
        {},
        el("th", { scope: "row", class: "fate" }, fate),
        ...[overall, if_won, if_lost].map(cell),
      ),
    ),
  ]);
  return table([title, "Overall", "If won", "If lost"], ...groups);
}
