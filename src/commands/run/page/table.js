// The table of every cell that passes the filters, sorted as a whole and shown a page at a time.

/** @import { Axis, Field } from "./grid.js" */

import { button, byId, el } from "../../../../page/src/dom.js";
import { recall, remember } from "./address.js";
import { grouped } from "./controls.js";
import { Grid } from "./grid.js";

const PAGE_ROWS = 50;
/** A table of up to this many rows is printed whole, and a longer one from the page on show. */
const PRINTED_ROWS = 500;
/** A table with more columns than this is printed as a paragraph for each row. */
const PRINTED_COLUMNS = 14;

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {string} path
 * @property {string} kind Its class in the style sheet.
 * @property {(cell: number) => string} text
 * @property {() => (cell: number) => number} ranking A rank of 0 means that there is no figure.
 */

/** @type {Column} */
const NUMBER_COLUMN = {
  title: "Cell",
  path: "Its number in the CSV files",
  kind: "n",
  text: String,
  ranking: () => (cell) => cell + 1,
};

export class CellTable {
  /** The title of the column that the cells are sorted by. */
  #sortedBy = recall("sort");
  #isDescending = recall("order") === "descending";
  /** @type {number[]} */
  #cells = [];
  #first = 0;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    byId("earlier").onclick = () => this.#turn(-PAGE_ROWS);
    byId("later").onclick = () => this.#turn(PAGE_ROWS);
  }

  /** Filters and sorts afresh, and goes back to the first page. */
  update() {
    const sorted = this.#columns().find(
      ({ title }) => title === this.#sortedBy,
    );
    this.#cells = this.grid.matching();
    if (sorted) {
      const [rank, sign] = [sorted.ranking(), this.#isDescending ? -1 : 1];
      const keys = new Float64Array(this.grid.data.cells);
      for (const cell of this.#cells)
        keys[cell] = sign * rank(cell) || Number.MAX_VALUE;
      this.#cells.sort((a, b) => keys[a] - keys[b]);
    }
    this.#first = 0;
    this.draw();
  }

  /** @param {"screen" | "print"} medium */
  draw(medium = "screen") {
    const all = this.#cells.length;
    const isWhole = medium === "print" && all <= PRINTED_ROWS;
    const first = isWhole ? 0 : this.#first;
    const cells = this.#cells.slice(first, isWhole ? all : first + PAGE_ROWS);
    const columns = this.#columns();
    const rows = cells.map((cell) =>
      el("tr", {}, ...columns.map((column) => entry(column, cell))),
    );
    const head = el(
      "tr",
      {},
      ...columns.map((column) => this.#heading(column)),
    );
    byId("cells").replaceChildren(
      el("thead", {}, head),
      el("tbody", {}, ...rows),
    );
    byId("cells").classList.toggle("wide", columns.length > PRINTED_COLUMNS);

    const isFiltered = all < this.grid.data.cells;
    const passing = isFiltered
      ? ` that pass the filters, of ${grouped(this.grid.data.cells)}`
      : "";
    const span = `${grouped(first + 1)} to ${grouped(first + cells.length)}`;
    byId("count").textContent =
      all === 0
        ? "No cell passes the filters."
        : `Cells ${span} of ${grouped(all)}${passing}.`;
    byId("earlier").toggleAttribute("disabled", first === 0);
    byId("later").toggleAttribute("disabled", first + cells.length === all);
  }

  /** @param {number} rows */
  #turn(rows) {
    this.#first += rows;
    this.draw();
  }

  /** The cell's number, the axes, the chosen metric, the measures that are always shown, and what each case sets. */
  #columns() {
    const { axes, measures } = this.grid.data;
    const main = [...measures.keys()].filter(
      (measure) => measures[measure].isMain,
    );
    const shown = [...new Set([this.grid.measure, ...main])];
    return [
      NUMBER_COLUMN,
      ...axes.map((axis) => fieldColumn(axis, axis.fields[0])),
      ...shown.map((measure) => measureColumn(this.grid, measure)),
      ...axes.flatMap((axis) =>
        axis.fields.slice(1).map((field) => fieldColumn(axis, field)),
      ),
    ];
  }

  /** @param {Column} column */
  #heading({ title, path, kind }) {
    const isSorted = title === this.#sortedBy;
    const order = () => (this.#isDescending ? "descending" : "ascending");
    const sort = () => {
      this.#isDescending = isSorted && !this.#isDescending;
      this.#sortedBy = title;
      remember("sort", title);
      remember("order", order());
      this.update();
      /** @type {HTMLElement | null} */ (
        document.querySelector("#cells [aria-sort] button")
      )?.focus();
    };
    return el(
      "th",
      { scope: "col", class: kind, "aria-sort": isSorted && order() },
      button(title, { title: path }, sort),
    );
  }
}

/**
 * @param {Column} column
 * @param {number} cell
 */
function entry({ title, kind, text }, cell) {
  const element = el("td", { class: kind, "data-title": title }, text(cell));
  element.classList.toggle("long", text(cell).length > 24);
  return element;
}

/**
 * @param {Axis} axis
 * @param {Field} field
 * @returns {Column}
 */
function fieldColumn(axis, field) {
  const { title, path, labels, numbers } = field;
  const ranking = () => {
    const words = new Intl.Collator("en", { numeric: true });
    const places = [...labels.keys()];
    if (numbers) places.sort((a, b) => numbers[a] - numbers[b]);
    // The words of a grid's axis keep the order that their author gave them.
    else if (axis.fields.length > 1)
      places.sort((a, b) => words.compare(labels[a], labels[b]));
    const ranks = new Uint32Array(places.length);
    places.forEach((place, rank) => (ranks[place] = rank + 1));
    return (/** @type {number} */ cell) => ranks[Grid.place(axis, cell)];
  };
  const text = (/** @type {number} */ cell) => labels[Grid.place(axis, cell)];
  return { title, path, kind: numbers ? "n" : "", text, ranking };
}

/**
 * @param {Grid} grid
 * @param {number} measure
 * @returns {Column}
 */
function measureColumn(grid, measure) {
  const { title, path } = grid.data.measures[measure];
  const ranking = () => {
    const codes = grid.codes(measure);
    return (/** @type {number} */ cell) => codes[cell];
  };
  const text = (/** @type {number} */ cell) => grid.figure(measure, cell);
  const kind = measure === grid.measure ? "n chosen" : "n";
  return { title, path, kind, text, ranking };
}
