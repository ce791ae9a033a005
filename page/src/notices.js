// News at the top of the page, which stays until it is dismissed.

import { detailOf } from "./api.js";
import { button, byId, el, fill } from "./dom.js";
import { inFull } from "./wording.js";

export const dismiss = () => fill(byId("alert"));

/** @type {(text: string, action: HTMLElement, kind?: string) => void} */
export function announce(text, action, kind = "") {
  fill(byId("alert"), el("p", { class: `message ${kind}` }, el("span", {}, text), action));
}

/** @param {string} text */
export const tell = (text) => announce(text, button("OK", {}, dismiss));

/** @param {unknown} error */
export function complain(error) {
  announce(inFull(detailOf(error)), button("OK", {}, dismiss), "error");
}
