// The controls that choose a metric, and narrow the grid by who is favoured and along each axis.

/** @import { Choices } from "./controls.js" */
/** @import { Field, Grid } from "./grid.js" */

import { el } from "../../../../page/src/dom.js";
import { box, choice, labelled, recalled } from "./controls.js";
import { ANY } from "./grid.js";

/** A field with more different values than this is filtered by typing, not from a list. */
const LISTED_VALUES = 24;
/**
 * The letters that Unicode does not take apart into a plain one and its accent.
 * @type {Record<string, string>}
 */
// prettier-ignore
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss" };

/**
 * @typedef {object} Filter
 * @property {HTMLElement[]} controls
 * @property {() => (place: number) => boolean} test As its controls now stand.
 */

/**
 * @param {Grid} grid
 * @param {() => void} onChange
 */
export function metricControl(grid, onChange) {
  const { measures } = grid.data;
  /** @type {Choices} */
  const choices = measures.map(({ title }, measure) => [measure, title]);
  grid.measure = recalled("Metric", choices) ?? 0;
  const select = choice("Metric", choices, grid.measure, (measure) => {
    grid.measure = measure;
    onChange();
  });
  /** @type {HTMLOptGroupElement | undefined} */
  let group;
  [...select.options].forEach((option, measure) => {
    const { path, group: label } = measures[measure];
    if (group?.label !== label)
      group = select.appendChild(el("optgroup", { label }));
    group.append(Object.assign(option, { title: path }));
  });
  select.value = String(grid.measure);
  return labelled({ title: "Metric" }, select);
}

/**
 * @param {Grid} grid
 * @param {() => void} onChange
 */
export function balanceControl(grid, onChange) {
  const title = "Cells where the fight";
  /** @type {Choices} */
  const choices = [[ANY, "goes any way"], ...grid.data.balances.entries()];
  grid.balance = recalled(title, choices) ?? ANY;
  const select = choice(title, choices, grid.balance, (balance) => {
    grid.balance = balance;
    onChange();
  });
  return labelled({ title }, select);
}

/**
 * @param {Grid} grid
 * @param {() => void} onChange
 */
export function filterControls(grid, onChange) {
  return grid.data.axes.flatMap(({ fields }, axis) => {
    const varying = fields.filter(({ labels }) => new Set(labels).size > 1);
    const filters = varying.map((field) =>
      filterFor(field, () => {
        narrow();
        onChange();
      }),
    );
    function narrow() {
      const tests = filters.map(({ test }) => test());
      grid.allowed[axis] = [...fields[0].labels.keys()].filter((place) =>
        tests.every((passes) => passes(place)),
      );
    }
    narrow();
    return filters.map(({ controls }, n) => labelled(varying[n], ...controls));
  });
}

/**
 * A list, a range or a search: whichever suits the field.
 * @param {Field} field
 * @param {() => void} onChange
 * @returns {Filter}
 */
function filterFor({ title, labels, numbers }, onChange) {
  const distinct = [...new Set(labels)];
  if (distinct.length <= LISTED_VALUES) {
    /** @type {Choices} */
    const choices = [[ANY, "Any"], ...distinct.entries()];
    const list = choice(
      title,
      choices,
      recalled(title, choices) ?? ANY,
      onChange,
    );
    const test = () => {
      const wanted = distinct[Number(list.value)];
      return (/** @type {number} */ place) =>
        wanted === undefined || labels[place] === wanted;
    };
    return { controls: [list], test };
  }
  if (numbers) {
    const controls = ["from", "to"].map((placeholder) =>
      box(
        `${title}, ${placeholder}`,
        { type: "number", step: "any", placeholder },
        onChange,
      ),
    );
    const test = () => {
      // An empty box reads as NaN, which no number is below or above.
      const [low, high] = controls.map((end) => end.valueAsNumber);
      return (/** @type {number} */ place) =>
        !(numbers[place] < low || numbers[place] > high);
    };
    return { controls, test };
  }
  const search = box(
    title,
    { type: "search", placeholder: "contains…" },
    onChange,
  );
  const names = labels.map(plain);
  const test = () => {
    const wanted = plain(search.value.trim());
    return (/** @type {number} */ place) => names[place].includes(wanted);
  };
  return { controls: [search], test };
}

/**
 * Text as it is searched: with no capitals, accents or marks of direction.
 * @param {string} text
 */
function plain(text) {
  const bare = text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "");
  return bare.toLowerCase().replace(/[^ -~]/g, (c) => PLAIN[c] ?? c);
}
