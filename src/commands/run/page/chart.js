// The chart whose axes the reader chooses. It is a table, so every cell has its figure.

/** @import { Choices } from "./controls.js" */
/** @import { Grid, Shade } from "./grid.js" */

import { byId, el } from "../../../../page/src/dom.js";
import { remember } from "./address.js";
import { choice, grouped, labelled, recalled } from "./controls.js";

const NO_AXIS = -1;
const SIDES = { down: "Rows", across: "Columns" };
/** Beyond these, an axis is thinned out, so that both its ends can be seen. */
const MOST_ROWS = { screen: 50, print: 36 };
const MOST_COLUMNS = { screen: 16, print: 12 };
/** An axis with more places than this is held with a slider, not from a list. */
const LISTED_PLACES = 200;

export class Chart {
  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    this.varying = grid.data.varying.filter(
      (axis) => this.#field(axis).labels.length > 1,
    );
    const [first, second] = this.varying;
    this.down = second ?? first;
    this.across = second === undefined ? NO_AXIS : first;
    for (const side of /** @type {const} */ (["down", "across"]))
      this.#place(
        side,
        recalled(SIDES[side], this.#axisChoices(side)) ?? this[side],
      );
    /** Where each axis is held while the chart does not show it. */
    this.held = grid.data.axes.map((_, axis) => {
      const { labels } = this.#field(axis);
      const middle = (labels.length - 1) >> 1;
      return recalled(this.#holdName(axis), [...labels.entries()]) ?? middle;
    });
  }

  /** Draws the controls and the chart afresh. */
  update() {
    const held = this.#heldAxes().map((axis) => this.#holdControl(axis));
    const axes =
      this.varying.length > 1
        ? [this.#axisControl("down"), this.#axisControl("across")]
        : [];
    const focused = document.activeElement?.closest(
      "#chart-controls select",
    )?.ariaLabel;
    byId("chart-controls").replaceChildren(...axes, ...held);
    for (const select of byId("chart-controls").querySelectorAll("select")) {
      if (select.ariaLabel === focused) select.focus();
    }
    this.draw();
  }

  /** @param {"screen" | "print"} medium */
  draw(medium = "screen") {
    const { grid, down, across } = this;
    if (grid.allowed.some((places) => places.length === 0)) {
      byId("chart").replaceChildren();
      byId("chart-note").textContent = "No cell passes the filters.";
      return;
    }
    /** @type {(axis: number, place: number) => number} */
    const offset = (axis, place) =>
      axis === NO_AXIS ? 0 : place * grid.data.axes[axis].stride;
    const origin = this.#heldAxes().reduce(
      (sum, axis) => sum + offset(axis, this.held[axis]),
      0,
    );
    const rows = spread(grid.allowed[down], MOST_ROWS[medium]);
    // As in the report's other charts, a heatmap's first row is its lowest.
    if (across !== NO_AXIS) rows.reverse();
    const columns =
      across === NO_AXIS
        ? [0]
        : spread(grid.allowed[across], MOST_COLUMNS[medium]);
    const cells = rows.map((row) =>
      columns.map((at) => origin + offset(down, row) + offset(across, at)),
    );

    const values = cells
      .flat()
      .flatMap((cell) => grid.value(grid.measure, cell) ?? []);
    const range = { low: Math.min(0, ...values), high: Math.max(0, ...values) };
    const body = cells.map((row, index) => {
      const label = el(
        "th",
        { scope: "row" },
        this.#field(down).labels[rows[index]],
      );
      return el(
        "tr",
        {},
        label,
        ...row.flatMap((cell) => this.#tile(cell, range)),
      );
    });
    byId("chart").replaceChildren(
      this.#head(columns),
      el("tbody", {}, ...body),
    );
    byId("chart-note").textContent = this.#note(rows, columns);
  }

  /** @param {number} axis */
  #field(axis) {
    return this.grid.data.axes[axis].fields[0];
  }

