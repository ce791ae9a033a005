// Which form and which analysis are on show. A narrow screen has room for only the last one chosen.

/** @import { Analysis } from "./inquiry.js" */

import { byId } from "../dom.js";

export const open = {
  editor: /** @type {"book" | "rules" | "armies"} */ ("book"),
  analysis: /** @type {Analysis} */ ("compare"),
};

const STRIPS = { editor: byId("design-editors"), analysis: byId("design-analyses") };
let listener = () => {};

/** @param {() => void} next */
export function onTurn(next) {
  listener = next;
}

/** @param {string} name Of a tab in either strip. */
export function turnTo(name) {
  for (const [side, strip] of Object.entries(STRIPS)) {
    const tabs = [...strip.querySelectorAll("button")];
    if (tabs.every(({ value }) => value !== name)) continue;
    for (const tab of tabs) tab.ariaPressed = `${tab.value === name}`;
    Object.assign(open, { [side]: name });
    byId("design").dataset["side"] = side;
    // What had the focus may be about to go.
    if (byId("design-answer").contains(document.activeElement))
      tabs.find(({ value }) => value === name)?.focus();
    if (side === "analysis") scrollTo(0, 0);
    else byId("design-editor").scrollTo(0, 0);
  }
  listener();
}

for (const strip of Object.values(STRIPS)) {
  for (const tab of strip.querySelectorAll("button"))
    tab.addEventListener("click", () => turnTo(tab.value));
}
