// A chart that the engine drew, with a button over each point that leads somewhere.

/** @import { ShownChart } from "../types.js" */

import { button, el } from "../dom.js";

export const isPhone = matchMedia("(width < 44rem)");

/**
 * The page may parse no markup but through this. The engine escapes all text in a chart.
 * @type {{createHTML: (svg: string) => string} | undefined}
 */
const policy = Reflect.get(window, "trustedTypes")?.createPolicy("charts", {
  createHTML: (/** @type {string} */ svg) => svg,
});

/**
 * @param {ShownChart} chart
 * @param {boolean} isNarrow
 * @param {(row: number) => {words: string, take: () => unknown} | undefined} spotFor
 */
export function picture(chart, isNarrow, spotFor) {
  const { svg, spots } = isNarrow || isPhone.matches ? chart.narrow : chart.wide;
  const parsed = new DOMParser().parseFromString(policy?.createHTML(svg) ?? svg, "image/svg+xml");
  const buttons = spots.map(([row, shares]) => {
    const spot = spotFor(row);
    if (!spot) return undefined;
    // The keyboard has the same buttons in the table.
    const attributes = { class: "spot", title: spot.words, tabindex: "-1", "aria-hidden": "true" };
    const element = button("", attributes, spot.take);
    const [left, top, width, height] = shares.map((share) => `${share * 100}%`);
    Object.assign(element.style, { left, top, width, height });
    return element;
  });
  return el("div", { class: "picture" }, parsed.documentElement, ...buttons);
}
