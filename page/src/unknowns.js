// What nobody knows yet: marking a value as unsure, and saying what it is before the dice.

/** @import { Change, Field, Inspection, UnknownValue } from "./types.js" */
/** @import { Part } from "./parts.js" */

import { Refusal, ask } from "./api.js";
import { labelled, menu, textBox } from "./controls.js";
import { errorLine, openDialog } from "./dialogs.js";
import { button, el, fill } from "./dom.js";
import { edit } from "./edits.js";
import { isWithin, partPicker, parts } from "./parts.js";
import { state } from "./state.js";
import { freshSeed } from "./story.js";

/** @typedef {{controls: HTMLElement[], typed: () => string}} Editor */

const YES_OR_NO = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];
const HOW_TO_WRITE = "Write 4 or 6, or 4000-9000; or with weights, 0 = 3, 2 = 1.";

/**
 * Those of the form on show.
 * @type {UnknownValue[]}
 */
let unknowns = [];

/** @param {Inspection} inspection */
export function noteUnknowns(inspection) {
  unknowns = inspection.unknowns;
}

/** @type {(one: string[], other: string[]) => boolean} */
const isSame = (one, other) => one.length === other.length && isWithin(one, other);

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
const withLabel = (label, input) => labelled({ label, control: "text", help: "" }, input);

/**
 * A box for the chance of each value. What they leave of 100% goes to one that is left blank.
 * @type {(field: Field, unknown: UnknownValue | undefined) => Editor}
 */
function chancesEditor(field, unknown) {
  const rows = (field.control === "flag" ? YES_OR_NO : field.options).map(({ value, label }) => {
    const chance = unknown?.values.find((it) => it.value === value)?.per_cent;
    return { value, label, box: textBox(chance ?? "", { inputmode: "decimal" }) };
  });
  const heirs = rows.toSorted(
    (a, b) => +(b.value === field.default) - +(a.value === field.default),
  );
  /** @param {HTMLInputElement} box */
  const numberIn = (box) =>
    Number((box.value || box.placeholder).replace(",", ".").replace("%", ""));
  const total = () => rows.reduce((sum, { box }) => sum + numberIn(box), 0);
  function shareOut() {
    for (const { box } of rows) box.placeholder = "0";
    const [rest, heir] = [100 - total(), heirs.find(({ box }) => !box.value)];
    if (heir && rest > 0) heir.box.placeholder = String(Math.round(rest * 1e6) / 1e6);
  }
  for (const { box } of rows) box.addEventListener("input", shareOut);
  shareOut();
  return {
    controls: rows.map(({ label, box }) => withLabel(`${label}, in %`, box)),
    typed() {
      // Three thirds may each be typed as 33.
      if (!(Math.abs(total() - 100) <= 1) || rows.some(({ box }) => numberIn(box) < 0)) {
        throw new Refusal({ cause: "the chances must be numbers that add up to 100" });
      }
      const [first, ...others] = rows.filter(({ box }) => numberIn(box) > 0);
      if (first && others.length === 0) return first.value;
      return rows.map(({ value, box }) => `${JSON.stringify(value)} = ${numberIn(box)}`).join(", ");
    },
  };
}

/** @type {(part: Part, unknown: UnknownValue | undefined) => Editor} */
function numbersEditor({ element }, unknown) {
  const own = /** @type {HTMLInputElement | null} */ (element.querySelector("input, select"));
  const box = textBox(unknown?.typed ?? own?.value ?? "", { autocapitalize: "none" });
  const help = el("p", { class: "footnote" }, HOW_TO_WRITE);
  return { controls: [withLabel("It may be", box), help], typed: () => box.value };
}

/**
 * Opens a dialog whose form makes some changes, or says why it cannot.
 * @param {string} title
 * @param {HTMLElement[]} content
 * @param {(submitter: HTMLElement | null) => Change[]} changes
 * @returns {Promise<boolean>} Whether they were made.
 */
function openForm(title, content, changes) {
  const notice = el("div");
  const form = el("form", { class: "unknowns" }, ...content, notice);
  const dialog = openDialog(title, form);
  dialog.classList.add("small");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      if (await edit({ kind: "unsure", values: changes(event.submitter) })) dialog.close("made");
    } catch (error) {
      fill(notice, errorLine(error));
    }
  });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "made"));
  });
}

/**
 * Asks which of a side's values is unsure, and what it may be.
 * @param {string[]} path Of the side, or of the value.
 */
export function markUnsure(path) {
  const candidates = parts().filter(
    (part) => part.field.unsure && !part.element.hidden && part.path[0] === path[0],
  );
  const { select, chosen } = partPicker(candidates, path.join("."));
  const place = el("div", { class: "controls" });
  const forget = el("button", {}, "No longer unsure");
  let typed = () => "";
  function draw() {
    const part = chosen();
    if (!part) return;
    const unknown = unknowns.find((it) => isSame(it.path, part.path));
    const isListed = part.field.unsure === "by_chances";
    const editor = isListed ? chancesEditor(part.field, unknown) : numbersEditor(part, unknown);
    [typed, forget.hidden] = [editor.typed, !unknown || unknown.is_in_place];
    fill(place, ...editor.controls);
  }
  select.addEventListener("change", draw);
  draw();
  const actions = el("div", { class: "actions" }, el("button", { class: "primary" }, "OK"), forget);
  openForm("What is unsure?", [withLabel("Unsure of", select), place, actions], (submitter) => [
    { path: chosen()?.path ?? [], value: submitter === forget ? null : typed() },
  ]);
}

/**
 * Asks what each unknown really is, since real dice need real armies.
 * @param {string[]} [only] The path of the one to ask about, if it is not for play.
 * @returns {Promise<boolean>} Whether they are now known.
 */
export async function makeKnown(only) {
  const asked = only
    ? unknowns.filter(({ path }) => isSame(path, only))
    : (await ask("inspect", { draft: state.draft })).unknowns;
  // A button that was tapped twice while it waited opens one dialog.
  if (document.querySelector("dialog[open]")) return false;
  if (asked.length === 0) return true;
  const inputs = asked.map(({ values, summary }) =>
    values.length > 0
      ? menu({ options: values, default: null }, "", () => {})
      : textBox("", { inputmode: "numeric", placeholder: summary }),
  );
  for (const input of inputs) input.required = true;
  const draw = button("Draw the rest by chance", {}, async () => {
    try {
      const { drawn } = await ask("roll", { draft: state.draft, seed: freshSeed() });
      inputs.forEach((input, index) => (input.value ||= drawn[index] ?? ""));
    } catch (error) {
      draw.parentElement?.after(errorLine(error));
    }
  });
  const content = [
    el("p", {}, !only && "Real dice need real armies. ", "Undo makes it all unsure again."),
    ...inputs.map((input, index) => withLabel(asked[index]?.label ?? "", input)),
    el(
      "div",
      { class: "actions" },
      el("button", { class: "primary" }, only ? "OK" : "Play"),
      !only && draw,
    ),
  ];
  return openForm("What is it really?", content, () =>
    asked.map(({ path }, index) => ({ path, value: inputs[index]?.value ?? "" })),
  );
}
