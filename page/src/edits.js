// The changes that reach beyond one control, which the engine makes: renaming, removing, swapping.

/** @import { BookEdit, DraftEdit, Typed, Values } from "./types.js" */

import { ask } from "./api.js";
import { confirmDropping } from "./dialogs.js";
import { followRename, renamed } from "./parts.js";
import { battle, replace, state } from "./state.js";

/**
 * What edits are made in: the battle on the table, or a designer's book.
 * @template Edit
 * @typedef {object} Editable
 * @property {() => string} id An edit that was meant for another is not made.
 * @property {() => string} snapshot If it changes meanwhile, an edit is worked out again.
 * @property {(edit: Edit) => Promise<{dropped: string[], accept: () => void}>} propose
 */

/** @type {Editable<DraftEdit>} */
const onTheTable = {
  id: () => battle().id,
  snapshot: () => JSON.stringify(state.draft),
  async propose(edit) {
    const { draft, dropped } = await ask("edit", { draft: state.draft, edit });
    const accept = () => {
      if (edit.kind === "rename") {
        draft.values = /** @type {Values} */ (withBlankRows(draft.values, state.draft.values));
      }
      if (edit.kind !== "tidy" || dropped.length > 0) replace({ draft });
    };
    return { dropped, accept };
  },
};

let inForm = onTheTable;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Set<DraftEdit | BookEdit>} */
const waiting = new Set();

/** A name is changed as its box is left, often by a press on a button that needs the new one. */
export const editsDone = () => queue;

/** @param {Editable<DraftEdit> | null} other What the form on show is of, if not the table's battle. */
export function editInstead(other) {
  inForm = other ?? onTheTable;
}

/** @param {DraftEdit} edit Of whatever the form on show is of. */
export const edit = (edit) => editIn(inForm, edit);

/**
 * Makes an edit, asking first if anything else would go with it.
 * @template {DraftEdit | BookEdit} Edit
 * @param {Editable<Edit>} subject
 * @param {Edit} edit
 * @returns {Promise<boolean>} Whether it was made. It rejects if the engine refuses.
 */
export function editIn(subject, edit) {
  const id = subject.id();
  waiting.add(edit);
  const made = queue.then(() => make(subject, edit, id)).finally(() => waiting.delete(edit));
  queue = made.catch(() => {});
  return made;
}

/** @type {<Edit extends DraftEdit | BookEdit>(subject: Editable<Edit>, edit: Edit, id: string) => Promise<boolean>} */
async function make(subject, edit, id) {
  let asked, answer;
  do {
    if (subject.id() !== id) return false;
    asked = subject.snapshot();
    answer = await subject.propose(edit);
    await pressEnded;
  } while (asked !== subject.snapshot());
  if (answer.dropped.length > 0 && !(await confirmDropping(answer.dropped))) return false;
  // Another tab may have changed it while the question was open.
  if (asked !== subject.snapshot()) return make(subject, edit, id);
  if (edit.kind === "rename") {
    // The user has gone on meanwhile, with controls that still have the old name.
    const [path, name] = [edit.path, edit.name.trim()];
    for (const later of waiting) if ("path" in later) later.path = renamed(later.path, path, name);
    followRename(path, name);
  }
  answer.accept();
  return true;
}

/** @param {KeyboardEvent} event */
export const isUndoKey = ({ ctrlKey, metaKey, key }) =>
  (ctrlKey || metaKey) &&
  key.toLowerCase() === "z" &&
  // A box of text has the browser's own undo.
  !document.querySelector("dialog[open], input:not([type]):focus");

/**
 * Puts back the rows of lists that were added but not yet typed in, which the engine leaves out.
 * @type {(edited: Typed | undefined, before: Typed | undefined) => Typed | undefined}
 */
export function withBlankRows(edited, before) {
  if (typeof before !== "object" || typeof edited === "string") return edited;
  if (!Array.isArray(before)) {
    const table = { .../** @type {Values | undefined} */ (edited) };
    for (const [name, value] of Object.entries(before)) {
      const kept = withBlankRows(table[name], value);
      if (kept !== undefined) table[name] = kept;
    }
    return Object.keys(table).length > 0 ? table : edited;
  }
  const items = Array.isArray(edited) ? [...edited] : [];
  if (before.some((item) => typeof item !== "string")) {
    return edited && items.map((item, index) => withBlankRows(item, before[index]) ?? item);
  }
  const isBlank = (/** @type {Typed} */ item) => String(item).trim() === "";
  if (!before.some(isBlank)) return edited;
  return before.map((item) => (isBlank(item) ? item : (items.shift() ?? item)));
}

/**
 * A button that is drawn afresh between press and release gets no click, and a list that has
 * dropped down closes.
 * @type {Promise<void>}
 */
export let pressEnded = Promise.resolve();
let release = () => {};
/** In case the release is never heard of. */
const [LONGEST_PRESS_MS, LONGEST_CHOICE_MS] = [1000, 5000];

addEventListener("mousedown", ({ target }) => {
  release();
  pressEnded = new Promise((resolve) => {
    const isList = target instanceof HTMLSelectElement;
    release = resolve;
    setTimeout(resolve, isList ? LONGEST_CHOICE_MS : LONGEST_PRESS_MS);
    for (const end of isList ? ["change", "blur", "keyup"] : ["mouseup"]) {
      (isList ? target : window).addEventListener(end, () => setTimeout(resolve), { once: true });
    }
  });
});
