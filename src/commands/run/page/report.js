// Brings a report to life. Without this script it still reads, and lists its first cells.

import { button, byId, el } from "../../../../page/src/dom.js";
import { Chart } from "./chart.js";
import { balanceControl, filterControls, metricControl } from "./filters.js";
import { Grid } from "./grid.js";
import { CellTable } from "./table.js";

/** @param {Grid} grid */
function explore(grid) {
  const views = [new Chart(grid), new CellTable(grid)];
  const update = () => views.forEach((view) => view.update());
  byId("filters").append(
    metricControl(grid, update),
    balanceControl(grid, update),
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
  const save = () => {
    const href = URL.createObjectURL(new Blob([source.textContent ?? ""]));
    el("a", { href, download }).click();
  };
  byId("saves").append(button(`Save ${download}`, {}, save));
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

/**
 * Has a table say so whenever it is wider than the screen, since phones show no scroll bar.
 * @param {Element} region
 */
function tellOfScrolling(region) {
  const watcher = new ResizeObserver(() =>
    region.classList.toggle(
      "overflows",
      region.scrollWidth > region.clientWidth,
    ),
  );
  [region, ...region.children].forEach((element) => watcher.observe(element));
}

foldCharts();
document.querySelectorAll(".scrolls").forEach(tellOfScrolling);
document.querySelectorAll("pre").forEach(offerToSave);
const gridJson = document.getElementById("grid")?.textContent;
if (gridJson) explore(new Grid(JSON.parse(gridJson)));
