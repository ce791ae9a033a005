// A battle played with the table's own dice: one question at a time, on buttons big enough to hit.

/** @import { Draft, Played } from "./types.js" */
/** @import { Child } from "./dom.js" */

import { ask } from "./api.js";
import { confirmDropping, errorLine, openDialog } from "./dialogs.js";
import { button, el, fill } from "./dom.js";
import { announce, dismiss } from "./notices.js";
import { balanceOf, figureText } from "./outlook.js";
import { changed, state } from "./state.js";
import { die, freshSeed, tell } from "./story.js";

/** @typedef {(entry: string) => void} Enter */

/** Beyond its dice, the successes that are offered at first for an open-ended roll. */
const SPARE_SUCCESSES = 3;

/** @type {(label: string, entry: string, enter: Enter) => HTMLElement} */
const key = (label, entry, enter) => button(label, { class: "big" }, () => enter(entry));

/** @type {(most: number, canBeMore: boolean, enter: Enter) => HTMLElement} */
function successes(most, canBeMore, enter) {
  const keys = Array.from({ length: most + 1 }, (_, n) => key(String(n), String(n), enter));
  const more = button("More", { class: "big" }, () => {
    const longer = successes(2 * most, true, enter);
    pad.replaceWith(longer);
    longer.querySelectorAll("button")[most + 1]?.focus();
  });
  const attributes = { class: "keypad", role: "group", "aria-label": "Successes" };
  const pad = el("div", attributes, ...keys, canBeMore && more);
  return pad;
}

/**
 * Gathers a face for each die, and enters them as soon as there are enough.
 * @type {(dice: number, isOpenEnded: boolean, enter: Enter) => Child[]}
 */
function faces(dice, isOpenEnded, enter) {
  /** @type {number[]} */
  const tapped = [];
  const tray = el("p", { class: "dice tray", role: "status" });
  const missing = () => dice - tapped.filter((pips) => !isOpenEnded || pips < 6).length;
  const face = (/** @type {number} */ pips) => die({ pips, success: false, added: false });
  const show = () => fill(tray, ...tapped.map(face), `${missing()} to go`);
  const keys = [1, 2, 3, 4, 5, 6].map((pips) => {
    const element = button("", { class: "big", "aria-label": String(pips) }, () => {
      if (missing() > 0) tapped.push(pips);
      show();
      if (missing() === 0) enter(`[${tapped.join(" ")}]`);
    });
    element.append(face(pips));
    return element;
  });
  const back = button("Take back a die", { class: "link" }, () => {
    tapped.pop();
    show();
  });
  show();
  const pad = el("div", { class: "keypad faces", role: "group", "aria-label": "Faces" }, ...keys);
  return dice === 1 && !isOpenEnded ? [pad] : [pad, el("div", { class: "row" }, tray, back)];
}

/** @type {(played: Played, enter: Enter) => Child[]} */
function keypad({ next, spend_or_keep }, enter) {
  const { takes, open_ended = false } = next ?? {};
  const dice = next?.dice ?? 0;
  /** @type {(labels: string[]) => HTMLElement[]} */
  const either = (labels) => {
    const keys = labels.map((label, place) => {
      const [element, odds] = [key(label, label.toLowerCase(), enter), spend_or_keep?.[place]];
      element.append(odds ? el("span", {}, "to win: ", ...figureText(odds)) : "");
      return element;
    });
    return [el("div", { class: "keypad pair" }, ...keys)];
  };
  if (takes === "spend_or_keep") return either(["Spend", "Keep"]);
  if (takes === "won_or_lost") return either(["Won", "Lost"]);
  if (dice === 0) return [key("No dice to roll", "roll", enter)];
  if (takes !== "successes") return faces(dice, open_ended, enter);
  return [
    el("p", { class: "footnote" }, "How many successes, before any penalty?"),
    successes(dice + (open_ended ? SPARE_SUCCESSES : 0), open_ended, enter),
  ];
}

/** @param {Played} played */
function standing({ odds, sides, is_war, battle }) {
  const armies = ["attacker", "defender"].map((side, place) => ({
    side,
    name: sides[place] ?? "",
  }));
  return [
    balanceOf({ contest: odds, sides: armies, isWar: is_war }),
    battle &&
      el("p", { class: "footnote" }, `This battle: ${battle[0].shown} to ${battle[1].shown}.`),
  ];
}

/** @param {(draft: Draft) => void} visit Puts another battle on the page. */
export function play(visit) {
  const [notice, board, story] = [
    el("div"),
    el("div", { class: "board" }),
    el("div", { class: "story" }),
  ];
  const dialog = openDialog("Play with real dice", board, notice, story);
  let game = state.play ?? { draft: structuredClone(state.draft), entries: [] };
  let isAsking = false;

  /** @param {() => Promise<void>} work */
  async function attempt(work) {
    // A second tap must not answer a question that has not been seen yet.
    if (isAsking) return;
    [isAsking, board.ariaBusy] = [true, "true"];
    fill(notice);
    await work().catch((error) => fill(notice, errorLine(error)));
    [isAsking, board.ariaBusy] = [false, "false"];
  }

  /** @type {(entries: string[], draft?: Draft) => Promise<void>} */
  const go = (entries, draft = game.draft) =>
    attempt(async () => {
      const played = await ask("play", { draft, entries, seed: freshSeed() });
      game = { draft: structuredClone(draft), entries: played.entries };
      state.play = game.entries.length > 0 ? game : null;
      changed();
      draw(played);
    });

  const carryOn = () =>
    attempt(async () => {
      const { draft, notes, dropped } = await ask("survivors", game);
      if (dropped.length > 0 && !(await confirmDropping(dropped))) return;
      dialog.close();
      visit(draft);
      announce(["These are the survivors.", ...notes].join(" "), button("OK", {}, dismiss));
    });

  /** @param {Played} played */
  function draw(played) {
    const { next, scenes, verdict, casualties, entries, can_carry_on } = played;
    /** @type {Enter} */
    const enter = (entry) => void go([...entries, entry]);
    const attributes = { class: `prompt ${next?.side ?? "verdict"}`, tabindex: "-1" };
    const prompt = el("p", attributes, next?.prompt ?? verdict);
    const isOutdated = JSON.stringify(game.draft) !== JSON.stringify(state.draft);
    const outdated =
      "The armies have been changed since this began. Start again to use the changes.";
    const actions = el(
      "div",
      { class: "actions" },
      next && next.takes !== "spend_or_keep" && button("Roll this for me", {}, () => enter("roll")),
      can_carry_on && button("Carry the survivors on", { class: "primary" }, carryOn),
      entries.length > 0 && button("Undo", {}, () => go(entries.slice(0, -1))),
      entries.length > 0 && button("Start again", {}, () => go([], state.draft)),
    );
    fill(
      board,
      ...standing(played),
      isOutdated && el("p", { class: "message" }, outdated),
      prompt,
      ...(next ? keypad(played, enter) : []),
      actions,
      casualties.length > 0 &&
        el("ul", { class: "bullets" }, ...casualties.map((it) => el("li", {}, it))),
    );
    // The latest first, so that what an entry led to stands just under the buttons.
    const latestFirst = scenes.map((scene) => ({ ...scene, beats: scene.beats.toReversed() }));
    fill(story, ...tell(latestFirst.toReversed()));
    prompt.focus();
  }

  go(game.entries);
}
