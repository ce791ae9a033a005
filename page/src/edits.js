// The changes that reach beyond one control, which the engine makes: renaming, removing, swapping.

/** @import { DraftEdit, Typed, Values } from "./types.js" */

import { ask } from "./api.js";
import { confirmDropping } from "./dialogs.js";
import { followRename, renamed } from "./parts.js";
import { battle, replace, state } from "./state.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Set<DraftEdit>} */
const waiting = new Set();

/** A name is changed as its box is left, often by a press on a button that needs the new one. */
export const editsDone = () => queue;

/**
 * Makes an edit, asking first if anything else would go with it.
 * @param {DraftEdit} edit
 * @returns {Promise<boolean>} Whether it was made. It rejects if the engine refuses.
 */
export function edit(edit) {
  const { id } = battle();
  waiting.add(edit);
  const made = queue.then(() => make(edit, id)).finally(() => waiting.delete(edit));
  queue = made.catch(() => {});
  return made;
}

/** @type {(edit: DraftEdit, battleId: string) => Promise<boolean>} */
async function make(edit, battleId) {
  let asked, answer;
  do {
    if (battle().id !== battleId) return false;
    asked = JSON.stringify(state.draft);
    answer = await ask("edit", { draft: state.draft, edit });
    await pressEnded;
  } while (asked !== JSON.stringify(state.draft));
  const { draft, dropped } = answer;
  if (dropped.length > 0 && !(await confirmDropping(dropped))) return false;
  // Another tab may have changed the battle while the question was open.
  if (asked !== JSON.stringify(state.draft)) return make(edit, battleId);
  if (edit.kind === "rename") {
    // The user has gone on meanwhile, with controls that still have the old name.
    const [path, name] = [edit.path, edit.name.trim()];
    for (const later of waiting) if ("path" in later) later.path = renamed(later.path, path, name);
    followRename(path, name);
    draft.values = /** @type {Values} */ (withBlankRows(draft.values, state.draft.values));
  }
  if (edit.kind !== "tidy" || dropped.length > 0) replace({ draft });
  return true;
}

/**
 * Puts back the rows of lists that were added but not yet typed in, which the engine leaves out.
 * @type {(edited: Typed | undefined, before: Typed | undefined) => Typed | undefined}
 */
function withBlankRows(edited, before) {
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
