// A narrow screen shows one part of the page at a time; a wide one, the rules or the armies.

import { byId } from "./dom.js";

/** @type {Map<string | undefined, number>} */
const scrolled = new Map();

/** @param {string} pane */
export function showPane(pane) {
  const { dataset } = document.body;
  if (dataset["pane"] === pane) return;
  scrolled.set(dataset["pane"], scrollY);
  dataset["pane"] = pane;
  for (const tab of byId("panes").querySelectorAll("button[value]")) {
    tab.ariaPressed = String(tab.getAttribute("value") === pane);
  }
  const rules = document.querySelector('[data-action="rules"]');
  if (rules) rules.ariaPressed = String(pane === "rules");
  scrollTo(0, scrolled.get(pane) ?? 0);
}

export const toggleRules = () =>
  showPane(document.body.dataset["pane"] === "rules" ? "attacker" : "rules");

/** @param {Element} element */
export function unfold(element) {
  const fold = element.parentElement?.closest("details");
  if (!fold) return;
  fold.open = true;
  unfold(fold);
}

/**
 * Brings a control into view, wherever it is, and focuses it.
 * @param {HTMLElement} control
 */
export function reveal(control) {
  showPane(control.closest("main > section")?.id ?? "field");
  unfold(control);
  control.scrollIntoView({ block: "center" });
  control.focus({ preventScroll: true });
}

for (const tab of byId("panes").querySelectorAll("button")) {
  if (tab.value) tab.addEventListener("click", () => showPane(tab.value));
}
