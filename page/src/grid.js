// Choosing which cell of a scenario's grid is in view.

/** @import { Axis, Draft } from "./types.js" */

import { button, byId, el, fill, freshId } from "./dom.js";
import { isWithin, parts } from "./form.js";

/**
 * Draws a picker for each axis, unless they are there already, and covers the controls that the
 * grid overrides.
 * @param {Axis[]} axes
 * @param {Draft} draft
 * @param {{changed: () => void, pin: () => void, reveal: (piece: HTMLElement) => void}} actions
 */
export function showGrid(axes, draft, { changed, pin, reveal }) {
  /** @type {(axis: Axis, index: number) => HTMLElement} */
  const picker = ({ label, values }, index) => {
    const select = el(
      "select",
      { id: freshId() },
      ...values.map((value) => el("option", {}, value)),
    );
    select.selectedIndex = draft.places[index] ?? 0;
    select.addEventListener("change", () => {
      draft.places = axes.map((_, other) => draft.places[other] ?? 0);
      draft.places[index] = select.selectedIndex;
      changed();
    });
    return el("div", { class: "control" }, el("label", { for: select.id }, label), select);
  };
  const grid = byId("grid");
  if (axes.length > 0 && !grid.hasChildNodes()) {
    const title = "Drops the grid and the expectations, so that every control is free";
    const release = button("Keep only this cell", { title }, pin);
    const legend = el("legend", {}, "Cell of the grid");
    grid.append(
      el("fieldset", {}, legend, el("div", { class: "controls" }, ...axes.map(picker), release)),
    );
  }

  for (const cover of document.querySelectorAll(".cover")) cover.remove();
  for (const { element, path } of parts()) {
    const index = axes.findIndex(
      (axis) => axis.path.length === path.length && isWithin(path, axis.path),
    );
    const value = axes[index]?.values[draft.places[index] ?? 0];
    const select = grid.querySelectorAll("select")[index];
    if (value === undefined || !select) continue;
    const toPicker = () => reveal(select);
    element.append(
      button(`${value} (grid)`, { class: "cover", title: "The grid sets this" }, toPicker),
    );
  }
}

export function clearGrid() {
  fill(byId("grid"));
}
