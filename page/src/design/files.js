// Files into the book and out of it.

/** @import { BookFile } from "../types.js" */

import { Refusal } from "../api.js";
import { confirm } from "../dialogs.js";
import { el } from "../dom.js";
import { download } from "../files.js";
import { recall, remember } from "../storage.js";
import { bookOf, desk, fileCalled, isSame, update, withFiles } from "./desk.js";
import { ask } from "./engine.js";
import { crc32, zip } from "./zip.js";

const MOST_BYTES = 256 << 10;

/** @param {BookFile} file */
const checksum = (file) => crc32(JSON.stringify(file));

/** The checksum of each file as it was last opened or saved, by its name. */
const onDisk = () => recall("saved", (pairs) => new Map(pairs)) ?? new Map();

/** @param {BookFile} file */
export const isSaved = (file) => onDisk().get(file.name) === checksum(file);

/** @param {BookFile[]} files */
function noteSaved(files) {
  remember("saved", [
    ...new Map([...onDisk(), ...files.map((it) => /** @type {const} */ ([it.name, checksum(it)]))]),
  ]);
}

/**
 * Asks before work that is nowhere else is lost: Undo does not outlive the tab.
 * @type {(files: BookFile[], yes: string) => Promise<boolean> | true}
 */
function mayLose(files, yes) {
  const unsaved = files.filter((file) => !isSaved(file)).map(({ name }) => el("li", {}, name));
  const list = el("ul", { class: "bullets" }, ...unsaved);
  return unsaved.length === 0 || confirm("Not saved since it was changed", list, yes);
}

/** @param {File[]} chosen */
export async function read(chosen) {
  const large = chosen.find(({ size }) => size > MOST_BYTES);
  if (large)
    throw new Refusal({ label: large.name, cause: "this is past the page’s limit of 256 KiB" });
  const files = [];
  for (const file of chosen) {
    const bytes = [...new Uint8Array(await file.arrayBuffer())];
    files.push(
      await ask({ kind: "open", name: file.name, bytes }, { book: { ...bookOf(), files: [] } }),
    );
  }
  return files;
}

/**
 * Adds files in the place of their namesakes, and turns to the first battle among them. With no
 * battle among them, it puts the first edition in force.
 * @param {BookFile[]} files They are on a disk, or can be had again.
 */
export async function add(files) {
  const replaced = files.flatMap((file) => {
    const old = fileCalled(file.name);
    return old && !isSame(old, file) ? [old] : [];
  });
  if (!(await mayLose(replaced, "Replace"))) return;
  const book = { ...bookOf(), files: withFiles(desk.files, files) };
  const contents = await ask({ kind: "contents" }, { book });
  const added = contents.files.filter(({ file, fault }) => !fault && fileCalled(file, files));
  const battle = added.find(({ is_battle }) => is_battle)?.file;
  const edition = added.find(({ file }) => added.every((other) => other.extends !== file))?.file;
  noteSaved(files);
  update((desk) => ({
    files: withFiles(desk.files, files),
    ...(battle ? { battle, places: [] } : edition && { edition }),
  }));
}

/**
 * A file with a name like `stem` that no other has.
 * @type {(stem: string, text: string) => BookFile}
 */
export function newFile(stem, text) {
  const taken = desk.files.map(({ name }) => name.toLowerCase());
  let name = `${stem}.toml`;
  for (let number = 2; taken.includes(name.toLowerCase()); number++)
    name = `${stem}-${number}.toml`;
  return { name, text, typed: null };
}

/** @param {string} name */
export async function remove(name) {
  const isIt = (/** @type {BookFile} */ file) => file.name === name;
  if (!(await mayLose(desk.files.filter(isIt), "Remove"))) return;
  update(({ files }) => ({ files: files.filter((file) => !isIt(file)) }));
}

/** @param {string} name Of a file, whose text it gives with all that has been typed in its form. */
export const textOf = async (name) => (await ask({ kind: "save", name }))[0]?.text ?? "";

/** @param {string} name */
export async function save(name) {
  const files = desk.files.filter((file) => file.name === name);
  download(name, new Blob([await textOf(name)], { type: "application/toml" }));
  noteSaved(files);
}

export async function saveAll() {
  const { files } = desk;
  download("book.zip", zip(await ask({ kind: "save", name: null })));
  noteSaved(files);
}
