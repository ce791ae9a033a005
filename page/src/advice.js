// The changes that would raise each side's chance to win the most. A tap makes one.

/** @import { Change, SideAdvice, Suggestion } from "./types.js" */

import { ask } from "./api.js";
import { openDialog, present } from "./dialogs.js";
import { bar, button, el, fill } from "./dom.js";
import { edit } from "./edits.js";
import { complain } from "./notices.js";
import { state } from "./state.js";

/**
 * A row of a dialog that makes some changes, and closes the dialog to show the result.
 * @param {Change[]} changes
 * @param {...HTMLElement} content
 */
export function offer(changes, ...content) {
  const row = button("", { class: "offer" }, () => {
    row.closest("dialog")?.close();
    edit({ kind: "apply", changes }).catch(complain);
  });
  fill(row, ...content);
  return el("li", {}, row);
}

/** @param {SideAdvice} advice */
function sideAdvice({ side, name, odds, plans, suggestions }) {
  /** @param {Suggestion} suggestion */
  const item = ({ label, gain, odds: after, changes }) => {
    const kept = Math.min(odds.probability, after.probability);
    const bars = [bar(kept, "neither"), bar(after.probability - kept)];
    return offer(
      changes,
      el("span", {}, label),
      el("b", {}, after.shown),
      el("span", { class: "gain" }, ...bars),
      el("small", {}, gain),
    );
  };
  /** @type {(title: string, items: Suggestion[]) => HTMLElement[]} */
  const group = (title, items) =>
    items.length > 0
      ? [el("h4", { class: "spaced" }, title), el("ol", {}, ...items.map(item))]
      : [];
  const tonight = suggestions.filter((it) => it.is_within_reach);
  const later = suggestions.filter((it) => !it.is_within_reach);
  return el(
    "section",
    { class: `advice ${side}` },
    el("h3", {}, name),
    el("p", {}, "Chance to win as things stand: ", el("b", {}, odds.shown)),
    ...group("When to spend", plans),
    ...group("Within reach tonight", tonight),
    ...group("With more time", later),
    suggestions.length === 0 && el("p", {}, "No one change clearly helps."),
  );
}

export function advise() {
  const place = el("div", { class: "outlook", "aria-live": "polite" });
  openDialog("What would help most", place);
  present(place, async (signal) => {
    const { sides, method } = await ask("impact", { draft: state.draft }, signal);
    const footnote = `One change at a time: choose one to make it. ${method}`;
    return [el("p", { class: "wide footnote" }, footnote), ...sides.map(sideAdvice)];
  });
}
