// Adding and editing a target, from lists and plain words.

/** @import { Assignment, BattleLists, OfferedAction, PathValue, TypedTarget } from "../types.js" */

import { chip, textBox } from "../controls.js";
import { errorLine, openDialog } from "../dialogs.js";
import { button, el, fill } from "../dom.js";
import { tell } from "../notices.js";
import { keepingPlace } from "../parts.js";
import { bookOf, desk } from "./desk.js";
import { ask, editBook } from "./engine.js";
import { aside, labelled, select } from "./widgets.js";

/** @typedef {Extract<OfferedAction, {kind: "edit_target"}>} Written */
/** @typedef {{path: string, label: string, group?: string, values: string[] | null, labels: string[], first: string}} Settable */

/** How far on each side of a figure its bounds start, in points. */
const LEEWAY = 5;

/** @type {(metric: string) => TypedTarget} */
const blank = (metric) => ({
  name: "",
  metric,
  given: "",
  only: [],
  set: [],
  minus: null,
  on_average: false,
  min: "",
  max: "",
});

/** @param {string} [battle] With none, the one in view. */
const listsOf = (battle = desk.battle) =>
  ask({ kind: "battle" }, { book: { ...bookOf(), battle } });

export async function addTarget() {
  const lists = await listsOf();
  open(lists, null, blank(lists.metrics[0]?.name ?? ""));
}

/** @param {Written} written */
export async function editTarget({ file, index, target }) {
  open(await listsOf(file), index, structuredClone(target));
}

/** @param {Written} written */
export const removeTarget = ({ file, index }) =>
  editBook({ kind: "target", index, target: null }, file);

/**
 * Starts a target from a figure on screen, for just the battle that the figure is of.
 * @param {Record<string, unknown>} row As programs get it.
 * @param {number} chance
 * @param {Assignment[]} changes What makes that battle out of the one in view.
 */
export async function keepFigure(row, chance, changes) {
  const file = typeof row["file"] === "string" ? row["file"] : undefined;
  const lists = await listsOf(file);
  const only = lists.filters.map(({ path, values }, axis) => ({
    path,
    value: `${(file && row[path]) || values[lists.places[axis] ?? 0]}`,
  }));
  const set = changes.map(({ path, value }) => ({
    path,
    value: value?.replace(/^"(\w+)"$/, "$1") ?? "",
  }));
  const percent = Math.round(chance * 100);
  const [min = "", max = ""] = [percent - LEEWAY, percent + LEEWAY].map((bound) =>
    bound > 0 && bound < 100 ? `${bound}` : "",
  );
  open(lists, null, { ...blank(`${row["metric"]}`), only, set, min, max });
}

/**
 * @param {BattleLists} lists
 * @param {number | null} index Its place among its battle's targets, unless it is new.
 * @param {TypedTarget} target The controls edit it in place.
 */
function open(lists, index, target) {
  if (document.querySelector("dialog[open]")) return;
  const [fields, fault] = [el("div", { class: "fields" }), el("div")];
  const draw = () => keepingPlace(() => fill(fields, ...controlsFor(target, lists, draw)));
  const submit = el(
    "button",
    { class: "primary" },
    index === null ? "Add the target" : "Keep the changes",
  );
  const form = el("form", {}, fields, fault, el("div", { class: "actions spaced" }, submit));
  const dialog = openDialog(
    index === null ? "New target" : "Target",
    aside(`For ${lists.title}`),
    form,
  );
  dialog.classList.add("design");
  draw();
  const files = JSON.stringify(desk.files);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.ariaDisabled === "true") return;
    if (index !== null && files !== JSON.stringify(desk.files)) {
      const text = "Another tab has changed the book. Close this, and edit the target again.";
      return fill(fault, el("p", { class: "message error", role: "alert" }, text));
    }
    submit.ariaDisabled = "true";
    try {
      await editBook({ kind: "target", index, target }, lists.file);
      dialog.close();
      if (index === null) tell(`The target is now one of those of ${lists.title}.`);
    } catch (error) {
      fill(fault, errorLine(error));
      submit.ariaDisabled = "false";
    }
  });
}

