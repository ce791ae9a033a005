// Finds the battle to start with, and wires the buttons of `index.html`.

/** @import { Draft, Start } from "./types.js" */

import { address, entry } from "./address.js";
import { advise } from "./advice.js";
import * as api from "./api.js";
import { chart } from "./chart.js";
import { openDesign, openInDesign, wireDesign } from "./design/switch.js";
import { confirmDropping, offerLink } from "./dialogs.js";
import { byId, el, fill } from "./dom.js";
import { edit, editsDone, isUndoKey } from "./edits.js";
import { openFile, saveFile } from "./files.js";
import { clearOdds, redraw, refresh } from "./live.js";
import { navigate, visit } from "./navigation.js";
import { complain } from "./notices.js";
import { showPane, toggleRules } from "./panes.js";
import { play } from "./play.js";
import { choosePlayers, printHandout } from "./players.js";
import { lastRoll, showRoll } from "./roll.js";
import { battle, canRedo, canUndo, onChange, redo, replace, state, undo } from "./state.js";
import { isKeptForGood } from "./storage.js";
import { makeKnown } from "./unknowns.js";

const library = byId("library", HTMLSelectElement);
const picker = byId("file", HTMLInputElement);

/** @type {Record<string, () => unknown>} */
const actions = {
  undo,
  redo,
  open: () => picker.click(),
  save: saveFile,
  link: async () => offerLink(await address(), "It holds the whole battle, both armies included."),
  rules: toggleRules,
  design: openDesign,
  play: async () => (state.play || (await makeKnown())) && play(),
  resumePlay: play,
  roll: () => showRoll(null).addEventListener("close", showActions),
  lastRoll: () => showRoll(lastRoll()),
  advise,
  chart,
  async swap() {
    if (state.play && !(await confirmDropping(["The dice of the battle in play"]))) return;
    if (await edit({ kind: "swap" })) replace({ play: null });
  },
  players: choosePlayers,
  print: printHandout,
};

/** @param {string} action */
const buttonsFor = (action) => document.querySelectorAll(`button[data-action="${action}"]`);

function showActions() {
  const able = { undo: canUndo(), redo: canRedo() };
  for (const [action, isAble] of Object.entries(able)) {
    for (const button of buttonsFor(action)) button.ariaDisabled = String(!isAble);
  }
  for (const button of buttonsFor("lastRoll")) button.toggleAttribute("hidden", !lastRoll());
  for (const button of buttonsFor("play")) {
    button.toggleAttribute("hidden", !gameOf(state.draft)?.has_dice);
    fill(button, state.play ? "Go on playing" : "Play with real dice");
  }
  byId("in-play").hidden = !state.play;
  isKeptForGood().then((isKept) => (byId("may-forget").hidden = isKept));
}

/** @param {string} action */
const act = (action) =>
  editsDone()
    // A button that was tapped twice while it waited opens one dialog.
    .then(() => document.querySelector("dialog[open]") || actions[action]?.())
    .catch(complain);

/** @type {Start["games"]} */
let games = [];

/** @param {Draft} draft */
const gameOf = (draft) => games.find(({ system }) => system === draft.system);

/** @param {Start} start */
function wireLibrary({ examples }) {
  /** @type {Draft[]} */
  const drafts = [];
  const shelves = games.map(({ system, title, even_fight }) => {
    const own = examples.filter((example) => example.draft.system === system);
    const options = [{ name: `New: ${title}`, draft: even_fight }, ...own].map((example) =>
      el("option", { value: String(drafts.push(example.draft) - 1) }, example.name),
    );
    return el("optgroup", { label: title }, ...options);
  });
  fill(library, el("option", { value: "", hidden: true }, "New battle or example…"), ...shelves);
  library.addEventListener("change", () => {
    const { value } = library;
    const chosen = drafts[Number(value)];
    if (chosen) visit(chosen);
    // It stays on the choice, so that the arrow keys can walk through the examples.
    library.value = value;
  });
}

function wireActions() {
  for (const action of Object.keys(actions)) {
    for (const button of buttonsFor(action)) button.addEventListener("click", () => act(action));
  }
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    const elsewhere = (/** @type {unknown} */ refusal) => file && openInDesign(file, refusal);
    if (file) await openFile(file).then(visit, elsewhere).catch(complain);
    picker.value = "";
  });
  addEventListener("keydown", (event) => {
    if (!isUndoKey(event) || byId("gm").hidden || !byId("design").hidden) return;
    event.preventDefault();
    act(event.shiftKey ? "redo" : "undo");
  });
}

/** @param {Start} start */
async function begin(start) {
  games = start.games;
  let [shown, refreshed] = ["", ""];
  onChange((isReplaced) => {
    if (battle().id !== shown) clearOdds();
    const game = gameOf(state.draft);
    if (isReplaced && game) redraw(game.form);
    library.value = "";
    showActions();
    // Dice leave the odds before the battle as they were.
    const draft = JSON.stringify(state.draft);
    if (isReplaced || draft !== refreshed) refresh();
    [shown, refreshed] = [battle().id, draft];
  });
  const wasPlaying = entry.isPlaying;
  await navigate(start);
  if (state?.play) showPane("field");
  if (state && wasPlaying) play();
  // Anything chosen sooner would be replaced by the battle that arrives.
  wireLibrary(start);
  wireActions();
  await wireDesign(start);
}

api.start().then(begin, complain);
