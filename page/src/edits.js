// The changes that reach beyond one control, which the engine makes: renaming, removing, swapping.

/** @import { DraftEdit } from "./types.js" */

import { ask } from "./api.js";
import { confirmDropping } from "./dialogs.js";
import { replace, state } from "./state.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** A name is changed as its box is left, often by a press on a button that needs the new one. */
export const editsDone = () => queue;

/**
 * Makes an edit, asking first if anything else would go with it.
 * @param {DraftEdit} edit
 * @returns {Promise<boolean>} Whether it was made. It rejects if the engine refuses.
 */
export function edit(edit) {
  const made = queue.then(() => make(edit));
  queue = made.catch(() => {});
  return made;
}

/** @param {DraftEdit} edit */
async function make(edit) {
  let asked, answer;
  do {
    asked = JSON.stringify(state.draft);
    answer = await ask("edit", { draft: state.draft, edit });
    await pressEnded;
  } while (asked !== JSON.stringify(state.draft));
  if (answer.dropped.length > 0 && !(await confirmDropping(answer.dropped))) return false;
  if (edit.kind !== "tidy" || answer.dropped.length > 0) replace({ draft: answer.draft });
  return true;
}

/**
 * A button that is drawn afresh between press and release gets no click.
 * @type {Promise<void>}
 */
export let pressEnded = Promise.resolve();
let release = () => {};
addEventListener("mousedown", () => {
  release();
  pressEnded = new Promise((resolve) => {
    release = resolve;
    // A list that drops down swallows the release.
    setTimeout(resolve, 500);
  });
});
addEventListener("mouseup", () => setTimeout(release));