/** @type {(target: TypedTarget, lists: BattleLists, draw: () => void) => (HTMLElement | false)[]} */
function controlsFor(target, { metrics, axes, filters, controls }, draw) {
  /** @param {Partial<TypedTarget>} changes */
  const change = (changes) => {
    Object.assign(target, changes);
    draw();
  };
  /** @type {(key: "name" | "min" | "max", label: string, placeholder: string) => HTMLElement} */
  const box = (key, label, placeholder) => {
    const input = textBox(target[key], { placeholder });
    input.addEventListener("input", () => (target[key] = input.value));
    return labelled(label, input);
  };
  const metricCalled = (/** @type {string} */ name) => metrics.find((it) => it.name === name);
  const metric = metricCalled(target.metric);
  const choices = metrics.map(({ name, label, group }) => ({ value: name, label, group }));
  const chooseMetric = (/** @type {string} */ name) =>
    change({
      metric: name,
      given: metricCalled(name)?.givens.includes(target.given) ? target.given : "",
    });
  const givens = (metric?.givens ?? []).map((value) => ({
    value,
    label: metricCalled(value)?.label ?? value,
  }));
  const unit = metric?.is_number ? "" : target.minus ? ", in points" : ", in %";
  const overs = [
    { value: "", label: "In every variation" },
    { value: "mean", label: "On average" },
  ];
  /** @type {Settable[]} */
  const variations = filters.map(({ path, values }, axis) => {
    const { label = path, values: labels = values } = axes[axis] ?? {};
    return { path, label, values, labels, first: values[0] ?? "" };
  });
  /** @type {Settable[]} */
  const values = controls.map(
    ({ range: { path, words, to }, label, group, word_labels: labels }) => {
      return { path, label, group, values: words, labels, first: words?.[0] ?? to };
    },
  );
  const hasGrid = axes.length > 0;
  const isChanged = target.set.length > 0 || target.minus !== null;
  return [
    labelled(
      metric?.is_number ? "The number" : "The chance that",
      select(choices, target.metric, chooseMetric),
    ),
    (givens.length > 0 || target.given !== "") &&
      labelled(
        "Counting only the times that",
        select([{ value: "", label: "Anything happens" }, ...givens], target.given, (given) =>
          change({ given }),
        ),
      ),
    el(
      "div",
      { class: "pair" },
      box("min", `At least${unit}`, "any"),
      box("max", `At most${unit}`, "any"),
    ),
    hasGrid &&
      labelled(
        "It must hold",
        select(overs, target.on_average ? "mean" : "", (over) =>
          change({ on_average: over !== "" }),
        ),
      ),
    (hasGrid || target.only.length > 0) && pairs("Only where", target.only, variations, draw),
    el(
      "details",
      { open: isChanged },
      el("summary", {}, "What if"),
      pairs("With these changes", target.set, values, draw),
      chip("Bound its difference from another what-if", target.minus !== null, (is) =>
        change({ minus: is ? [] : null }),
      ),
      target.minus && pairs("Less the same with", target.minus, values, draw),
    ),
    box("name", "Name", "In your own words, if you like"),
  ];
}

/**
 * Rows of a control and a value for it, which are edited in place.
 * @param {string} legend
 * @param {PathValue[]} list
 * @param {Settable[]} settables
 * @param {() => void} draw
 */
function pairs(legend, list, settables, draw) {
  const choices = settables.map(({ path, label, group = null }) => ({ value: path, label, group }));
  const find = (/** @type {string} */ path) => settables.find((it) => it.path === path);
  /** @type {(start: number, count: number, ...paths: string[]) => void} */
  const splice = (start, count, ...paths) => {
    list.splice(start, count, ...paths.map((path) => ({ path, value: find(path)?.first ?? "" })));
    draw();
  };
  /** @type {(pair: PathValue, index: number) => HTMLElement} */
  const row = (pair, index) => {
    const { values = null, labels = [] } = find(pair.path) ?? {};
    const options = values?.map((value, place) => ({ value, label: labels[place] ?? value }));
    const control = select(choices, pair.path, (path) => splice(index, 1, path));
    const value = options ? select(options, pair.value, () => {}) : textBox(pair.value, {});
    value.addEventListener("input", () => (pair.value = value.value));
    [control.ariaLabel, value.ariaLabel] = [
      `${legend} ${index + 1}`,
      `${legend} ${index + 1}: value`,
    ];
    const remove = button(
      "×",
      { class: "remove", "aria-label": `Remove: ${control.ariaLabel}` },
      () => splice(index, 1),
    );
    return el("div", { class: "row" }, control, value, remove);
  };
  const unused =
    settables.find(({ path }) => list.every((pair) => pair.path !== path)) ?? settables[0];
  const add =
    unused &&
    button("Add", { class: "add", "aria-label": `Add to ${legend}` }, () =>
      splice(list.length, 0, unused.path),
    );
  const rows = el("div", { class: "rows" }, ...list.map(row));
  return el(
    "fieldset",
    { class: "list", "data-path": legend },
    el("legend", {}, legend),
    rows,
    add,
  );
}
