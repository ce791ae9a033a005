// The list of the book's files, and the ways to add to it.

/** @import { Child } from "../dom.js" */
/** @import { BookFile, Contents, Draft, ExampleBook, Listed, Start } from "../types.js" */

import { ask as askTable } from "../api.js";
import { textBox } from "../controls.js";
import { errorLine, openDialog } from "../dialogs.js";
import { button, el, fill } from "../dom.js";
import { removeButton } from "../names.js";
import { complain } from "../notices.js";
import { state } from "../state.js";
import { sentence } from "../wording.js";
import { desk, fileCalled, isSame, isStored, update } from "./desk.js";
import { editBook } from "./engine.js";
import { add, isSaved, newFile, remove, save, textOf } from "./files.js";
import { aside, labelled } from "./widgets.js";

/**
 * What the pane's buttons need from the view around it.
 * @typedef {object} BookHost
 * @property {Start} start
 * @property {ExampleBook[]} examples
 * @property {() => void} open Asks for files from the disk.
 * @property {() => void} redraw
 */

/** @type {(contents: Contents) => unknown} All that the pane shows. */
export const bookBasis = (contents) => [contents, desk.files.map(isSaved), isStored];

/** @type {(contents: Contents, host: BookHost) => Child[]} */
export function bookPane(contents, host) {
  /** @type {(title: string, belongs: (file: Listed) => unknown) => Child} */
  const shelf = (title, belongs) => {
    const items = contents.files.filter(belongs).map((listed) => item(listed, contents, host));
    return (
      items.length > 0 && el("div", {}, el("h4", {}, title), el("ul", { class: "files" }, ...items))
    );
  };
  const kept =
    "This browser keeps the book, but may forget it. Save what you could not make again.";
  const unkept = "This browser is not keeping the book. Save it before you close the tab.";
  return [
    shelf("Battles", (file) => file.is_battle),
    shelf("Editions of the rules", (file) => !file.is_battle && file.game),
    shelf("Files that cannot be read", (file) => !file.is_battle && !file.game),
    el(
      "div",
      { class: "actions" },
      button("Open files…", {}, host.open),
      button("Add…", {}, () => offerMore(host)),
    ),
    isStored ? aside(kept) : el("p", { class: "message error", role: "alert" }, unkept),
  ];
}

/** @type {(listed: Listed, contents: Contents, host: BookHost) => HTMLElement} */
function item({ file, title, is_battle, extends: parent, fault }, { battle, edition }, { redraw }) {
  const choose = () =>
    update(is_battle ? { battle: file, places: [] } : { edition: file === edition ? "" : file });
  const isChosen = file === battle || file === edition;
  const own = fileCalled(file);
  const about = [file, parent && `builds on ${parent}`, own && !isSaved(own) && "not saved"];
  const name = button(title, { class: "name", "aria-pressed": `${isChosen}` }, choose);
  name.append(el("small", {}, about.filter(Boolean).join(" · ")));
  /** @type {(text: string, act: () => Promise<unknown>) => HTMLElement} */
  const action = (text, act) =>
    button(text, { class: "link", "aria-label": `${text} ${file}` }, () => act().catch(complain));
  return el(
    "li",
    { "data-path": `file ${file}` },
    name,
    action("Edit", () => editText(file)),
    action("Save", () => save(file).then(redraw)),
    removeButton(file, () => void remove(file).catch(complain)),
    fault && el("p", { class: "message error" }, sentence(fault)),
  );
}

/**
 * A file's name and its very text, for what no form has: comments, named variations, a payoff.
 * @param {string} file
 */
export async function editText(file) {
  const [opened, text] = [fileCalled(file), await textOf(file)];
  if (document.querySelector("dialog[open]")) return;
  const [name, area] = [
    textBox(file, {}),
    el("textarea", { rows: "18", spellcheck: "false" }, text),
  ];
  const [fault, shown] = [el("div"), area.value];
  const keep = el(
    "div",
    { class: "actions spaced" },
    el("button", { class: "primary" }, "Keep the changes"),
  );
  const form = el(
    "form",
    { class: "fields" },
    labelled("Name of the file", name),
    labelled("Its text", area),
    fault,
    keep,
  );
  const dialog = openDialog("Edit the file", form);
  dialog.classList.add("design", "roomier");
  // A stray tap must not throw away a page of typing.
  area.addEventListener("input", () => dialog.setAttribute("closedby", "none"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!isSame(opened, fileCalled(file))) {
      const text = "Another tab has changed this file. Copy what you need, and open it again.";
      return fill(fault, el("p", { class: "message error", role: "alert" }, text));
    }
    // A box of text forgets how the lines ended.
    const edited =
      area.value === shown
        ? text
        : area.value.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
    await editBook({ kind: "file", file, name: name.value, text: edited }).then(
      () => dialog.close(),
      (error) => fill(fault, errorLine(error)),
    );
  });
}

/** @param {Draft} draft */
async function addDraft(draft) {
  const { text } = await askTable("save", { draft });
  const file = newFile(draft.file || draft.system, text);
  update(({ files }) => ({ files: [...files, file], battle: file.name, places: [] }));
}

/** @type {(file: BookFile) => void} */
export const addEdition = (file) =>
  update(({ files }) => ({ files: [...files, file], edition: file.name }));

/** @param {BookHost} host */
export function offerMore({ start, examples }) {
  /** @type {(text: string, act: () => unknown) => HTMLElement} */
  const offer = (text, act) =>
    button(text, { class: "offer" }, async () => {
      // What it does may open a dialog of its own.
      await new Promise((resolve) => (dialog.addEventListener("close", resolve), dialog.close()));
      await Promise.resolve(act()).catch(complain);
    });
  const blank = (/** @type {string} */ system) => newFile("edition", `system = "${system}"\n`);
  const dialog = openDialog(
    "Add to the book",
    el("h4", {}, "Your own"),
    offer("The battle on the table", () => addDraft(state.draft)),
    ...start.games.flatMap(({ system, title, even_fight }) => [
      offer(`A new battle: ${title}`, () => addDraft(even_fight)),
      offer(`A new edition: ${title}`, () => addEdition(blank(system))),
    ]),
    el("h4", { class: "spaced" }, "Examples"),
    ...examples.map(({ name, files }) => offer(name, () => add(files))),
    ...start.examples.map(({ name, draft }) =>
      offer(name, () => add([{ name: `${draft.file}.toml`, text: draft.source, typed: null }])),
    ),
  );
  dialog.classList.add("small");
}

/** @param {BookHost} host What stands in for the whole view while the book is empty. */
export function welcome(host) {
  const example = () => add(host.examples[0]?.files ?? []).catch(complain);
  const step = (/** @type {string} */ name, /** @type {string} */ text) =>
    el("li", {}, el("b", {}, name), ` ${text}`);
  return [
    el("h2", {}, "Balance your rules"),
    el(
      "p",
      {},
      "Keep a book of battles, try a new edition of the rules on all of them, and see what it does.",
    ),
    el(
      "ol",
      {},
      step("Review", "the rules for faults."),
      step("Set targets", "that say what a good game looks like."),
      step("Change the rules,", "or tune them until the targets are met."),
      step("Compare", "the new edition with the old, and save it."),
    ),
    el(
      "div",
      { class: "actions" },
      button("Try the example book", { class: "primary" }, example),
      button("Open files…", {}, host.open),
      button("Start another way…", {}, () => offerMore(host)),
    ),
  ];
}
