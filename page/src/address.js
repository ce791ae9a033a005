// The page's address, and its entries in the browser's history.

/** @import { Linked } from "./link.js" */

import { toLink } from "./link.js";

/**
 * What a history entry knows beyond its link. It outlasts a reload, and is not copied with a link.
 * @typedef {object} Entry
 * @property {string} [battle] The stored battle that it shows, which may have moved on since.
 * @property {number} [savedAt]
 * @property {boolean} [isForDialog] Whether it was added only so that Back would close a dialog.
 * @property {boolean} [isDesign] Whether the Design view stands in front of that battle.
 * @property {boolean} [isPlaying] Whether the dialog of play is open.
 */

const RETRY_MS = 2000;

/** @type {Entry} */
export let entry = history.state ?? {};
/** @type {Promise<string> | undefined} */
let link;

/** Safari refuses to change the address very often. */
async function write() {
  const wanted = link;
  const hash = await wanted;
  try {
    if (wanted === link) history.replaceState(entry, "", hash);
  } catch {
    setTimeout(write, RETRY_MS);
  }
}

/** @param {Entry} news */
export function noteInEntry(news) {
  entry = { ...entry, ...news };
  write();
}

/** @type {(linked: Linked, shows: Pick<Entry, "battle" | "savedAt">) => void} */
export function setAddress(linked, { battle, savedAt }) {
  link = toLink(linked);
  noteInEntry({ battle, savedAt });
}

/** The address of what is on the page. */
export async function address() {
  await write();
  return new URL((await link) ?? "", location.href).href;
}

/**
 * Leaves the present entry for Back to return to. One that was only for a dialog is used again.
 * @param {Entry} [news]
 */
export function addEntry(news = { isForDialog: false }) {
  try {
    if (!entry.isForDialog) history.pushState({ ...entry, ...news }, "");
  } catch {
    // Back then goes further, and Undo still returns here.
  }
  noteInEntry(news);
}

/**
 * Back closes a dialog, and does no more. With none open, it moves to the entry before.
 * @param {() => void} arrive Shows what the address and the entry now hold.
 */
export function onNavigation(arrive) {
  addEventListener("popstate", ({ state: reached }) => {
    // A dialog that is closed stays in the document until the next frame.
    const dialogs = [...document.querySelectorAll("dialog")].filter(({ open }) => open);
    const left = entry;
    for (const dialog of dialogs) dialog.close();
    // An address that was typed or pasted has no entry yet.
    if (reached && dialogs.length > 0) {
      noteInEntry({ isForDialog: reached.isForDialog, isPlaying: false });
      return;
    }
    [entry, link] = [reached ?? {}, undefined];
    arrive();
    const isSamePage = reached && !entry.isForDialog && entry.battle === left.battle;
    if (left.isForDialog && isSamePage) history.back();
  });
}