  #heldAxes() {
    return this.varying.filter(
      (axis) => axis !== this.down && axis !== this.across,
    );
  }

  /** @param {"down" | "across"} side */
  #axisChoices(side) {
    /** @type {Choices} */
    const choices = this.varying.map((axis) => [axis, this.#field(axis).title]);
    if (side === "across") choices.push([NO_AXIS, "Nothing: draw bars"]);
    return choices;
  }

  /**
   * Puts an axis on one side of the chart. If it was on the other, they change places.
   * @param {"down" | "across"} side
   * @param {number} axis
   */
  #place(side, axis) {
    const other = side === "down" ? "across" : "down";
    if (axis === this[other]) this[other] = this[side];
    this[side] = axis;
    if (this.down === NO_AXIS)
      this.down = this.varying.find((own) => own !== axis) ?? axis;
  }

  /** @param {"down" | "across"} side */
  #axisControl(side) {
    const title = SIDES[side];
    const list = choice(title, this.#axisChoices(side), this[side], (axis) => {
      this.#place(side, axis);
      remember(SIDES.down, this.#field(this.down).title);
      if (this.across !== NO_AXIS)
        remember(SIDES.across, this.#field(this.across).title);
      this.update();
    });
    return labelled({ title }, list);
  }

  /** @param {number} axis */
  #holdName(axis) {
    return `${this.#field(axis).title}, held at`;
  }

  /** @param {number} axis */
  #holdControl(axis) {
    const [{ path, labels }, title] = [this.#field(axis), this.#holdName(axis)];
    const places = this.grid.allowed[axis];
    if (!places.includes(this.held[axis])) this.held[axis] = places[0] ?? 0;
    const caption = { title, path };
    const shown = el("output", {}, labels[this.held[axis]]);
    /** @param {number} place */
    const hold = (place) => {
      this.held[axis] = place;
      shown.value = labels[place];
      this.draw();
    };
    if (places.length <= LISTED_PLACES) {
      /** @type {Choices} */
      const choices = places.map((place) => [place, labels[place]]);
      return labelled(caption, choice(title, choices, this.held[axis], hold));
    }
    const slider = el("input", {
      type: "range",
      "aria-label": title,
      max: String(places.length - 1),
    });
    slider.valueAsNumber = places.indexOf(this.held[axis]);
    slider.oninput = () => hold(places[slider.valueAsNumber]);
    slider.onchange = () => remember(title, shown.value);
    return labelled(caption, slider, shown);
  }

  /** @param {number[]} columns */
  #head(columns) {
    const { title, path } = this.#field(this.down);
    const corner = el("th", { scope: "col", title: path }, title);
    if (this.across === NO_AXIS) {
      const measure = this.grid.data.measures[this.grid.measure];
      const heading = el(
        "th",
        { scope: "col", colspan: "2", title: measure.path },
        measure.title,
      );
      return el("thead", {}, el("tr", {}, corner, heading));
    }
    const across = this.#field(this.across);
    const name = el(
      "th",
      { colspan: String(columns.length), title: across.path },
      across.title,
    );
    const labels = columns.map((at) =>
      el("th", { scope: "col", class: "tile" }, across.labels[at]),
    );
    return el(
      "thead",
      {},
      el("tr", {}, el("td"), name),
      el("tr", {}, corner, ...labels),
    );
  }

  /**
   * A cell's figure on its colour, or beside its bar.
   * @param {number} cell
   * @param {{low: number, high: number}} range
   */
  #tile(cell, { low, high }) {
    const { grid } = this;
    const value = grid.value(grid.measure, cell);
    const tile = el(
      "td",
      {
        class: grid.isWanted(cell) ? "tile" : "tile unwanted",
        title: `Cell ${cell}`,
      },
      grid.figure(grid.measure, cell),
    );
    if (value === undefined || !grid.isWanted(cell)) return [tile];
    const share = (value - low) / (high - low || 1);
    const [background, color] = this.#shade(cell, share);
    if (this.across !== NO_AXIS) {
      Object.assign(tile.style, { background, color });
      return [tile];
    }
    const bar = el("div");
    const isResult = grid.data.measures[grid.measure].firstOutcome !== null;
    Object.assign(bar.style, {
      background,
      width: `${100 * (isResult ? value : share)}%`,
    });
    return [tile, el("td", { class: "bar" }, bar)];
  }

  /**
   * A result is coloured by who is favoured, and anything else by its share of the highest.
   * @param {number} cell
   * @param {number} share
   * @returns {Shade}
   */
  #shade(cell, share) {
    const { measures, favourColours, riskColours } = this.grid.data;
    const first = measures[this.grid.measure].firstOutcome;
    if (first === null) return riskColours[Math.round(100 * share)];
    const [attacker, defender] = [first, first + 1].map(
      (win) => this.grid.value(win, cell) ?? 0,
    );
    return favourColours[Math.round(50 * (1 + attacker - defender))];
  }

  /**
   * What the chart shows, and what it leaves out.
   * @param {number[]} rows
   * @param {number[]} columns
   */
  #note(rows, columns) {
    const { title, firstOutcome } = this.grid.data.measures[this.grid.measure];
    const held = this.#heldAxes().map(
      (axis) =>
        `${this.#field(axis).title}: ${this.#field(axis).labels[this.held[axis]]}.`,
    );
    const thinned = [this.down, this.across].flatMap((axis, index) => {
      const [shown, all] = [
        [rows, columns][index].length,
        this.grid.allowed[axis]?.length ?? 1,
      ];
      if (shown === all) return [];
      const part = `${shown} of ${grouped(all)} values, from first to last`;
      return `${this.#field(axis).title}: ${part}; filter it to see those between.`;
    });
    const colours =
      firstOutcome === null
        ? "Darker is higher."
        : "Dark blue favours the defender, grey neither side, and pale gold the attacker.";
    const balance = this.grid.data.balances[this.grid.balance];
    const faded = balance
      ? [`Only cells where the fight ${balance} are in colour.`]
      : [];
    return [`${title}.`, ...held, ...thinned, colours, ...faded].join(" ");
  }
}

/**
 * At most `room` of some places, evenly spaced from the first, and then the last.
 * @param {number[]} places
 * @param {number} room
 */
function spread(places, room) {
  const last = places.length - 1;
  const step = Math.ceil(last / (room - 1));
  return places.filter((_, index) => index === last || index % step === 0);
}
