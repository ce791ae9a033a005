// The whole form, laid out from the engine's description of a scenario's keys.

/** @import { ConditionTerm, Field, Starter, Typed, Values } from "./types.js" */

import { conditions, fact } from "./conditions.js";
import { chip, controls, textBox } from "./controls.js";
import { button, byId, el, fill } from "./dom.js";
import { edit } from "./edits.js";
import { isAmong, removeButton, renameOnChange } from "./names.js";
import { complain } from "./notices.js";
import { keepingPlace, part, partAt } from "./parts.js";
import { changed, state } from "./state.js";
import { markUnsure } from "./unknowns.js";

/**
 * A table of the draft. It joins the draft once something in it changes.
 * @typedef {object} Table
 * @property {Values} values
 * @property {string[]} path
 * @property {ConditionTerm[]} terms What the scenario's conditions can name.
 * @property {(typedIn?: Element) => void} changed
 */

/** The controls of an army: its general first, and what the user adds to last. */
const ARMY_ORDER = ["table", "text", "choice", "flag", "count", "list", "entries"];
/** An entry of no more keys than this shows them all. */
const FEW_KEYS = 2;
const CONTROLS = { ...controls, conditions, fact };

/** @type {(value: unknown) => value is Values} */
export const isTable = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: unknown) => boolean} */
const isGiven = (value) =>
  typeof value === "object" ? Object.values(value ?? {}).some(isGiven) : Boolean(value);

/**
 * The table that `found` stands for, which `put` stores.
 * @param {Field} field
 * @param {Typed | undefined} found
 * @param {Pick<Table, "path" | "terms">} where
 * @param {(values: Values, typedIn?: Element) => void} put
 * @returns {Table}
 */
function tableOf({ shorthand }, found, where, put) {
  const values = isTable(found) ? found : shorthand && found ? { [shorthand]: found } : {};
  return { values, ...where, changed: (typedIn) => put(values, typedIn) };
}

/** @type {(table: Table, ...steps: string[]) => Pick<Table, "path" | "terms">} */
const below = ({ path, terms }, ...steps) => ({ path: [...path, ...steps], terms });

/** @type {(field: Field, table: Table) => Table} */
export const inner = (field, table) =>
  tableOf(field, table.values[field.name], below(table, field.name), (values, typedIn) => {
    table.values[field.name] = values;
    table.changed(typedIn);
  });

/**
 * Some keys of a table, with those that are seldom wanted folded away after the rest.
 * @type {(fields: Field[], table: Table) => HTMLElement}
 */
export function panel(fields, table) {
  const titles = new Set(fields.flatMap((field) => field.fold ?? []));
  const folds = [...titles].map((title) => {
    const folded = fields.filter((field) => field.fold === title);
    const isOpen = folded.some((field) => isGiven(table.values[field.name]));
    return fold(
      title,
      isOpen,
      panel(
        folded.map((field) => ({ ...field, fold: null })),
        table,
      ),
    );
  });
  const shown = fields.filter((field) => !field.fold).map((field) => build(field, table));
  return el("div", { class: "controls" }, ...shown, ...folds);
}

/** @type {(title: string, open: boolean, ...body: (HTMLElement | false)[]) => HTMLElement} */
export const fold = (title, open, ...body) =>
  el("details", { open }, el("summary", {}, title), ...body);

/** @param {Field} field */
const hint = ({ help, role, wide }) =>
  help !== "" && el("p", { class: role === "reading" || wide ? "hint always" : "hint" }, help);

/** @type {(field: Field, table: Table) => HTMLElement} */
function build(field, table) {
  const path = [...table.path, field.name];
  if (field.is_declared) return declaredRow(field, table);
  if (field.control === "table") return part(section(field, inner(field, table)), field, path);
  if (field.control === "entries") return part(entries(field, table), field, path);
  // A file may name the things that the form would only count.
  const isNamed = field.control === "count" && Array.isArray(table.values[field.name]);
  const kind = isNamed ? "list" : field.control;
  const control = CONTROLS[kind](
    { ...field, control: kind },
    {
      ...below(table, field.name),
      get: () => table.values[field.name],
      set(typed, typedIn) {
        table.values[field.name] = typed;
        table.changed(typedIn);
      },
    },
  );
  control.classList.add(field.role);
  control.classList.toggle("wide", field.wide);
  control.append(hint(field) || "");
  return part(control, field, path);
}

