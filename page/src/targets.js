// What the scenario's author expects of its odds, and whether that still holds.

/** @import { Inspection, ExpectationRow } from "./types.js" */

import { ask, detailOf } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { edit } from "./edits.js";
import { removeButton } from "./names.js";
import { complain } from "./notices.js";
import { keepingPlace } from "./parts.js";
import { state } from "./state.js";
import { inFull } from "./wording.js";

const fold = byId("expectations", HTMLDetailsElement);
const [summary, list] = /** @type {[Element, Element]} */ ([...fold.children]);

/** @type {Record<ExpectationRow["status"], string>} */
const STATUSES = {
  unjudged: "…",
  unfit: "Does not fit",
  met: "Met",
  missed: "Missed",
  too_close: "Too close to call",
};

/** @param {ExpectationRow[]} expectations */
function draw(expectations) {
  /** @type {(expectation: ExpectationRow, place: number) => HTMLElement} */
  const item = ({ label, detail, status }, place) => {
    const drop = () => void edit({ kind: "drop_expectation", place }).catch(complain);
    return el(
      "li",
      { "data-status": status },
      el("b", {}, STATUSES[status]),
      el("span", {}, label, el("small", {}, detail)),
      removeButton(label, drop),
    );
  };
  keepingPlace(() => fill(list, ...expectations.map(item)));
}

/** @param {Inspection} inspection */
export function listTargets({ expectations }) {
  fold.hidden = expectations.length === 0;
  fold.open ||= expectations.some(({ status }) => status === "unfit");
  fill(summary, `Targets (${expectations.length})`);
  draw(expectations);
}

/**
 * Judging may take every variation's odds, so it waits until somebody looks.
 * @param {AbortSignal} signal
 */
export async function judgeTargets(signal) {
  if (fold.hidden || !fold.open) return;
  try {
    draw((await ask("expectations", { draft: state.draft }, signal)).expectations);
  } catch (error) {
    if (!signal.aborted) list.append(el("li", { class: "message" }, inFull(detailOf(error))));
  }
}
