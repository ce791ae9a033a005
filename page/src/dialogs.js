// What opens over the page.

/** @import { Child } from "./dom.js" */

import { addEntry } from "./address.js";
import { detailOf } from "./api.js";
import { button, el, fill, freshId } from "./dom.js";
import { doubleTapOver } from "./taps.js";
import { inFull } from "./wording.js";

/**
 * Opens a dialog, which is thrown away when it closes. Back closes it too.
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const heading = el("h2", { id: freshId() }, title);
  const close = button("Close", {}, () => dialog.close());
  const attributes = { "aria-labelledby": heading.id };
  const dialog = el("dialog", attributes, el("header", {}, heading, close), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  addEntry({ isForDialog: true });
  // A tap outside closes it, but not the second half of the tap that opened it.
  doubleTapOver().then(() => dialog.setAttribute("closedby", "any"));
  return dialog;
}

/** @type {WeakMap<Element, AbortController>} */
const awaited = new WeakMap();

/**
 * Fills part of a dialog when an answer comes. Closing it, or asking again, ends the work.
 * @param {HTMLElement} place
 * @param {(signal: AbortSignal) => Promise<Child[]>} answer
 */
export async function present(place, answer) {
  const work = new AbortController();
  awaited.get(place)?.abort();
  awaited.set(place, work);
  place.closest("dialog")?.addEventListener("close", () => work.abort());
  if (!place.hasChildNodes()) fill(place, el("p", { class: "footnote" }, "Working it out…"));
  place.ariaBusy = "true";
  try {
    fill(place, ...(await answer(work.signal)));
  } catch (error) {
    if (work.signal.aborted) return;
    fill(place, errorLine(error));
  }
  place.ariaBusy = "false";
}

/** @param {unknown} error */
export const errorLine = (error) =>
  el("p", { class: "message error wide", role: "alert" }, inFull(detailOf(error)));

/** @type {(title: string, content: HTMLElement, yes: string) => Promise<boolean>} */
export function confirm(title, content, yes) {
  const dialog = openDialog(
    title,
    content,
    el(
      "div",
      { class: "actions spaced" },
      button(yes, { class: "primary" }, () => dialog.close("yes")),
      button("Cancel", {}, () => dialog.close()),
    ),
  );
  dialog.classList.add("small");
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** @param {string[]} dropped */
export function confirmDropping(dropped) {
  const list = el("ul", { class: "bullets" }, ...dropped.map((thing) => el("li", {}, thing)));
  return confirm("These would go too", list, "Drop them");
}

/**
 * Shows a link to copy, since not every browser lets a page copy one itself.
 * @param {string} href
 * @param {string} about What it holds.
 */
export function offerLink(href, about) {
  const box = el("input", { value: href, readonly: true, "aria-label": "Link" });
  const copy = button("Copy", { class: "primary" }, async () => {
    await navigator.clipboard.writeText(href);
    fill(copy, "Copied");
  });
  const local =
    "It opens on this device only. On another, put its part from # on after the page’s.";
  openDialog(
    "Link",
    el("p", {}, about),
    el("div", { class: "row spaced" }, box, navigator.clipboard && copy),
    location.protocol === "file:" && el("p", { class: "footnote" }, local),
  ).classList.add("small");
  box.select();
}
