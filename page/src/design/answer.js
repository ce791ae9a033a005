// Drawing an analysis's answer. Every analysis gives this one shape, so none has a screen of its own.

/** @import { Child } from "../dom.js" */
/** @import { Answer, OfferedAction, ShownChart, ShownTable } from "../types.js" */

import { button, el } from "../dom.js";
import { download } from "../files.js";
import { complain } from "../notices.js";
import { picture } from "./picture.js";
import { editTarget, keepFigure, removeTarget } from "./target.js";
import { removeButton } from "../names.js";
import { aside } from "./widgets.js";

/** @typedef {Extract<OfferedAction, {changes: unknown}>} Change */
/** @typedef {{stem: string, take: (change: Change) => Promise<unknown>}} Handling */

/** A longer table is folded away, if the answer has something else to show. */
const LONG_TABLE = 24;
/** On a narrow screen, a table of more columns has each row's cells one under another. */
const MOST_NARROW_COLUMNS = 4;

/**
 * A chart that has a table's title stands beside that table. Any other comes after the tables,
 * unless it is the way to a table's rows.
 * @param {Answer} answer
 * @param {Handling} handling
 * @returns {Child[]}
 */
export function drawAnswer(answer, handling) {
  const { title, paragraphs, warnings, notes, charts, csv } = answer;
  const tables = answer.tables.filter(({ view }) => view.rows.length > 0);
  /** @type {(table: ShownTable, row: number) => OfferedAction | undefined} */
  const offerAt = ({ view }, row) =>
    answer.offers.find((offer) => offer.table === view.key && offer.row === row)?.action;

  /** @type {(chart: ShownChart, isNarrow?: boolean) => HTMLElement} */
  const figure = (chart, isNarrow = false) => {
    const spot = (/** @type {number} */ row) => {
      const offer = tables[0] && offerAt(tables[0], row);
      if (offer?.kind !== "visit") return undefined;
      const shown = tables[0]?.view.rows[row]?.at(-1)?.[0];
      return {
        words: `${offer.words}. ${shown}`,
        take: () => handling.take(offer).catch(complain),
      };
    };
    const name = `${handling.stem}${charts.length > 1 ? `-${charts.indexOf(chart) + 1}` : ""}.svg`;
    const save = () => download(name, new Blob([chart.file], { type: "image/svg+xml" }));
    const label = { class: "link", "aria-label": `Download the chart: ${chart.title}` };
    return el(
      "figure",
      {},
      picture(chart, isNarrow, spot),
      button("Download the chart", label, save),
    );
  };

  /** @param {ShownTable} table */
  const block = (table) => {
    const { caption, rows } = table.view;
    const body = drawTable(table, (row) => actions(table, row, offerAt(table, row), handling));
    if (rows.length > LONG_TABLE && caption && (charts.length > 0 || tables.length > 1)) {
      return el("details", {}, el("summary", {}, caption), body);
    }
    const own = charts.find((chart) => chart.title === caption);
    const text = el("div", {}, caption && el("h3", {}, caption), body);
    return el("div", { class: own ? "paired" : null }, text, own && figure(own, true));
  };

  const loose = charts.filter((chart) => tables.every(({ view }) => view.caption !== chart.title));
  const leading = loose.filter((chart) => chart.wide.spots.length > 0);
  // The mark is for Excel, which takes a file without it for another encoding.
  const saveCsv = () =>
    download(`${handling.stem}.csv`, new Blob(["\ufeff", csv], { type: "text/csv" }));
  return [
    title && el("h2", {}, title),
    paragraphs.length > 0 && el("div", {}, ...paragraphs.map((text) => el("p", {}, text))),
    ...warnings.map((text) => el("p", { class: "message" }, text)),
    ...leading.map((chart) => figure(chart)),
    ...tables.map(block),
    ...loose.filter((chart) => !leading.includes(chart)).map((chart) => figure(chart)),
    el(
      "footer",
      {},
      ...notes.map((note) => aside(note)),
      tables.length > 0 && button("Download the CSV", { class: "link" }, saveCsv),
    ),
  ];
}

/**
 * @param {ShownTable} table
 * @param {(row: number) => HTMLElement[]} actionsOf
 */
function drawTable({ view: { key, caption, columns, rows }, data }, actionsOf) {
  const buttons = rows.map((_, row) => actionsOf(row));
  const hasButtons = buttons.some((some) => some.length > 0);
  const used = columns.map((_, index) => rows.some((cells) => cells[index]?.[0]));
  const shown = columns
    .map((column, index) => ({ ...column, index }))
    .filter((it) => used[it.index]);
  /** @type {(cells: [string, number | null][], row: number) => HTMLElement} */
  const line = (cells, row) => {
    const cell = (/** @type {typeof shown[0]} */ { heading, numeric, index }) => {
      const [text = "", value = null] = cells[index] ?? [];
      const isChange = value !== null && /^[+-].* pts$/.test(text);
      const kind = !numeric ? "words" : isChange ? "moved" : /\d/.test(text) ? null : "never";
      return el("td", { class: kind, "data-heading": heading }, text);
    };
    const verdict = data[row]?.["verdict"];
    const attributes = {
      "data-path": `${key} ${row}`,
      "data-verdict": verdict ? `${verdict}` : null,
    };
    const last = hasButtons && el("td", { class: "offers" }, ...(buttons[row] ?? []));
    return el("tr", attributes, ...shown.map(cell), last);
  };
  const headings = shown.map(({ heading, numeric }) =>
    el("th", { scope: "col", class: numeric ? null : "words" }, heading),
  );
  const head = el("thead", {}, el("tr", {}, ...headings, hasButtons && el("td")));
  const isWordy = rows.some((cells) => cells.some(([text]) => text.length > 60));
  const kind = shown.length > MOST_NARROW_COLUMNS || isWordy ? "stacks" : null;
  const body = el("tbody", {}, ...rows.map(line));
  return el(
    "div",
    { class: "scrolls" },
    el("table", { class: kind, "aria-label": caption || null }, head, body),
  );
}

/**
 * What can be done from a row: whatever it offers and, if it has a chance, keeping that in bounds.
 * @param {ShownTable} table
 * @param {number} row
 * @param {OfferedAction | undefined} offer
 * @param {Handling} handling
 */
function actions({ view, data }, row, offer, { take }) {
  /** @type {(text: string, about: string, act: () => Promise<unknown>) => HTMLElement} */
  const action = (text, about, act) =>
    button(text, { "aria-label": `${text}: ${about}`, title: about }, () => act().catch(complain));
  const fields = data[row] ?? {};
  if (offer?.kind === "edit_target") {
    const label = `${fields["target"]}`;
    const remove = removeButton(label, () => void removeTarget(offer).catch(complain));
    return [action("Edit", label, () => editTarget(offer)), remove];
  }
  const chance = fields["b"] ?? fields["probability"];
  const buttons = offer
    ? [action(offer.kind === "apply" ? "Apply" : "Go", offer.words, () => take(offer))]
    : [];
  if (typeof fields["metric"] !== "string" || typeof chance !== "number") return buttons;
  const words = view.rows[row]?.filter((_, index) => !view.columns[index]?.numeric);
  const about = offer?.words ?? words?.flatMap(([text]) => text || []).join(", ") ?? "";
  const keep = action("Keep…", about, () => keepFigure(fields, chance, offer?.changes ?? []));
  keep.title = "Keep this between…";
  return [...buttons, keep];
}
