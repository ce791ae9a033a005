// The Design view: the book and its forms on one side, an analysis on the other, all kept in step.

/** @import { Draft, Start } from "../types.js" */
/** @import { Change } from "./answer.js" */
/** @import { BookHost } from "./book.js" */
/** @import { Analysis } from "./inquiry.js" */
/** @import { Context } from "./tools.js" */

import { Refusal, Silence } from "../api.js";
import { button, byId, el, fill } from "../dom.js";
import { editInstead, editsDone, isUndoKey } from "../edits.js";
import { complain, dismiss, tell } from "../notices.js";
import { counted } from "../wording.js";
import { drawAnswer } from "./answer.js";
import { addEdition, bookBasis, bookPane, editText, offerMore, welcome } from "./book.js";
import { canRedo, canUndo, desk, onChange, redo, undo, update } from "./desk.js";
import { editor, formEdits, showForm } from "./editor.js";
import { ask, editBook } from "./engine.js";
import { add, newFile, read, saveAll, textOf } from "./files.js";
import { Inquiry } from "./inquiry.js";
import { onTurn, open, turnTo } from "./tabs.js";
import {
  compare,
  editionChoices,
  orders,
  review,
  sweep,
  targets,
  variationPickers,
} from "./tools.js";
import { Tuner, tune } from "./tune.js";
import { aside, labelled, select, show } from "./widgets.js";

const RETRY_MS = 1500;
const TOOLS = { compare, sweep, targets, review, tune, orders };
const root = byId("design");
const part = (/** @type {string} */ name) => byId(`design-${name}`);

/** @type {(name: string) => Inquiry} */
const inquiryFor = (name) => new Inquiry((answer) => drawAnswer(answer, { stem: name, take }));
const inquiries = /** @type {Record<Analysis, Inquiry>} */ (
  Object.fromEntries(Object.keys(TOOLS).map((name) => [name, inquiryFor(name)]))
);
const tuner = new Tuner(inquiries.tune, () => turnTo("compare"));

/** @type {BookHost} */
let host;
/** @type {Context | null} */
let context = null;
let work = new AbortController();

/** @param {Change} change */
async function take({ kind, changes, words }) {
  dismiss();
  const before = desk.files.length;
  if (!(await editBook({ kind: "apply", changes }))) return;
  const isNew = desk.files.length > before;
  tell(
    `${words}.${isNew ? ` That is in a new file, ${desk.files.at(-1)?.name}.` : ""} Undo takes it back.`,
  );
  if (kind !== "visit") return;
  if (desk.comparesAll) update({ comparesAll: false });
  turnTo("compare");
}

async function refresh() {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  if (root.hidden) return;
  root.ariaBusy = "true";
  showActions();
  for (const [name, tool] of Object.entries(TOOLS)) {
    inquiries[/** @type {Analysis} */ (name)].keepOnlyFor(context && tool.asked(context));
  }
  try {
    const contents = await ask({ kind: "contents" }, { signal });
    const lists = await ask({ kind: "battle" }, { signal }).catch((error) => {
      if (error instanceof Silence || !(error instanceof Refusal)) throw error;
      return null;
    });
    context = { contents, lists };
    await Promise.all([
      showChoices(context),
      showEditor(context, signal),
      showAnalysis(context),
      showTally(context, signal),
    ]);
  } catch (error) {
    if (signal.aborted) return;
    complain(error);
    if (error instanceof Silence)
      setTimeout(() => signal.aborted || (dismiss(), refresh()), RETRY_MS);
  }
  if (!signal.aborted) root.ariaBusy = "false";
}

function showActions() {
  const able = { undo: canUndo(), redo: canRedo(), save: desk.files.length > 0 };
  for (const [name, isAble] of Object.entries(able)) part(name).ariaDisabled = `${!isAble}`;
  root.classList.toggle("empty", desk.files.length === 0);
}

/** @param {Context} context */
function showChoices({ contents }) {
  const battles = contents.files
    .filter((it) => it.is_battle)
    .map(({ file, title }) => ({ value: file, label: title }));
  const none = [{ value: "", label: "None yet" }];
  return show(
    part("choices"),
    [battles, editionChoices(contents), contents.battle, contents.edition],
    () => [
      labelled(
        "Battle",
        select(battles.length > 0 ? battles : none, contents.battle, (battle) =>
          update({ battle, places: [] }),
        ),
      ),
      labelled(
        "Edition",
        select(editionChoices(contents), contents.edition, (edition) => update({ edition })),
      ),
    ],
  );
}

