// One question that follows the book: its work ends as soon as it is no longer the question.

/** @import { Child } from "../dom.js" */
/** @import { Answer, Book, DesignQuestion, News } from "../types.js" */

import { Silence } from "../api.js";
import { errorLine } from "../dialogs.js";
import { button, el } from "../dom.js";
import { ask } from "./engine.js";
import { isPhone } from "./picture.js";
import { show } from "./widgets.js";

/** @typedef {"compare" | "sweep" | "targets" | "review" | "tune" | "orders"} Analysis */
/** @typedef {{book: Book, question: Extract<DesignQuestion, {kind: Analysis}>}} Asked */

export class Inquiry {
  #place = el("div", { class: "answer" });
  #meter = el("progress", { hidden: true, "aria-label": "Work done" });
  element = el("div", { class: "inquiry" }, this.#meter, this.#place);

  /** The question that is being worked on or has been answered. */
  #asked = "";
  #work = new AbortController();
  #done = Promise.resolve();
  #draw;
  #latest = () => /** @type {Child[]} */ ([]);
  #drawings = 0;

  /** Its answer, while that is the present question's. */
  answer = /** @type {Answer | null} */ (null);
  isWorking = false;
  /** @type {(news: News) => void} */
  hear = () => {};

  /** @param {(answer: Answer) => Child[]} draw */
  constructor(draw) {
    this.#draw = draw;
    isPhone.addEventListener("change", () => this.#show(this.#latest));
  }

  /**
   * Ends any work, and marks any answer as out of date, unless it is for this question.
   * @param {Asked | null} asked
   * @returns {boolean} Whether it is.
   */
  keepOnlyFor(asked) {
    if (this.#asked === JSON.stringify(asked)) return true;
    this.#work.abort();
    [this.#asked, this.answer, this.isWorking, this.#meter.hidden] = ["", null, false, true];
    this.#place.ariaBusy = "true";
    return false;
  }

  /** @param {Asked} asked */
  ask(asked) {
    if (this.keepOnlyFor(asked)) return this.#done;
    [this.#asked, this.#work, this.isWorking] = [
      JSON.stringify(asked),
      new AbortController(),
      true,
    ];
    this.#meter.removeAttribute("value");
    this.#meter.hidden = false;
    return (this.#done = this.#run(asked, this.#work.signal));
  }

  /** @param {...Child} content What stands in place of an answer. */
  say(...content) {
    this.keepOnlyFor(null);
    return this.#show(() => content);
  }

  /** @type {(asked: Asked, signal: AbortSignal) => Promise<void>} */
  async #run(asked, signal) {
    const hear = (/** @type {News} */ news) => {
      if (signal.aborted) return;
      if (news.kind === "progress") this.#meter.value = news.share;
      this.hear(news);
    };
    let build;
    try {
      const answer = (this.answer = await ask(asked.question, { book: asked.book, signal, hear }));
      build = () => this.#draw(answer);
    } catch (error) {
      if (signal.aborted) return;
      const line = errorLine(error);
      if (error instanceof Silence) {
        this.#asked = "";
        line.append(
          " ",
          button("Try again", { class: "link" }, () => this.ask(asked)),
        );
      }
      build = () => [line];
    }
    [this.isWorking, this.#meter.hidden] = [false, true];
    await this.#show(build);
  }

  /** @param {() => Child[]} build */
  async #show(build) {
    const asked = this.#asked;
    this.#latest = build;
    await show(this.#place, ++this.#drawings, build);
    if (asked === this.#asked) this.#place.ariaBusy = "false";
  }
}
