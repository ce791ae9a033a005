// The odds as one control varies: a bar for each of its values. A tap takes that value.

/** @import { SweepRow } from "./types.js" */

import { offer } from "./advice.js";
import { ask } from "./api.js";
import { openDialog, present } from "./dialogs.js";
import { el } from "./dom.js";
import { beam, figureText } from "./figures.js";
import { partPicker, parts } from "./parts.js";
import { state } from "./state.js";

/** The path of the control that was used or charted last. */
let latest = "";

document.addEventListener("change", ({ target }) => {
  const part = target instanceof Element ? target.closest(".part") : null;
  latest = part?.getAttribute("data-path") ?? latest;
});

/** @param {SweepRow} point */
function row({ label, odds, is_current, changes }) {
  const item = offer(
    changes,
    el("span", {}, label),
    el("b", { class: "attacker" }, ...figureText(odds.attacker)),
    beam(odds),
    el("b", { class: "defender" }, ...figureText(odds.defender)),
  );
  item.ariaCurrent = String(is_current);
  return item;
}

export function chart() {
  const variable = parts().filter(({ field, element }) => field.can_vary && !element.hidden);
  const { select, chosen } = partPicker(variable, latest);
  const place = el("div", { class: "chart", "aria-live": "polite" });
  const draw = () =>
    present(place, async (signal) => {
      const path = chosen()?.path ?? [];
      latest = path.join(".");
      const { title, sides, points, method } = await ask(
        "chart",
        { draft: state.draft, path },
        signal,
      );
      return [
        el("h3", {}, title),
        el(
          "p",
          { class: "legend" },
          el("b", { class: "attacker" }, sides[0]),
          el("b", { class: "defender" }, sides[1]),
        ),
        el("ol", {}, ...points.map(row)),
        el(
          "p",
          { class: "footnote" },
          `Each side’s chance to win. Choose a row to take its value. ${method}`,
        ),
      ];
    });
  select.addEventListener("change", draw);
  const label = el("label", { for: select.id }, "As this varies");
  openDialog("Chart the odds", el("div", { class: "control" }, label, select), place);
  draw();
}
