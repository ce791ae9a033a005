// Asking the engine about the book, and having it edit the book.

/** @import { Editable } from "../edits.js" */
/** @import { Book, BookEdit, DesignAnswers, DesignQuestion, News } from "../types.js" */

import { call } from "../api.js";
import { editIn } from "../edits.js";
import { bookOf, catchUp, update } from "./desk.js";

/**
 * @template {DesignQuestion} Question
 * @param {Question} question
 * @param {{book?: Book, signal?: AbortSignal, hear?: (news: News) => void}} [options]
 * @returns {Promise<DesignAnswers[Question["kind"]]>}
 */
export const ask = (question, { book = bookOf(), signal, hear } = {}) =>
  call("design", JSON.stringify({ book, question }), signal, hear ?? (() => {}));

/** What an edit was worked out from. If it has changed meanwhile, the edit is worked out again. */
export function snapshot() {
  catchUp();
  return JSON.stringify(bookOf());
}

/**
 * @param {BookEdit} edit
 * @param {string} [battle] The one that it is about, if that is not the one in view.
 * @returns {Promise<boolean>} Whether it was made. It rejects if the engine refuses.
 */
export function editBook(edit, battle) {
  /** @type {Editable<BookEdit>} */
  const book = {
    id: () => "",
    snapshot,
    async propose(edit) {
      const edited = await ask(
        { kind: "edit", edit },
        { book: { ...bookOf(), ...(battle && { battle }) } },
      );
      const { dropped, book } = edited;
      return { dropped, accept: () => update(battle ? { files: book.files } : book) };
    },
  };
  return editIn(book, edit);
}
