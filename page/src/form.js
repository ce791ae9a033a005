// The whole form, laid out from the server's description of a game's keys.

/** @import { Entry, Field, Values } from "./types.js" */

import { controls, textBox } from "./controls.js";
import { button, byId, el, fill } from "./dom.js";

/**
 * A table of the draft. Its path is looked up when needed, since an entry can be renamed.
 * @typedef {{values: Values, path: () => string[], changed: () => void}} Table
 */

/** @type {WeakMap<Element, () => string[]>} */
const paths = new WeakMap();

const FEW_KEYS = 4;

/** Every control and group of controls, with the path that it edits. */
export function parts() {
  const elements = [...document.querySelectorAll(".part")];
  return elements.map((element) => ({ element, path: paths.get(element)?.() ?? [] }));
}

/** @type {(path: string[], outer: string[]) => boolean} */
export const isWithin = (path, outer) => outer.every((step, depth) => step === path[depth]);

/**
 * @param {HTMLElement} element
 * @param {() => string[]} path
 */
function part(element, path) {
  element.classList.add("part");
  paths.set(element, path);
  return element;
}

/** @type {(value: unknown) => value is Values} */
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: unknown) => boolean} */
const isGiven = (value) =>
  typeof value === "object" ? Object.values(value ?? {}).some(isGiven) : Boolean(value);

/**
 * The table under a key, which joins the draft once something in it changes.
 * @param {Table} table
 * @param {string} name
 * @returns {Table}
 */
function inner(table, name) {
  const found = table.values[name];
  const values = isTable(found) ? found : {};
  const changed = () => {
    table.values[name] = values;
    table.changed();
  };
  return { values, path: () => [...table.path(), name], changed };
}

/** @type {(fields: Field[] | undefined, table: Table) => HTMLElement[]} */
const build = (fields = [], table) => fields.map((field) => buildOne(field, table));

/** @type {(fields: Field[] | undefined, table: Table) => HTMLElement} */
const panel = (fields, table) => el("div", { class: "controls" }, ...build(fields, table));

/** @type {(field: Field, table: Table) => HTMLElement} */
function buildOne(field, table) {
  const path = () => [...table.path(), field.name];
  if (field.control === "table") return part(section(field, inner(table, field.name)), path);
  if (field.control === "entries") return part(entries(field, table), path);
  const control = controls[field.control](field, {
    get: () => table.values[field.name],
    set(typed) {
      table.values[field.name] = typed;
      table.changed();
    },
  });
  control.classList.add(field.role);
  control.classList.toggle("wide", field.wide === true);
  if (field.role === "reading") control.append(el("p", { class: "hint" }, field.help));
  return part(control, path);
}

/** @type {(field: Field, table: Table) => HTMLElement} */
function section(field, table) {
  const { fields = [] } = field;
  const rank = (/** @type {Field} */ key) => (key.required ? 0 : key.role === "caption" ? 2 : 1);
  // Where no key has a default, they are exceptions to some other table, and few will be used.
  const body = fields.every((key) => key.default === null && key.control !== "table")
    ? brief(fields, table)
    : [
        panel(
          fields.toSorted((a, b) => rank(a) - rank(b)),
          table,
        ),
      ];
  const attributes = { role: "group", "aria-label": field.label, open: isGiven(table.values) };
  return el("details", attributes, el("summary", {}, field.label), ...body);
}

/** @type {(field: Field, table: Table) => HTMLElement} */
function entries(field, table) {
  const found = table.values[field.name];
  const pairs = Array.isArray(found) ? found : [];
  /** @type {Entry[]} */
  const all = pairs.flatMap((pair) => (isTable(pair?.[1]) ? [[String(pair[0]), pair[1]]] : []));
  const changed = () => {
    table.values[field.name] = all;
    table.changed();
  };
  /** @param {Entry} entry */
  const card = (entry) => {
    const path = () => [...table.path(), field.name, entry[0]];
    const label = `${field.label}: ${field.numbered ? "number" : "name"}`;
    const element = el("div", { class: "entry", role: "group", "aria-label": entry[0] });
    const name = textBox(entry[0], { "aria-label": label, class: "entry-name" }, (typed) => {
      element.ariaLabel = entry[0] = typed;
      changed();
    });
    const remove = button(
      "×",
      { class: "remove", "aria-label": `Remove from ${field.label}` },
      () => {
        all.splice(all.indexOf(entry), 1);
        element.remove();
        add.focus();
        changed();
      },
    );
    const body = brief(field.entry?.fields ?? [], { values: entry[1], path, changed });
    fill(element, el("div", { class: "row" }, name, remove), ...body);
    return part(element, path);
  };
  const add = button("Add", { class: "add", "aria-label": `Add to ${field.label}` }, () => {
    /** @type {Entry} */
    const entry = [unusedName(field, all), { ...field.fresh }];
    all.push(entry);
    cards.appendChild(card(entry)).querySelector("input")?.select();
    changed();
  });
  const cards = el("div", { class: "rows" }, ...all.map(card));
  const attributes = { class: "control entries" };
  return el("fieldset", attributes, el("legend", { title: field.help }, field.label), cards, add);
}

/**
 * The keys that are required or given, with any others folded away if there are many.
 * @type {(fields: Field[], table: Table) => HTMLElement[]}
 */
function brief(fields, table) {
  if (fields.length <= FEW_KEYS) return [panel(fields, table)];
  const required = fields.filter((field) => field.required);
  const rest = fields.filter((field) => !field.required);
  const given = rest.filter((field) => isGiven(table.values[field.name]));
  const others = rest.filter((field) => !given.includes(field));
  if (others.length === fields.length) return [panel(fields, table)];
  const more = el("details", {}, el("summary", {}, "More"), panel(others, table));
  return [panel([...required, ...given], table), more];
}

/** @type {(field: Field, taken: Entry[]) => string} */
function unusedName(field, taken) {
  for (let number = 1; ; number++) {
    const name = field.numbered ? String(number) : `${field.label.replace(/s$/, "")} ${number}`;
    if (!taken.some((entry) => entry[0] === name)) return name;
  }
}

/**
 * An army's keys, with its name on the banner and any table that it cannot do without first.
 * @type {(field: Field, table: Table) => HTMLElement[]}
 */
function army({ label, fields = [] }, table) {
  const captions = fields.filter((field) => field.role === "caption");
  const tables = fields.filter((field) => field.fields?.some((key) => key.required));
  const rest = fields.filter((field) => !captions.includes(field) && !tables.includes(field));
  const banner = el("header", { class: "banner" }, el("h2", {}, label), ...build(captions, table));
  banner.querySelector("input")?.setAttribute("placeholder", "Give it a name");
  return [banner, part(panel([...tables, ...rest], table), table.path)];
}

/**
 * Draws the form afresh. Its controls then edit `values` in place.
 * @param {Field} form
 * @param {Values} values
 * @param {() => void} changed
 */
export function drawForm({ fields = [] }, values, changed) {
  /** @type {Table} */
  const root = { values, path: () => [], changed };
  const [shared, drawer] = [byId("shared"), byId("rules")];
  const captions = fields.filter((field) => field.role === "caption");
  fill(shared);
  for (const field of fields.filter((field) => !captions.includes(field))) {
    if (field.name === "attacker" || field.name === "defender") {
      fill(byId(field.name), ...army(field, inner(root, field.name)));
    } else if (field.name === "rules") {
      fill(drawer, ...build(field.fields, inner(root, field.name)));
    } else {
      shared.append(buildOne(field, root));
    }
  }
  drawer.append(
    el("details", {}, el("summary", {}, "Title and simulation"), panel(captions, root)),
  );
}
