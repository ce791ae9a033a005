// Opening and saving scenario files. The browser reads and writes them; the server never does.

/** @import { Draft } from "./types.js" */

import * as api from "./api.js";
import { el } from "./dom.js";

/** @param {File} file */
export async function openFile(file) {
  const { draft } = await api.open(file);
  return { ...draft, file: file.name.replace(/\.toml$/i, "") };
}

/** @param {Draft} draft */
export async function saveFile(draft) {
  const { text } = await api.save(draft);
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  el("a", { href, download: `${draft.file || draft.system}.toml` }).click();
  URL.revokeObjectURL(href);
}
