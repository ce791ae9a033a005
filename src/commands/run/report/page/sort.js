// Sorts a table by the column whose heading is pressed. Without this script the table still reads.

const words = new Intl.Collator("en", { numeric: true });

/**
 * Figures compare by their full values, and anything else as text.
 * @param {HTMLTableCellElement | undefined} a
 * @param {HTMLTableCellElement | undefined} b
 * @returns {number}
 */
function compare(a, b) {
  const [x, y] = [a?.dataset["value"], b?.dataset["value"]];
  if (x !== undefined && y !== undefined) {
    return Number(x) - Number(y);
  }
  return words.compare(a?.textContent ?? "", b?.textContent ?? "");
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of table.querySelectorAll("th")) {
    other.removeAttribute("aria-sort");
  }
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const column = heading.cellIndex;
  for (const body of table.tBodies) {
    body.append(...[...body.rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  }
}

for (const table of document.querySelectorAll("table")) {
  for (const heading of table.matches(".sortable") ? table.querySelectorAll("th") : []) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortBy(table, heading));
    heading.append(button);
  }
}
