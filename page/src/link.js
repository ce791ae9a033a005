// The draft in the page's address. People keep links, so every version here must go on opening.

/** @import { Draft } from "./types.js" */

import { Refusal } from "./api.js";

/** Version 1 is the draft as JSON, in UTF-8, in URL-safe Base64. */
const VERSION_1 = "#v1=";

/** @param {Draft} draft */
export function toLink(draft) {
  const bytes = new TextEncoder().encode(JSON.stringify(draft));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return VERSION_1 + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} hash
 * @returns {Draft}
 */
export function fromLink(hash) {
  if (!hash.startsWith(VERSION_1)) {
    throw new Refusal({ cause: "this link is not one that this version of warodds knows" });
  }
  try {
    const binary = atob(hash.slice(VERSION_1.length).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
    const draft = JSON.parse(new TextDecoder().decode(bytes));
    return {
      system: String(draft.system),
      file: String(draft.file ?? ""),
      notes: String(draft.notes ?? ""),
      values: { ...draft.values },
      kept: String(draft.kept ?? ""),
      places: Array.from(draft.places ?? [], Number),
    };
  } catch {
    throw new Refusal({ cause: "this link is damaged", help: "copy the whole of it again" });
  }
}
