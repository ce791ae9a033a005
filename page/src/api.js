// Asking the engine, which does all the arithmetic. `types.d.ts` is generated from its Rust.

/** @import { Answers, Message, News, Opened, Request, Start } from "./types.js" */

import { hasServer, send } from "./transport.js";

/** An answer that the engine would not, or could not, give. */
export class Refusal extends Error {
  /** @param {Pick<Message, "cause"> & Partial<Message>} detail */
  constructor(detail) {
    super(detail.cause);
    /** @type {Message} */
    this.detail = { path: [], label: "", help: null, line: null, ...detail };
  }
}

/** No answer came from the server, so asking again may help. */
export class Silence extends Refusal {
  constructor() {
    super({ cause: "warodds is not answering", help: "is `warodds serve` still running?" });
  }
}

/**
 * What to tell the user of an error. Anything but a refusal is a bug, and is thrown on.
 * @param {unknown} error
 */
export function detailOf(error) {
  if (error instanceof Refusal) return error.detail;
  throw error;
}

/**
 * @param {string} route
 * @param {Blob | string | null} body
 * @param {AbortSignal} [signal]
 * @param {(news: News) => void} [hear] For a route that tells how its work is going.
 */
export async function call(route, body, signal, hear) {
  const hearLine = hear && ((/** @type {string} */ line) => hear(JSON.parse(line).news));
  let answer;
  try {
    answer = JSON.parse(await send(route, body, signal, hearLine));
  } catch (error) {
    const help = "it needs a browser from 2024 or later, with WebAssembly allowed";
    throw hasServer ? new Silence() : new Refusal({ cause: `warodds stopped: ${error}`, help });
  } finally {
    signal?.throwIfAborted();
  }
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

/** @type {() => Promise<Start>} */
export const start = () => call("start", null);

/** @type {(file: Blob) => Promise<Opened>} */
export const open = (file) => call("open", file);

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Pick<Request, "draft"> & Partial<Request>} question
 * @param {AbortSignal} [signal] Ends the work, and rejects with its reason.
 * @returns {Promise<Answers[Route]>}
 */
export const ask = (route, question, signal) => call(route, JSON.stringify(question), signal);
