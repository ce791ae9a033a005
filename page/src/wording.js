// The engine's messages as sentences.

/** @import { Message } from "./types.js" */

/** @param {Message} message */
export function sentence({ cause, help, line }) {
  const texts = [line === null ? cause : `line ${line}: ${cause}`, ...(help ? [help] : [])];
  const mend = (/** @type {string} */ text) =>
    text
      .replace(
        /^(?!warodds)[a-z]+\b(?![._])/,
        (word) => word.charAt(0).toUpperCase() + word.slice(1),
      )
      .replace(/[^.?]$/, "$&.");
  return texts.map(mend).join(" ").replaceAll("`", "");
}

/**
 * A message with what it is about, for where it cannot stand beside its control.
 * @param {Message} message
 */
export const inFull = (message) => (message.label ? `${message.label}: ` : "") + sentence(message);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * One of a file's words, such as `fewer_banners`, as people write it. The engine reads either.
 * @param {string} word
 */
export const spaced = (word) => word.replaceAll("_", " ");
