// What the page's address holds. People keep links, so every version here must go on opening.

/** @import { Display, Draft } from "./types.js" */
/** @import { Play, State } from "./state.js" */

import { Refusal } from "./api.js";

/** @typedef {{state: State} | {players: Display}} Linked */

/** A draft as JSON, in UTF-8, in URL-safe Base64. */
const VERSION_1 = "#v1=";
/** A `Linked` in the same way, but deflated. */
const VERSION_2 = "#v2=";

/** @type {(bytes: BlobPart, through: GenericTransformStream) => Response} */
const piped = (bytes, through) => new Response(new Blob([bytes]).stream().pipeThrough(through));

/** @param {Linked} linked */
export async function toLink(linked) {
  const deflated = piped(JSON.stringify(linked), new CompressionStream("deflate"));
  const bytes = new Uint8Array(await deflated.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return VERSION_2 + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} hash
 * @returns {Promise<Linked>}
 */
export async function fromLink(hash) {
  const version = [VERSION_1, VERSION_2].find((version) => hash.startsWith(version));
  if (!version) {
    throw new Refusal({ cause: "this link is not one that this version of warodds knows" });
  }
  try {
    const binary = atob(hash.slice(version.length).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
    if (version === VERSION_1) {
      return { state: asState({ draft: JSON.parse(new TextDecoder().decode(bytes)) }) };
    }
    const { state, players } = await piped(bytes, new DecompressionStream("deflate")).json();
    return players ? { players } : { state: asState(state) };
  } catch {
    throw damaged();
  }
}

export const damaged = () =>
  new Refusal({ cause: "this link is damaged", help: "copy the whole of it again" });

/**
 * Gives what came from outside the page every field of a state, or throws.
 * @type {(stored: any) => State}
 */
export function asState({ draft, play }) {
  return {
    draft: asDraft(draft),
    play: play ? asPlay(play) : null,
  };
}

/** @type {(stored: any) => Play} */
const asPlay = ({ draft, entries, faces = [] }) => ({
  draft: asDraft(draft),
  entries: entries.map(String),
  faces: faces.map(Number),
});

/** @type {(stored: any) => Draft} */
const asDraft = ({ system, file, notes, values, kept, places, source }) => ({
  system: String(system),
  file: String(file ?? ""),
  notes: String(notes ?? ""),
  values: { ...values },
  kept: String(kept ?? ""),
  places: Array.from(places ?? [], Number),
  source: String(source ?? ""),
});
