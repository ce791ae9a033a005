// Opening and saving scenario files. The browser reads and writes them; the engine never does.

import { ask, open } from "./api.js";
import { el } from "./dom.js";
import { edit } from "./edits.js";
import { state } from "./state.js";

/** @param {File} file */
export async function openFile(file) {
  const { draft } = await open(file);
  return { ...draft, file: file.name.replace(/\.toml$/i, "") };
}

/** Saves a file that runs: a target that no longer fits goes first, if the user agrees. */
export async function saveFile() {
  if (!(await edit({ kind: "tidy" }))) return;
  const { draft } = state;
  const { text } = await ask("save", { draft });
  download(`${draft.file || draft.system}.toml`, new Blob([text], { type: "application/toml" }));
}

/** @type {(name: string, content: Blob) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  // Safari reads it after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
