// What each analysis is asked, and the few controls that say so.

/** @import { Child } from "../dom.js" */
/** @import { BattleLists, Contents, ControlRange, Knob } from "../types.js" */
/** @import { Asked } from "./inquiry.js" */

import { chip } from "../controls.js";
import { button, el } from "../dom.js";
import { complain, tell } from "../notices.js";
import { PINNED, bookOf, desk, fileCalled, update, withFiles } from "./desk.js";
import { editBook } from "./engine.js";
import { addTarget } from "./target.js";
import { aside, knobChoices, labelled, rangeOf, select } from "./widgets.js";

/**
 * `lists` is `null` while the battle in view has a fault.
 * @typedef {{contents: Contents, lists: BattleLists | null}} Context
 * @typedef {object} Tool
 * @property {(context: Context) => Child[]} controls
 * @property {(context: Context) => Asked | null} asked `null` if there is nothing to ask yet.
 */

export const AS_WRITTEN = "Rules as written";

/** @param {Contents} contents */
export const editionChoices = ({ files }) => [
  { value: "", label: AS_WRITTEN },
  ...files
    .filter((it) => !it.is_battle && it.game)
    .map(({ file, title }) => ({ value: file, label: title })),
];

/** The book, with nothing of which battle is in view. */
export const wholeBook = () => ({ ...bookOf(), battle: "", places: [] });

/** @param {BattleLists | null} lists */
export function variationPickers(lists) {
  const pickers = (lists?.axes ?? []).map(({ label, values }, axis) => {
    const choose = (/** @type {string} */ place) =>
      update({ battle: lists?.file ?? "", places: lists?.places.with(axis, Number(place)) ?? [] });
    const options = values.map((label, place) => ({ value: `${place}`, label }));
    return labelled(label, select(options, `${lists?.places[axis]}`, choose));
  });
  return (
    pickers.length > 0 &&
    el("div", { class: "options", role: "group", "aria-label": "Variation" }, ...pickers)
  );
}

/** @param {Contents} contents */
function baselines(contents) {
  const all = [
    ...editionChoices(contents),
    ...(desk.pinned ? [{ value: PINNED, label: "Pinned odds" }] : []),
  ];
  return {
    all,
    chosen: all.find(({ value }) => value === desk.baseline) ?? { value: "", label: AS_WRITTEN },
  };
}

/** @type {Tool} */
export const compare = {
  controls({ contents, lists }) {
    const { all, chosen } = baselines(contents);
    const pin = () =>
      update(({ files, edition }) => ({ pinned: { files, edition }, baseline: PINNED }));
    const scopes = [
      { value: "", label: "This battle" },
      { value: "all", label: "The whole book" },
    ];
    return [
      el(
        "div",
        { class: "options" },
        labelled(
          "Show",
          select(scopes, desk.comparesAll ? "all" : "", (it) => update({ comparesAll: it !== "" })),
        ),
        labelled(
          "Baseline",
          select(all, chosen.value, (baseline) => update({ baseline })),
        ),
        button("Pin today’s odds", {}, pin),
      ),
      !desk.comparesAll && variationPickers(lists),
      chosen.value === contents.edition &&
        aside(
          "Change a rule, and its effect shows beside each figure. To see the effect of a change to the armies, pin today’s odds first.",
        ),
    ];
  },
  asked({ contents }) {
    const { value, label } = baselines(contents).chosen;
    const book = desk.comparesAll ? wholeBook() : bookOf();
    // A battle that was added since the pin is compared under the pinned rules.
    const pinned = desk.pinned && {
      files: withFiles(desk.files, desk.pinned.files),
      edition: fileCalled(desk.pinned.edition, desk.pinned.files)?.name ?? "",
    };
    const baseline = { ...book, ...(value === PINNED ? pinned : { edition: value }) };
    return { book, question: { kind: "compare", baseline, label, whole_book: desk.comparesAll } };
  },
};

/**
 * What was chosen, as far as this battle has it, or else something to start from.
 * @param {BattleLists} lists
 */