/**
 * Where no key has a default, they are exceptions to some other table, and few will be used.
 * @type {(field: Field) => boolean}
 */
const isOverride = (field) => field.default === null && field.fields.every(isOverride);

/** @type {(field: Field, table: Table) => HTMLElement} */
function section(field, table) {
  const { fields, label, starters } = field;
  const rank = (/** @type {Field} */ key) =>
    key.required || key.name === "perception" ? 0 : key.role === "caption" ? 2 : 1;
  const body =
    isOverride(field) || field.shorthand
      ? brief(field, table)
      : [
          panel(
            fields.toSorted((a, b) => rank(a) - rank(b)),
            table,
          ),
        ];
  /** @type {(name: string, values: Values) => void} */
  const declare = (name, values) => {
    table.values[name] = values;
    table.changed();
  };
  const remove = () => edit({ kind: "remove", path: table.path }).catch(complain);
  const element = fold(
    label,
    isGiven(table.values),
    hint(field),
    ...body,
    starters.length > 0 && adders(field, table.path, () => Object.keys(table.values), declare),
    field.is_optional && button(`Remove the ${label.toLowerCase()}`, { class: "link" }, remove),
  );
  element.role = "group";
  element.ariaLabel = label;
  return element;
}

/** The path of an entry that was just added, whose name is selected as soon as it is drawn. */
let added = /** @type {string[] | null} */ (null);

/**
 * A button for each kind of thing that can be added.
 * @param {Field} field
 * @param {string[]} path
 * @param {() => string[]} taken
 * @param {(name: string, values: Values) => void} add
 */
function adders({ starters, numbered }, path, taken, add) {
  /** @param {Starter} starter */
  const adder = ({ noun, values }) =>
    button(
      noun,
      { class: "add", "aria-label": `Add ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}` },
      () => {
        const stem = numbered ? "" : `${noun.charAt(0).toUpperCase()}${noun.slice(1)} `;
        let number = 1;
        while (taken().includes(stem + number)) number += 1;
        added = [...path, stem + number];
        add(stem + number, structuredClone(values));
        selectAdded();
      },
    );
  return el("div", { class: "adders" }, ...starters.map(adder));
}

export function selectAdded() {
  const name = added && partAt(added)?.element.querySelector("input");
  name?.focus();
  name?.select();
  if (name) added = null;
}

/**
 * Something that the user has named, which can be renamed or removed.
 * @param {Field} field What it holds.
 * @param {Table} table
 * @param {{label: string, mend?: (name: string | null) => void}} naming `mend` renames or removes
 *   it without the engine, which cannot tell apart two of one name.
 */
function card(field, table, { label, mend }) {
  const name = table.path.at(-1) ?? "";
  const box = textBox(name, { "aria-label": label, class: "entry-name" });
  box.addEventListener("change", () => (mend ? mend(box.value) : renameOnChange(box, table.path)));
  const remove = removeButton(name, () => (mend ? void mend(null) : table.path));
  const row = el("div", { class: "row" }, box, remove);
  const attributes = { class: "entry", role: "group", "aria-label": name };
  return part(el("div", attributes, row, ...brief(field, table)), field, table.path);
}

/** @type {(field: Field, table: Table) => HTMLElement} */
const declaredRow = (field, table) => card(field, inner(field, table), { label: "Name" });

