// A rule's conditions, each built from lists. What is stored is the text that a file would hold.

/** @import { Control } from "./controls.js" */
/** @import { ConditionTerm } from "./types.js" */

import { asTexts, grouped, labelled, menu, textBox } from "./controls.js";
import { button, el, fill } from "./dom.js";
import { removeButton } from "./names.js";

/** @typedef {{fact: string, sign: string, number: string, other: string}} Condition */

const SIGNS = Object.entries({
  "": "is not 0",
  "<": "is below",
  "<=": "is at most",
  "=": "is exactly",
  ">=": "is at least",
  ">": "is above",
}).map(([value, label]) => ({ value, label, group: null }));

const A_NUMBER = { value: "", label: "A number", group: null };
const COMPARISON = /^(?<fact>[^<=>"]+?)\s*(?<sign>[<>]=?|=)\s*(?<right>[^<=>]*)$/;
const RIGHT = /^(?:(?<number>[-+.\d][^*]*?)\s*(?:\*\s*|$))?(?<other>.*)$/;

/**
 * A text that is no plain comparison is taken whole, and shown as it stands.
 * @type {(text: string) => Condition}
 */
function read(text) {
  const { fact = text, sign = "", right = "" } = COMPARISON.exec(text.trim())?.groups ?? {};
  const { number = "", other = "" } = RIGHT.exec(right)?.groups ?? {};
  return { fact, sign, number, other };
}

/** @type {(condition: Condition) => string} */
function written({ fact, sign, number, other }) {
  const right = [number.trim(), other].filter(Boolean).join(" * ");
  return sign ? `${fact} ${sign} ${right}` : fact;
}

/** @type {(term: ConditionTerm | undefined) => string} */
const fresh = (term) => `${term?.value ?? ""} ${term?.start ?? ""}`.trim();

/**
 * @param {string} text
 * @param {ConditionTerm[]} terms
 * @param {string} label
 * @param {(text: string, typedIn?: Element) => void} store
 */
function builder(text, terms, label, store) {
  const element = el("div", { class: "condition", role: "group", "aria-label": label });
  const called = (/** @type {string} */ name) =>
    terms.find(({ value }) => value.toLowerCase() === name.toLowerCase());
  let now = read(text);

  /** @type {(name: string, options: Parameters<typeof menu>[0]["options"], chosen: string, change: (chosen: string) => Condition) => HTMLElement} */
  function list(name, options, chosen, change) {
    const select = menu({ options, default: "" }, called(chosen)?.value ?? chosen, (value) => {
      now = change(value);
      store(written(now));
      draw();
      /** @type {HTMLElement | null} */ (element.querySelector(`[aria-label="${name}"]`))?.focus();
    });
    select.ariaLabel = name;
    return select;
  }

  function comparison() {
    const [term, other] = [called(now.fact), called(now.other)];
    if (!now.sign && (!term || term.kind === "yes_or_no")) return [];
    const sign = list("Comparison", SIGNS, now.sign, (sign) => ({
      ...(now.sign ? now : read(fresh(term))),
      sign,
    }));
    if (!now.sign) return [sign];
    const alike = terms.filter((it) => it.kind === term?.kind && it !== term);
    const against = list("Compared with", [A_NUMBER, ...alike], now.other, (other) => ({
      ...now,
      other,
      number: other ? "" : read(fresh(term)).number || "1",
    }));
    const [name, placeholder] = now.other ? ["Times", "1"] : ["Number", null];
    const box = textBox(now.number, { "aria-label": name, placeholder });
    box.addEventListener("input", () => store(written((now = { ...now, number: box.value })), box));
    against.classList.toggle("whole-line", Boolean(now.other) && !other?.is_fixed);
    if (other?.is_fixed) return [sign, against];
    return now.other ? [sign, box, el("span", {}, "×"), against] : [sign, box, against];
  }

  function draw() {
    const facts = terms.filter((term) => !term.is_fixed);
    const fact = list("Fact", facts, now.fact, (name) => read(fresh(called(name))));
    fill(element, fact, ...comparison());
  }

  draw();
  return element;
}

/** @type {Control} */
export function conditions(field, slot) {
  const [items, rows] = [asTexts(slot.get()), el("div", { class: "rows" })];
  /** @type {(text: string, index: number) => HTMLElement} */
  const row = (text, index) => {
    const label = `${field.label} ${index + 1}`;
    const condition = builder(text, slot.terms, label, (typed, typedIn) => {
      items[index] = typed;
      slot.set(items, typedIn);
    });
    const remove = removeButton(label, () => void change(() => items.splice(index, 1)));
    return el("div", { class: "row" }, condition, remove);
  };
  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    slot.set(items);
    fill(rows, ...items.map(row));
  }
  const add = button("Add", { class: "add", "aria-label": `Add to ${field.label}` }, () => {
    change(() => items.push(fresh(slot.terms[0])));
    rows.lastElementChild?.querySelector("select")?.focus();
  });
  fill(rows, ...items.map(row));
  return grouped({ ...field, control: "list" }, rows, add);
}

/**
 * One fact that can be counted.
 * @type {Control}
 */
export function fact(field, slot) {
  const options = slot.terms.filter((it) => !it.is_fixed && !["troops", "share"].includes(it.kind));
  const select = menu({ options, default: null }, String(slot.get() ?? ""), slot.set);
  return labelled(field, select);
}