/** @type {(context: Context, signal: AbortSignal) => Promise<unknown>} */
function showEditor({ contents, lists }, signal) {
  const pane = open.editor;
  editor.hidden = pane === "book";
  if (pane === "book")
    return show(part("about"), bookBasis(contents), () => bookPane(contents, host));
  const ofEdition = pane === "rules";
  const file = ofEdition ? !contents.is_edition_idle && contents.edition : contents.battle;
  const listed = contents.files.find((it) => it.file === file);
  const link = (/** @type {string} */ text, /** @type {() => Promise<unknown>} */ act) =>
    button(text, { class: "link" }, () => editsDone().then(act).catch(complain));
  const copy = async () => listed && addEdition(newFile("edition", await textOf(listed.file)));
  const toTable = async () => leave(await ask({ kind: "draft" }));
  const about = () => [
    el("h2", {}, listed?.title ?? (ofEdition ? "Rules as written" : "No battle")),
    listed &&
      el(
        "div",
        { class: "actions" },
        link("Rename, or edit as text", () => editText(listed.file)),
        ofEdition ? link("Make a copy", copy) : link("Take to the table", toTable),
      ),
    ofEdition &&
      !listed &&
      aside(
        "Change any rule to start an edition. It applies to every battle, and changes none of their files.",
      ),
    ofEdition &&
      contents.is_edition_idle &&
      aside("The edition in force is for another game than this battle’s."),
    listed?.extends &&
      aside(`It builds on ${listed.extends}, whose values stand where it gives none.`),
    !ofEdition && variationPickers(lists),
  ];
  const basis = [
    pane,
    listed,
    contents.is_edition_idle,
    !ofEdition && [lists?.axes, lists?.places],
  ];
  return Promise.all([show(part("about"), basis, about), showForm(ofEdition, signal)]);
}

/** @param {Context} context */
async function showAnalysis(context) {
  const [name, tool] = [open.analysis, TOOLS[open.analysis]];
  const [inquiry, asked] = [inquiries[name], tool.asked(context)];
  const parts = name === "tune" ? [tuner.element, inquiry.element] : [inquiry.element];
  if (part("answer").lastChild !== inquiry.element) fill(part("answer"), ...parts);
  if (!context.contents.battle) {
    part("answer").hidden = true;
    const offer = button("Add a battle…", { class: "primary" }, () => offerMore(host));
    const text = el("p", {}, "The book has no battle to try the rules on.");
    return show(part("tool"), null, () => [el("div", { class: "options" }, text, offer)]);
  }
  part("answer").hidden = false;
  const basis = [name, context, { ...desk, files: null, pinned: Boolean(desk.pinned) }];
  await show(part("tool"), basis, () => tool.controls(context));
  return name === "tune" ? tuner.follow(context) : asked ? inquiry.ask(asked) : inquiry.say();
}

/**
 * The targets are judged whatever is on show.
 * @type {(context: Context, signal: AbortSignal) => Promise<void>}
 */
async function showTally(context, signal) {
  const [pill, asked] = [part("tally"), targets.asked(context)];
  pill.ariaBusy = "true";
  if (asked) await inquiries.targets.ask(asked);
  if (signal.aborted) return;
  const { met = 0, all = 0, faulty_files: faulty = 1 } = inquiries.targets.answer?.tally ?? {};
  const text = all > 0 ? `${met} of ${counted(all, "target")} met` : "No targets yet";
  fill(pill, faulty > 0 ? "Something to mend" : text);
  pill.dataset["verdict"] = faulty > 0 || met < all ? "failed" : all > 0 ? "passed" : "";
  pill.ariaBusy = "false";
}

/** @param {File[]} chosen */
export const openFiles = async (chosen) => add(await read(chosen));

/** @type {(draft?: Draft) => void} */
let leave;

/**
 * Sets the view up, the first time that it is wanted.
 * @param {Start} start
 * @param {typeof leave} onLeave It is given a battle to put on the table, if there is one.
 */
export async function prepare(start, onLeave) {
  const picker = byId("design-files", HTMLInputElement);
  const examples = await ask(
    { kind: "examples" },
    { book: { files: [], battle: "", places: [], edition: "" } },
  );
  [host, leave] = [{ start, examples, open: () => picker.click(), redraw: refresh }, onLeave];
  const actions = {
    undo: () => (dismiss(), undo()),
    redo,
    open: host.open,
    save: () => desk.files.length > 0 && saveAll().then(refresh),
    leave: () => leave(),
    tally: () => turnTo("targets"),
    skip: () => part("analyses").querySelector("button")?.focus(),
  };
  /** @param {() => unknown} action */
  const act = (action) => editsDone().then(action).catch(complain);
  for (const [name, action] of Object.entries(actions))
    part(name).addEventListener("click", () => act(action));
  picker.addEventListener("change", async () => {
    await openFiles([...(picker.files ?? [])]).catch(complain);
    picker.value = "";
  });
  root.addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  root.addEventListener("drop", (event) => {
    const dropped = [...(event.dataTransfer?.files ?? [])];
    if (dropped.length === 0) return;
    event.preventDefault();
    openFiles(dropped).catch(complain);
  });
  addEventListener("keydown", (event) => {
    if (root.hidden || !isUndoKey(event)) return;
    event.preventDefault();
    act(event.shiftKey ? redo : actions.undo);
  });
  fill(part("welcome"), ...welcome(host));
  part("about").after(editor);
  onChange(refresh);
  onTurn(refresh);
}

/** @param {boolean} isShown */
export function setShown(isShown) {
  root.hidden = !isShown;
  editInstead(isShown ? formEdits : null);
  if (!isShown) for (const inquiry of Object.values(inquiries)) inquiry.keepOnlyFor(null);
  return refresh();
}
