// Choosing which cell of a scenario's grid is in view. On the page a grid is "variations".

/** @import { Inspection, Picker } from "./types.js" */

import { button, byId, el, fill } from "./dom.js";
import { edit } from "./edits.js";
import { complain } from "./notices.js";
import { changed, state } from "./state.js";

let drawn = "";

/** @type {(axis: Picker, index: number, axes: Picker[]) => HTMLElement} */
function picker({ label, values }, index, axes) {
  const options = values.map((value) => el("option", {}, value));
  const select = el("select", { id: `variation-${index}` }, ...options);
  select.addEventListener("change", () => {
    const { places } = state.draft;
    const place = (/** @type {number} */ axis) =>
      axis === index ? select.selectedIndex : (places[axis] ?? 0);
    state.draft.places = axes.map((_, axis) => place(axis));
    changed();
  });
  return el("div", { class: "control" }, el("label", { for: select.id }, label), select);
}

/** @param {Inspection} inspection */
export function showVariations({ axes, has_studies: isHidden }) {
  const place = byId("variations");
  // With an error the variations cannot be listed, but they may be its cause.
  const wanted = JSON.stringify([axes, isHidden]);
  if (wanted !== drawn) {
    const label = isHidden ? "Drop the variations and targets" : "Keep only this variation";
    const keep = button(label, {}, () => edit({ kind: "pin" }).catch(complain));
    const controls = el("div", { class: "controls" }, ...axes.map(picker), keep);
    const variations = el("fieldset", {}, el("legend", {}, "Variations"), controls);
    fill(place, (isHidden || axes.length > 0) && variations);
    drawn = wanted;
  }
  place.querySelectorAll("select").forEach((select, axis) => {
    select.selectedIndex = state.draft.places[axis] ?? 0;
  });
}