function swept({ controls, metrics, filters }) {
  const knobAt = (/** @type {string} */ path) => controls.find(({ range }) => range.path === path);
  const first =
    knobAt(filters[0]?.path ?? "") ?? controls.find(({ range }) => range.words === null);
  const along = desk.along.filter(({ path }) => knobAt(path));
  const chances = metrics.filter(({ is_number }) => !is_number);
  const metric = (chances.find(({ name }) => name === desk.metric) ?? chances[0])?.name ?? "";
  return { along: along.length > 0 || !first ? along : [first.range], metric, chances, knobAt };
}

/** @type {Tool} */
export const sweep = {
  controls({ lists }) {
    if (!lists) return [];
    const { along, metric, chances, knobAt } = swept(lists);
    /** @type {(index: number, range?: ControlRange, typedIn?: Element) => void} */
    const set = (index, range, typedIn) =>
      update({ along: swept(lists).along.toSpliced(index, 1, ...(range ? [range] : [])) }, typedIn);
    /** @type {(label: string, index: number) => HTMLElement} */
    const control = (label, index) => {
      const range = along[index];
      const others = lists.controls.filter((it) => it.range.path !== along[1 - index]?.path);
      const choices = [
        ...(index > 0 ? [{ value: "", label: "Nothing else" }] : []),
        ...knobChoices(others),
      ];
      const picker = select(choices, range?.path ?? "", (path) => set(index, knobAt(path)?.range));
      const knob = /** @type {Knob} */ (range && knobAt(range.path));
      const values = range && rangeOf(knob, range, (range, typedIn) => set(index, range, typedIn));
      return el("div", { class: "options", "data-path": label }, labelled(label, picker), values);
    };
    const metrics = chances.map(({ name, label, group }) => ({ value: name, label, group }));
    const keep = async () => {
      const isKept = await editBook({ kind: "grid", along: swept(lists).along });
      if (isKept) tell(`These are now variations of ${lists.title}, for its targets and reviews.`);
    };
    return [
      el(
        "div",
        { class: "options" },
        labelled(
          "The chance that",
          select(metrics, metric, (metric) => update({ metric })),
        ),
        button("Keep as variations", {}, () => keep().catch(complain)),
      ),
      control("As this varies", 0),
      control("And this", 1),
      aside("Tap a point to go to that battle."),
    ];
  },
  asked({ lists }) {
    // Without lists, the answer is the battle's fault.
    const { along, metric } = lists ? swept(lists) : desk;
    return { book: bookOf(), question: { kind: "sweep", along, metric } };
  },
};

/** @type {Tool} */
export const targets = {
  controls: () => [
    el(
      "div",
      { class: "options" },
      aside(
        "A target says what a good game looks like. Add one here, or with “Keep…” beside any figure.",
      ),
      button("Add a target", { class: "primary" }, () => addTarget().catch(complain)),
    ),
  ],
  asked: () => ({ book: wholeBook(), question: { kind: "targets" } }),
};

/** @type {Tool} */
export const review = {
  controls: ({ lists }) => [
    el(
      "div",
      { class: "options" },
      aside(
        "Faults in the rules, as this battle shows them. A remedy has been tried, but may cause another fault.",
      ),
      Boolean(lists?.axes.length) &&
        chip("Look at every variation", desk.reviewsAll, (reviewsAll) => update({ reviewsAll })),
    ),
  ],
  asked: () => ({
    book: { ...bookOf(), places: [] },
    question: { kind: "review", thorough: desk.reviewsAll },
  }),
};

/** @type {Tool} */
export const orders = {
  controls: ({ lists }) => [
    aside(
      "What each side should choose, if both choose in secret. A side’s choices are this battle’s variations of its own army.",
    ),
    lists?.axes.length === 0 &&
      el(
        "p",
        {},
        "This battle has no choices. In Sweep, vary something of each army and keep that as variations. Or add the example “Secret orders” to the book.",
      ),
  ],
  asked: ({ lists }) =>
    lists?.axes.length === 0
      ? null
      : { book: { ...bookOf(), places: [] }, question: { kind: "orders" } },
};
