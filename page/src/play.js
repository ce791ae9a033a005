// A battle played with the table's own dice, one question at a time.

/** @import { Draft, Played, Question } from "./types.js" */
/** @import { Play } from "./state.js" */

import { noteInEntry } from "./address.js";
import { ask } from "./api.js";
import { confirm, errorLine, openDialog } from "./dialogs.js";
import { button, el, fill } from "./dom.js";
import { face, faceKeys, keypad, readFaces, takesFaces } from "./keypad.js";
import { armiesOf, balanceOf } from "./outlook.js";
import { changed, onChange, state } from "./state.js";
import { freshSeed, tell } from "./story.js";
import { carryOn, casualtyList, isOutdated } from "./survivors.js";
import { doubleTapOver } from "./taps.js";

const OUTDATED =
  "The armies have been edited since this began. " +
  "The edits count once you carry the survivors on, or start again.";

/** @param {Played} played */
function battleOdds({ battle, battle_number, sides }) {
  if (!battle) return null;
  const winner = battle.findIndex(({ shown }) => shown === "certain");
  const isDrawn = battle.every(({ shown }) => shown === "impossible");
  const chances = battle.map(({ shown }, index) => `${sides[index]} ${shown}`).join(", ");
  const odds = winner >= 0 ? `a win for ${sides[winner]}` : isDrawn ? "a draw" : chances;
  return el("p", { class: "battle" }, el("b", {}, `Battle ${battle_number}: `), `${odds}.`);
}

/** @param {Played} played */
function standing(played) {
  const { odds, is_war, next, battle_number, battle_ended } = played;
  if (!next) return [];
  const ended = `Battle ${battle_number - 1} is over. ${battle_ended}`;
  return [
    balanceOf({ contest: odds, ...armiesOf(played), isWar: is_war }),
    battle_ended && el("p", { class: "verdict", role: "status" }, ended),
    battleOdds(played),
  ];
}

/** @type {() => Play} */
const present = () => state.play ?? { draft: structuredClone(state.draft), entries: [], faces: [] };

export function play() {
  const [notice, board] = [el("div"), el("div", { class: "board" })];
  const story = el("div", { class: "story" });
  const dialog = openDialog("Play with real dice", board, notice, story);
  // In the heading it never moves, so a second tap on it cannot land on a number.
  const undo = button("Undo", { class: "once" }, takeBack);
  dialog.querySelector("header button")?.before(undo);
  /** Shows the faces tapped so far, if the question takes faces. */
  let showFaces = () => {};
  let [isBusy, isBehind] = [false, false];

  /**
   * Takes no other tap until the work is done, and the second half of a double tap has passed.
   * @param {() => Promise<unknown>} work
   */
  async function attempt(work) {
    if (isBusy) return;
    [isBusy, board.ariaBusy] = [true, "true"];
    fill(notice);
    await Promise.all([work().catch((error) => fill(notice, errorLine(error))), doubleTapOver()]);
    [isBusy, board.ariaBusy] = [false, "false"];
    if (isBehind) showPresent();
  }

  /** @type {(game: Play, typedIn?: unknown) => void} */
  function keep(game, typedIn) {
    state.play = game.entries.length + game.faces.length > 0 ? game : null;
    undo.ariaDisabled = String(!state.play);
    changed(typedIn);
  }

  /** @type {(entries: string[]) => Promise<void>} */
  async function go(entries) {
    const draft = entries.length > 0 ? present().draft : structuredClone(state.draft);
    const played = await ask("play", { draft, entries, seed: freshSeed() });
    if (isBehind) return;
    keep({ draft, entries: played.entries, faces: [] });
    draw(played, draft);
  }

  /** Also when another tab has played on. */
  function showPresent() {
    isBehind = isBusy;
    attempt(async () => {
      const { draft, entries } = present();
      undo.ariaDisabled = String(!state.play);
      draw(await ask("play", { draft, entries, seed: freshSeed() }), draft);
    });
  }

  /** @param {string} entry */
  const enter = (entry) => void attempt(() => go([...present().entries, entry]));

  function takeBack() {
    const game = state.play;
    if (!game) return;
    attempt(async () => {
      if (game.faces.length === 0) return go(game.entries.slice(0, -1));
      keep({ ...game, faces: game.faces.slice(0, -1) }, showFaces);
      showFaces();
    });
  }

  const startAgain = () =>
    attempt(async () => {
      const lost = el("p", {}, "All the dice entered so far would go.");
      if (await confirm("Start again?", lost, "Drop the dice")) await go([]);
    });

  /**
   * Gathers a face for each die, and enters them as soon as there are enough.
   * @param {Question} question
   */
  function facePad(question) {
    const [request, tray] = [el("p", { role: "status" }), el("p", { class: "dice tray" })];
    showFaces = () => {
      const { faces } = present();
      const read = readFaces(question, faces);
      fill(request, "request" in read && read.request);
      fill(tray, ...faces.map(face), "missing" in read && `${read.missing} to go`);
    };
    showFaces();
    const keys = faceKeys((pips, key) => {
      if (isBusy) return;
      const faces = [...present().faces, pips];
      const read = readFaces(question, faces);
      if ("entry" in read) return enter(read.entry);
      keep({ ...present(), faces }, showFaces);
      showFaces();
      // A die too few is seen at once, but a die too many would spill into the next question.
      key.classList.add("tapped");
      doubleTapOver().then(() => key.classList.remove("tapped"));
    });
    return question.takes === "face" ? [keys] : [request, keys, tray];
  }

  /** @type {(played: Played, draft: Draft) => void} */
  function draw(played, draft) {
    const { next, scenes, verdict, casualties, entries, can_carry_on } = played;
    const attributes = { class: `prompt ${next?.side ?? "verdict"}`, tabindex: "-1" };
    const prompt = el("p", attributes, next?.prompt ?? verdict);
    const carry = () => attempt(() => carryOn({ draft, entries }, dialog));
    const actions = el(
      "div",
      { class: "actions" },
      next && next.takes !== "spend_or_keep" && button("Roll this for me", {}, () => enter("roll")),
      can_carry_on && button("Carry the survivors on", next ? {} : { class: "primary" }, carry),
      entries.length > 0 && button("Start again", {}, startAgain),
    );
    const keys = next && (takesFaces(next) ? facePad(next) : keypad(next, played, enter));
    fill(
      board,
      ...standing(played),
      isOutdated(draft) && el("p", { class: "message" }, OUTDATED),
      prompt,
      ...(keys ?? []),
      actions,
      casualtyList(casualties),
    );
    // The latest first, so that what an entry led to stands just under the buttons.
    const latestFirst = scenes.map((scene) => ({ ...scene, beats: scene.beats.toReversed() }));
    fill(story, ...tell(latestFirst.toReversed()));
    prompt.focus();
  }

  const stopFollowing = onChange((isReplaced) => isReplaced && dialog.open && showPresent());
  noteInEntry({ isPlaying: true });
  dialog.addEventListener("close", () => {
    stopFollowing();
    noteInEntry({ isPlaying: false });
  });
  showPresent();
}
