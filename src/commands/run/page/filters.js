// The controls that choose a metric, and narrow the grid along each axis.

/** @import { Field, Grid } from "./grid.js" */

import { choice, labelled, make } from "./dom.js";

/** A field with more different values than this is filtered by typing, not from a list. */
const LISTED_VALUES = 24;

/** @typedef {(place: number) => boolean} Filter */

/**
 * @param {Grid} grid
 * @param {() => void} onChange
 */
export function metricControl(grid, onChange) {
  const select = choice([], 0, (measure) => {
    grid.measure = measure;
    onChange();
  });
  /** @type {HTMLOptGroupElement | undefined} */
  let options;
  grid.data.measures.forEach(({ title, path, group }, measure) => {
    if (options?.label !== group)
      options = select.appendChild(make("optgroup", { label: group }));
    options.append(
      make("option", { value: String(measure), title: path }, title),
    );
  });
  return labelled({ title: "Metric" }, select);
}

/**
 * @param {Grid} grid
 * @param {() => void} onChange
 */
export function filterControls(grid, onChange) {
  return grid.data.axes.flatMap(({ fields }, axis) => {
    /** @type {Map<Field, Filter>} */
    const filters = new Map();
    return fields.flatMap((field) =>
      filterControl(field, (filter) => {
        const all = [...filters.set(field, filter).values()];
        const places = [...field.labels.keys()];
        grid.allowed[axis] = places.filter((place) =>
          all.every((passes) => passes(place)),
        );
        onChange();
      }),
    );
  });
}

/**
 * The control that suits a field, or none if it has only one value.
 * @param {Field} field
 * @param {(filter: Filter) => void} apply
 */
function filterControl(field, apply) {
  const { title, labels, numbers } = field;
  const distinct = [...new Set(labels)];
  if (distinct.length === 1) return [];
  if (distinct.length <= LISTED_VALUES) {
    const list = choice([[-1, "Any"], ...distinct.entries()], -1, (chosen) =>
      apply((place) => chosen < 0 || labels[place] === distinct[chosen]),
    );
    return [labelled(field, list)];
  }
  if (numbers) {
    const [from, to] = ["from", "to"].map((end) =>
      make("input", {
        type: "number",
        step: "any",
        placeholder: end,
        ariaLabel: `${title}, ${end}`,
      }),
    );
    // An empty box reads as NaN, which no number is below or above.
    from.oninput = to.oninput = () => {
      const [low, high] = [from.valueAsNumber, to.valueAsNumber];
      apply((place) => !(numbers[place] < low || numbers[place] > high));
    };
    return [labelled(field, from, to)];
  }
  const search = make("input", { type: "search", placeholder: "contains…" });
  search.oninput = () => {
    const wanted = search.value.trim().toLowerCase();
    apply((place) => labels[place].toLowerCase().includes(wanted));
  };
  return [labelled(field, search)];
}
