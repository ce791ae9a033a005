// Asking the server, which does all the arithmetic.

/** @import { Advice, Draft, Message, Odds, Start, Story } from "./types.js" */

/** An answer that the server would not, or could not, give. */
export class Refusal extends Error {
  /** @param {Pick<Message, "cause"> & Partial<Message>} detail */
  constructor(detail) {
    super(detail.cause);
    /** @type {Message} */
    this.detail = { path: [], help: null, line: null, ...detail };
  }
}

/**
 * @param {string} route
 * @param {RequestInit} [request]
 */
async function call(route, request) {
  let answer;
  try {
    answer = await (await fetch(`/api/${route}`, request)).json();
  } catch {
    throw new Refusal({ cause: "warodds is not answering", help: "start `warodds serve` again" });
  }
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

/**
 * @param {string} route
 * @param {{draft: Draft, seed?: string}} question
 */
function ask(route, question) {
  const headers = { "content-type": "application/json" };
  return call(route, { method: "POST", headers, body: JSON.stringify(question) });
}

/** @type {() => Promise<Start>} */
export const start = () => call("start");

/** @type {(file: Blob) => Promise<{draft: Draft}>} */
export const open = (file) => call("open", { method: "POST", body: file });

/** @type {(draft: Draft) => Promise<Odds>} */
export const odds = (draft) => ask("odds", { draft });

/** @type {(draft: Draft) => Promise<Advice>} */
export const impact = (draft) => ask("impact", { draft });

/** @type {(draft: Draft, seed: string) => Promise<Story>} */
export const roll = (draft, seed) => ask("roll", { draft, seed });

/** @type {(draft: Draft) => Promise<{draft: Draft}>} */
export const pin = (draft) => ask("pin", { draft });

/** @type {(draft: Draft) => Promise<{text: string}>} */
export const save = (draft) => ask("save", { draft });
