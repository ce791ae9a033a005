// From a battle that is over, played or rolled, to the next one.

/** @import { Draft } from "./types.js" */

import { ask } from "./api.js";
import { confirmDropping } from "./dialogs.js";
import { button, el } from "./dom.js";
import { visit } from "./navigation.js";
import { announce, dismiss } from "./notices.js";
import { state } from "./state.js";

/** @param {Draft} draft Whether the page's has been edited since this copy was made. */
export const isOutdated = (draft) => JSON.stringify(draft) !== JSON.stringify(state.draft);

/** @param {string[]} casualties */
export const casualtyList = (casualties) =>
  casualties.length > 0 &&
  el("ul", { class: "bullets casualties" }, ...casualties.map((it) => el("li", {}, it)));

/**
 * Puts the survivors on the page, with any edits that were made while the battle was played.
 * @param {{draft: Draft, entries: string[], seed?: string}} battle A roll's seed drew its unknowns.
 * @param {HTMLDialogElement} dialog
 */
export async function carryOn({ draft, entries, seed }, dialog) {
  const edited = isOutdated(draft) ? state.draft : null;
  const carried = await ask("survivors", { draft, entries, seed: seed ?? null, edited });
  if (!dialog.open) return;
  if (carried.dropped.length > 0 && !(await confirmDropping(carried.dropped))) return;
  dialog.close();
  visit(carried.draft);
  announce(["These are the survivors.", ...carried.notes].join(" "), button("OK", {}, dismiss));
}
