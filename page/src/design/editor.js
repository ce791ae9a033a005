// The scenario's form, for one file of the book: the edition in force, or the battle in view.

/** @import { Editable } from "../edits.js" */
/** @import { Table } from "../form.js" */
/** @import { Book, DraftEdit, Field, FileForm, Typed, Values } from "../types.js" */

import { errorLine } from "../dialogs.js";
import { byId, el, fill } from "../dom.js";
import { pressEnded, withBlankRows } from "../edits.js";
import { army, explainer, fold, inner, isTable, panel, selectAdded } from "../form.js";
import { markControls } from "../messages.js";
import { unfold } from "../panes.js";
import { keepingPlace, parts } from "../parts.js";
import { bookOf, fileCalled, isSame, update, withFiles } from "./desk.js";
import { ask, snapshot } from "./engine.js";

const [messages, controls] = [el("ul"), el("div", { class: "form" })];
export const editor = el("div", {}, messages, controls);

/**
 * What the controls are of. They edit its `values` in place.
 * @type {(FileForm & {ofEdition: boolean, known: unknown}) | null}
 */
let drawn = null;

/**
 * Brings the form up to date with the book.
 * @type {(ofEdition: boolean, signal: AbortSignal) => Promise<void>}
 */
export async function showForm(ofEdition, signal) {
  if (drawn?.ofEdition !== ofEdition) clear();
  try {
    const form = await ask({ kind: "form", of_edition: ofEdition }, { signal });
    await pressEnded;
    signal.throwIfAborted();
    draw(form, ofEdition, bookOf());
  } catch (error) {
    if (signal.aborted) return;
    clear();
    fill(controls, errorLine(error));
  }
}

function clear() {
  drawn = null;
  fill(messages);
  fill(controls);
}

/** @type {(form: FileForm, ofEdition: boolean, book: Book) => void} */
function draw(form, ofEdition, book) {
  const known = fileCalled(form.file, book.files);
  const basis = (/** @type {FileForm} */ it) => [it.file, it.inspection.form, it.inherited];
  if (!drawn || !isSame(drawn.known, known) || !isSame(basis(drawn), basis(form))) {
    const own = (drawn = { ...form, ofEdition, known });
    const root = {
      values: own.values,
      path: [],
      terms: form.inspection.form.terms,
      changed: (/** @type {Element=} */ box) => store(own, box),
    };
    const { fields } = overlaid(form.inspection.form, form.inherited);
    keepingPlace(() => fill(controls, ...(ofEdition ? rulesForm : battleForm)(fields, root)));
    selectAdded();
  }
  markControls(form.inspection, {
    root: editor,
    list: messages,
    showStatus() {},
    reveal,
    pickerOf: (axis) => byId("design-about").querySelectorAll("select")[axis] ?? editor,
  });
  for (const { element, path } of ofEdition ? parts(editor) : []) {
    const own = path.reduce(step, /** @type {Typed | undefined} */ (form.values));
    element.classList.toggle("changed", element.matches(".control") && Boolean(own));
  }
}

/** @type {(typed: Typed | undefined, name: string) => Typed | undefined} */
const step = (typed, name) => (isTable(typed) ? typed[name] : undefined);

/** @param {HTMLElement} control */
function reveal(control) {
  unfold(control);
  control.scrollIntoView({ block: "center" });
  control.focus({ preventScroll: true });
}

/**
 * Puts what stands in the controls into their file. The first change to the rules makes an edition.
 * @type {(own: NonNullable<typeof drawn>, typedIn?: Element) => void}
 */
function store(own, typedIn) {
  const { file: name, system, values, ofEdition } = own;
  update(({ files }) => {
    const old = fileCalled(name, files);
    // Undo, or another tab, has changed the file, and these controls are about to be replaced.
    if (!isSame(old, own.known)) return {};
    const typed = { system, values: JSON.parse(JSON.stringify(values)) };
    const file = (own.known = { name, text: old?.text ?? `system = "${system}"\n`, typed });
    return { files: withFiles(files, [file]), ...(ofEdition && { edition: name }) };
  }, typedIn);
}

/**
 * A field whose defaults are the values that its file is laid over.
 * @type {(field: Field, inherited: Typed | undefined) => Field}
 */
function overlaid(field, inherited) {
  if (inherited === undefined) return field;
  if (field.control !== "table") {
    if (typeof inherited === "string") return { ...field, default: inherited };
    const names = Array.from(Object.values(inherited), (it) => (Array.isArray(it) ? it[0] : it));
    return names.length > 0
      ? { ...field, label: `${field.label} (it inherits ${names.join(", ")})` }
      : field;
  }
  const values = isTable(inherited) ? inherited : { [field.shorthand ?? ""]: inherited };
  const fields = field.fields.map((key) => overlaid(key, values[key.name]));
  // Only the file that declares a thing can rename or remove it.
  return { ...field, fields, is_declared: false, is_optional: false };
}

/** @type {(fields: Field[], root: Table) => HTMLElement[]} */
function rulesForm(fields, root) {
  const rules = fields.filter(({ name }) => name === "rules");
  return [explainer(), ...rules.map((field) => panel(field.fields, inner(field, root)))];
}

/** @type {(fields: Field[], root: Table) => HTMLElement[]} */
function battleForm(fields, root) {
  const sides = fields.filter(({ name }) => name === "attacker" || name === "defender");
  const captions = fields.filter(({ role }) => role === "caption");
  const shared = fields
    .filter((field) => !sides.includes(field) && !captions.includes(field))
    .map((field) =>
      field.name === "rules" ? { ...field, label: "Rules for this battle alone" } : field,
    );
  const side = (/** @type {Field} */ field) => {
    const attributes = { class: `army ${field.name}`, role: "group", "aria-label": field.label };
    return el("div", attributes, ...army(field, inner(field, root)));
  };
  return [
    ...sides.map(side),
    panel(shared, root),
    fold("Title and simulation", false, panel(captions, root)),
  ];
}

/**
 * Where the form's renames and removals go. The new form comes with the new book, so that nothing
 * is typed into controls that still have the old names.
 * @type {Editable<DraftEdit>}
 */
export const formEdits = {
  id: () => drawn?.file ?? "",
  snapshot,
  async propose(edit) {
    const { file = "", ofEdition = false } = drawn ?? {};
    const edited = await ask({ kind: "edit", edit: { kind: "form", file, edit } });
    const form = await ask({ kind: "form", of_edition: ofEdition }, { book: edited.book });
    const take = () => {
      if (edit.kind === "rename")
        form.values = /** @type {Values} */ (withBlankRows(form.values, drawn?.values));
      draw(form, ofEdition, edited.book);
      update(edited.book);
    };
    return { dropped: edited.dropped, accept: take };
  },
};
