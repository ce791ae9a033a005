// Going between the GM's view and the Design view. Each is an entry in the browser's history.

/** @import { Draft, Start } from "../types.js" */

import { addEntry, entry, noteInEntry } from "../address.js";
import { byId } from "../dom.js";
import { visit } from "../navigation.js";
import { complain, dismiss } from "../notices.js";
import { bookOf } from "./desk.js";
import { ask } from "./engine.js";
import { add, read } from "./files.js";
import { turnTo } from "./tabs.js";
import { prepare, setShown } from "./view.js";

/** @type {Start} */
let start;
/** @type {Promise<void> | undefined} */
let prepared;
const [notices, noticesHome] = [byId("alert"), byId("alert").parentElement];

/** Shows the view that the history entry has. */
async function follow() {
  const forget = (/** @type {unknown} */ error) => ((prepared = undefined), Promise.reject(error));
  if (entry.isDesign) await (prepared ??= prepare(start, leave)).catch(forget);
  const isDesign = Boolean(entry.isDesign);
  if (isDesign !== byId("design").hidden) return;
  dismiss();
  (isDesign ? byId("design-notices") : noticesHome)?.append(notices);
  setShown(isDesign);
  const way = document.querySelector(isDesign ? "#design .switch" : "#gm .switch");
  if (way instanceof HTMLElement) way.focus();
}

export function openDesign() {
  if (!entry.isDesign) addEntry();
  noteInEntry({ isDesign: true });
  return follow();
}

/** @param {Draft} [draft] A battle to put on the table. */
async function leave(draft) {
  addEntry();
  noteInEntry({ isDesign: false });
  await follow();
  if (draft) visit(draft);
}

/**
 * Takes a file that the GM's view has refused into the book, if it is an edition or needs another
 * file. Otherwise the refusal stands.
 * @type {(chosen: File, refusal: unknown) => Promise<void>}
 */
export async function openInDesign(chosen, refusal) {
  const files = await read([chosen]).catch(() => Promise.reject(refusal));
  const [listed] = (await ask({ kind: "contents" }, { book: { ...bookOf(), files } })).files;
  const isEdition = listed && !listed.is_battle && listed.game;
  if (!isEdition && listed?.fault?.path[0] !== "extends") throw refusal;
  await openDesign();
  await add(files);
  turnTo(isEdition ? "rules" : "book");
}

/** @param {Start} given */
export function wireDesign(given) {
  start = given;
  addEventListener("popstate", () => follow().catch(complain));
  return follow().catch(complain);
}
