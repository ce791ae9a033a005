// Finds the battle to start with, and wires the buttons of `index.html`.

/** @import { Draft, Start } from "./types.js" */

import { advise } from "./advice.js";
import * as api from "./api.js";
import { chart } from "./chart.js";
import { offerLink } from "./dialogs.js";
import { byId, el, fill } from "./dom.js";
import { edit, editsDone } from "./edits.js";
import { openFile, saveFile } from "./files.js";
import { damaged, fromLink } from "./link.js";
import { clearOdds, redraw, refresh } from "./live.js";
import { complain, dismiss } from "./notices.js";
import { displayOf } from "./outlook.js";
import { toggleRules } from "./panes.js";
import { play } from "./play.js";
import { choosePlayers, showPlayers } from "./players.js";
import { address, canRedo, canUndo, lastVisit, markHistory, onChange } from "./state.js";
import { redo, replace, state, undo } from "./state.js";
import { lastRoll, showRoll } from "./story.js";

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
  play: () => play(visit),
  roll: () => showRoll(null).addEventListener("close", showActions),
  lastRoll: () => showRoll(lastRoll()),
  advise,
  chart,
  swap: () => edit({ kind: "swap" }),
  async players() {
    const { name, outlook } = await api.ask("odds", { draft: state.draft });
    choosePlayers(displayOf(name, outlook));
  },
  print: () => print(),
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
    fill(button, state.play?.entries.length ? "Go on playing" : "Play with real dice");
  }
}

/** @param {string} action */
const act = (action) => editsDone().then(actions[action]).catch(complain);

/** @type {Start["games"]} */
let games = [];

/** @param {Draft} draft */
const gameOf = (draft) => games.find(({ system }) => system === draft.system);

/**
 * Moves to another scenario. Back and Undo both return to this one, so nothing typed is lost.
 * @param {Draft} draft
 */
function visit(draft) {
  markHistory();
  dismiss();
  clearOdds();
  replace({ draft, play: null });
}

/** Shows what the address holds, and says whether it held anything. */
async function followLink() {
  if (!location.hash) return false;
  const linked = await fromLink(location.hash);
  if ("players" in linked) {
    try {
      showPlayers(linked.players);
    } catch {
      throw damaged();
    }
  } else if (gameOf(linked.state.draft)) {
    showPlayers(null);
    clearOdds();
    replace(linked.state);
  } else {
    throw new api.Refusal({ cause: "this link is for a game that warodds does not know" });
  }
  return true;
}

/** @param {() => import("./state.js").State} otherwise */
async function arrive(otherwise) {
  if (await followLink().catch(complain)) return;
  showPlayers(null);
  replace(otherwise());
}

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
    if (file) await openFile(file).then(visit, complain);
    picker.value = "";
  });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    // A box of text has the browser's own undo.
    if (document.querySelector("dialog, input:not([type]):focus")) return;
    event.preventDefault();
    act(event.shiftKey ? "redo" : "undo");
  });
}

/** @param {Start} start */
async function begin(start) {
  games = start.games;
  onChange((isReplaced) => {
    const game = gameOf(state.draft);
    if (isReplaced && game) redraw(game.form);
    library.value = "";
    showActions();
    refresh();
  });
  const opening = { draft: start.opening, play: null };
  addEventListener("popstate", () => arrive(() => lastVisit() ?? opening));
  // A scenario that was named to `warodds serve` comes before the last visit's.
  const isNamed = JSON.stringify(start.opening) !== JSON.stringify(games[0]?.even_fight);
  await arrive(() => (isNamed ? opening : (lastVisit() ?? opening)));
  // Anything chosen sooner would be replaced by the battle that arrives.
  wireLibrary(start);
  wireActions();
}

api.start().then(begin, complain);
