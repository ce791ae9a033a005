// Brings a report to life. Without this script it still reads, and lists its first cells.

import { Chart } from "./chart.js";
import { byId, make } from "./dom.js";
import { filterControls, metricControl } from "./filters.js";
import { Grid } from "./grid.js";
import { CellTable } from "./table.js";

/** @param {Grid} grid */
function explore(grid) {
  const views = [new Chart(grid), new CellTable(grid)];
  const update = () => views.forEach((view) => view.update());
  byId("filters").append(
    metricControl(grid, update),
    ...filterControls(grid, update),
  );
  update();
  addEventListener("beforeprint", () =>
    views.forEach((view) => view.draw("print")),
  );
  addEventListener("afterprint", () => views.forEach((view) => view.draw()));
  byId("explorer").hidden = false;
  byId("first-cells").remove();
}

/**
 * Adds a button that saves a file that the report holds.
 * @param {HTMLPreElement} source
 */
function offerToSave(source) {
  const download = source.dataset["name"] ?? "";
  const button = make("button", { type: "button" }, `Save ${download}`);
  button.onclick = () => {
    const href = URL.createObjectURL(new Blob([source.textContent ?? ""]));
    make("a", { href, download }).click();
  };
  byId("saves").append(button);
}

/** On a phone the charts would run to many screens, so they wait under their titles until printed. */
function foldCharts() {
  /** @param {boolean} isOpen */
  const show = (isOpen) =>
    document
      .querySelectorAll(".chart")
      .forEach((chart) => chart.toggleAttribute("open", isOpen));
  show(!matchMedia("(max-width: 37rem)").matches);
  addEventListener("beforeprint", () => show(true));
}

foldCharts();
document.querySelectorAll("pre").forEach(offerToSave);
const gridJson = document.getElementById("grid")?.textContent;
if (gridJson) explore(new Grid(JSON.parse(gridJson)));