/** @type {(field: Field, table: Table) => HTMLElement} */
function entries(field, table) {
  const [found, entry] = [table.values[field.name], field.entry ?? field];
  const path = [...table.path, field.name];
  const pairs = /** @type {[string, Typed][]} */ (
    Array.isArray(found) ? found.filter((pair) => Array.isArray(pair)) : []
  );
  const names = () => pairs.map(([name]) => String(name));
  /** @param {Element} [typedIn] */
  const store = (typedIn) => {
    table.values[field.name] = pairs;
    table.changed(typedIn);
  };
  /** @type {(pair: [string, Typed], place: number) => HTMLElement} */
  const cardOf = (pair, place) => {
    const name = String(pair[0]);
    const own = tableOf(entry, pair[1], below(table, field.name, name), (values, typedIn) => {
      pair[1] = values;
      store(typedIn);
    });
    /** @param {string | null} newName */
    const mend = (newName) => {
      if (newName === null) pairs.splice(place, 1);
      else pair[0] = newName;
      store();
      draw();
    };
    const isAmbiguous = isAmong(name, names().toSpliced(place, 1));
    const label = `${field.label}: ${field.numbered ? "number" : "name"}`;
    return card(entry, own, isAmbiguous ? { label, mend } : { label });
  };
  const cards = el("div", { class: "rows" }, ...pairs.map(cardOf));
  const draw = () => keepingPlace(() => fill(cards, ...pairs.map(cardOf)));
  const add = adders(field, path, names, (name, values) => {
    pairs.push([name, values]);
    store();
    draw();
  });
  const legend = el("legend", {}, field.label);
  return el("fieldset", { class: "entries" }, legend, hint(field), cards, add);
}

/**
 * The keys that are main, required or given, with any others folded away if there are many.
 * @type {(field: Field, table: Table) => HTMLElement[]}
 */
function brief({ fields, shorthand }, table) {
  const isShown = (/** @type {Field} */ key) =>
    key.required || key.name === shorthand || isGiven(table.values[key.name]);
  const [shown, others] = [fields.filter(isShown), fields.filter((key) => !isShown(key))];
  if (shown.length === 0 || others.length <= FEW_KEYS) return [panel(fields, table)];
  return [panel(shown, table), fold("More", false, panel(others, table))];
}

/** Help cannot wait for a pointer to hover, which a phone has none of. */
export function explainer() {
  const { classList } = document.body;
  const box = chip("Explain the controls", classList.contains("explained"), (checked) => {
    classList.toggle("explained", checked);
    for (const other of document.querySelectorAll(".explainer input")) {
      if (other instanceof HTMLInputElement) other.checked = checked;
    }
  });
  return el("div", { class: "explainer" }, box);
}

/**
 * An army's keys, with its name on the banner.
 * @type {(field: Field, table: Table) => HTMLElement[]}
 */
export function army(field, table) {
  const captions = field.fields.filter((key) => key.role === "caption");
  const rank = (/** @type {Field} */ key) =>
    key.is_optional ? Infinity : ARMY_ORDER.indexOf(key.control);
  const rest = field.fields.filter((key) => !captions.includes(key));
  const names = captions.map((key) => build(key, table));
  const banner = el("header", { class: "banner" }, el("h2", {}, field.label), ...names);
  banner.querySelector("input")?.setAttribute("placeholder", "Give it a name");
  const body = panel(
    rest.toSorted((a, b) => rank(a) - rank(b)),
    table,
  );
  const aids = explainer();
  if (rest.some((key) => key.unsure)) {
    aids.prepend(button("Unsure of something?", { class: "link" }, () => markUnsure(table.path)));
  }
  return [banner, aids, part(body, field, table.path)];
}

/** @type {(field: Field, table: Table, captions: HTMLElement) => HTMLElement[]} */
function rules(field, table, captions) {
  const reset = button("Reset", {}, () => edit({ kind: "reset_rules" }).catch(complain));
  const header = el("header", {}, el("h2", {}, "Rules in force"), reset);
  return [
    header,
    explainer(),
    panel(field.fields, table),
    fold("Title and simulation", false, captions),
  ];
}

/**
 * Draws the form afresh. Its controls then edit the draft's values in place.
 * @param {Field} form
 */
export function drawForm({ fields, terms }) {
  /** @type {Table} */
  const root = { values: state.draft.values, path: [], terms, changed };
  const captions = fields.filter((field) => field.role === "caption");
  keepingPlace(() => {
    fill(byId("shared"));
    for (const field of fields.filter((field) => !captions.includes(field))) {
      if (field.name === "attacker" || field.name === "defender") {
        fill(byId(field.name), ...army(field, inner(field, root)));
      } else if (field.name === "rules") {
        fill(byId("rules"), ...rules(field, inner(field, root), panel(captions, root)));
      } else {
        byId("shared").append(build(field, root));
      }
    }
  });
  selectAdded();
}
