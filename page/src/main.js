// Holds the draft, and wires the page's parts to it.

/** @import { Draft } from "./types.js" */

import { advise } from "./advice.js";
import * as api from "./api.js";
import { byId, el, fill } from "./dom.js";
import { openFile, saveFile } from "./files.js";
import { drawForm } from "./form.js";
import { clearGrid, showGrid } from "./grid.js";
import { fromLink, toLink } from "./link.js";
import { announce, detailOf, inFull, showMessages } from "./messages.js";
import { showOutlook } from "./outlook.js";
import { tell } from "./story.js";

const { games, examples, opening } = await api.start();
let draft = opening;
let edits = 0;
let isAsking = false;

/** Asks for the odds, one question at a time, and shows only the answer to the latest draft. */
async function refresh() {
  edits += 1;
  if (isAsking) return;
  isAsking = true;
  document.body.ariaBusy = "true";
  let asked, answer;
  do {
    asked = edits;
    answer = await api.odds(draft).catch(detailOf);
  } while (asked !== edits);
  isAsking = false;
  if ("outlook" in answer) {
    document.title = `${answer.name} · warodds`;
    fill(byId("title"), answer.name);
    showOutlook(answer.outlook);
    showGrid(answer.axes, draft, { changed, pin, reveal });
    showMessages(null, answer.warnings, reveal);
  } else {
    showMessages(answer, [], reveal);
  }
  document.body.ariaBusy = "false";
}

function changed() {
  refresh();
  byId("library", HTMLSelectElement).value = "";
  history.replaceState(null, "", toLink(draft));
}

/** @param {Draft} next */
function show(next) {
  const game = games.find(({ system }) => system === next.system);
  if (!game) throw new api.Refusal({ cause: "this link is for a game that warodds does not know" });
  draft = structuredClone(next);
  for (const result of document.querySelectorAll(".result")) fill(result);
  fill(byId("notes"), draft.notes);
  byId("about").hidden = !draft.notes;
  byId("library", HTMLSelectElement).value = "";
  clearGrid();
  drawForm(game.form, draft.values, changed);
  return refresh();
}

/**
 * Moves to another scenario. Back returns to this one, so nothing typed is lost.
 * @param {Draft} next
 */
function visit(next) {
  show(next);
  history.pushState(null, "", toLink(draft));
}

async function showLinked() {
  try {
    await show(location.hash ? fromLink(location.hash) : opening);
  } catch (error) {
    await show(opening);
    complain(error);
  }
}

/** @param {unknown} error */
function complain(error) {
  announce(inFull(detailOf(error)));
}

function pin() {
  api.pin(draft).then((pinned) => visit(pinned.draft), complain);
}

/** @param {string} pane The one part of the page that a narrow screen shows. */
function showPane(pane) {
  document.body.dataset["pane"] = pane;
  for (const tab of byId("panes").querySelectorAll("button")) {
    tab.ariaPressed = String(tab.value === pane);
  }
}

/**
 * Brings part of a control into view, wherever it is, and focuses the control.
 * @param {HTMLElement} piece
 */
function reveal(piece) {
  showPane(piece.closest(".army")?.id ?? "field");
  byId("rules-dialog", HTMLDialogElement).close();
  piece.closest("dialog")?.showModal();
  piece.scrollIntoView({ block: "center" });
  const input = piece.parentElement?.querySelector("input, select");
  if (input instanceof HTMLElement) input.focus();
}

/**
 * Opens a dialog, and fills part of it when an answer comes.
 * @param {string} id
 * @param {Promise<HTMLElement[]>} content
 */
async function present(id, content) {
  const place = byId(id);
  const dialog = place.closest("dialog");
  if (!dialog?.open) {
    fill(place, el("p", { class: "footnote" }, "Working it out…"));
    dialog?.showModal();
  }
  const failed = (/** @type {unknown} */ error) => [
    el("p", { class: "message error wide", role: "alert" }, inFull(detailOf(error))),
  ];
  fill(place, ...(await content.catch(failed)));
}

/** @param {string} seed Blank for a new one. */
function roll(seed) {
  const told = api.roll(draft, seed).then((story) => {
    byId("seed", HTMLInputElement).value = story.seed;
    return tell(story);
  });
  present("story", told);
}

function wireLibrary() {
  const library = byId("library", HTMLSelectElement);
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
    const chosen = drafts[Number(library.value)];
    if (!chosen) return;
    const { value } = library;
    visit(chosen);
    // It stays on the choice, so that the arrow keys can walk through the examples.
    library.value = value;
  });
}

function wireFiles() {
  const picker = byId("file", HTMLInputElement);
  byId("open").addEventListener("click", () => picker.click());
  byId("save").addEventListener("click", () => saveFile(draft).catch(complain));
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await openFile(file).then(visit, complain);
    picker.value = "";
  });
}

function wireDialogs() {
  byId("show-rules").addEventListener("click", () =>
    byId("rules-dialog", HTMLDialogElement).showModal(),
  );
  byId("advise").addEventListener("click", () => present("advice", api.impact(draft).then(advise)));
  for (const id of ["roll", "roll-again"]) byId(id).addEventListener("click", () => roll(""));
  byId("replay").addEventListener("submit", (event) => {
    event.preventDefault();
    roll(byId("seed", HTMLInputElement).value);
  });
  for (const close of document.querySelectorAll(".close")) {
    close.addEventListener("click", () => close.closest("dialog")?.close());
  }
}

wireLibrary();
wireFiles();
wireDialogs();
for (const tab of byId("panes").querySelectorAll("button")) {
  tab.addEventListener("click", () => showPane(tab.value));
}
addEventListener("popstate", showLinked);
await showLinked();
