// Tuning: the one analysis that waits to be started, shows its best so far, and gives an edition.

/** @import { Child } from "../dom.js" */
/** @import { ControlRange, Knob, News } from "../types.js" */
/** @import { Inquiry } from "./inquiry.js" */
/** @import { Context, Tool } from "./tools.js" */

import { chip } from "../controls.js";
import { button, el, fill } from "../dom.js";
import { tell } from "../notices.js";
import { counted } from "../wording.js";
import { bookOf, desk, update } from "./desk.js";
import { newFile } from "./files.js";
import { aside, rangeOf, show } from "./widgets.js";

/** @param {Context} context */
const rulesOf = ({ lists }) =>
  lists?.controls.filter(({ range }) => range.path.startsWith("rules.")) ?? [];

/** @param {Context} context */
const ticked = (context) =>
  desk.vary.filter(({ path }) => rulesOf(context).some(({ range }) => range.path === path));

/** @param {Knob} knob */
function ruleRow(knob) {
  const { path } = knob.range;
  const range = desk.vary.find((other) => other.path === path);
  /** @type {(range?: ControlRange, typedIn?: Element) => void} */
  const set = (range, typedIn) =>
    update(({ vary }) => {
      const index = vary.findIndex((other) => other.path === path);
      return {
        vary: vary.toSpliced(index < 0 ? vary.length : index, 1, ...(range ? [range] : [])),
      };
    }, typedIn);
  const tick = chip(knob.label, Boolean(range), (is) => set(is ? knob.range : undefined));
  const now = range && el("small", {}, knob.now ? `now ${knob.now}` : "not set now");
  return el(
    "li",
    { "data-path": `vary ${path}`, class: range ? "ticked" : null },
    tick,
    now,
    range && rangeOf(knob, range, set),
  );
}

/** @type {Tool} */
export const tune = {
  controls(context) {
    const groups = new Set(rulesOf(context).map(({ group }) => group));
    const fold = (/** @type {string} */ group, /** @type {number} */ index) => {
      const knobs = rulesOf(context).filter((knob) => knob.group === group);
      const open =
        index === 0 || knobs.some(({ range }) => desk.vary.some(({ path }) => path === range.path));
      return el(
        "details",
        { open, "data-path": "vary" },
        el("summary", {}, group),
        el("ul", { class: "rules" }, ...knobs.map(ruleRow)),
      );
    };
    return [
      aside(
        "Tick the rules that may change, and say how far. Tuning looks for the edition that meets every target of the book with the fewest and smallest changes.",
      ),
      el("div", {}, ...[...groups].map(fold)),
    ];
  },
  asked: (context) => ({
    book: { ...bookOf(), places: [] },
    question: { kind: "tune", vary: ticked(context), thorough: desk.tunesLonger },
  }),
};

/** The buttons that start and stop the search, and what it has found. */
export class Tuner {
  #status = el("div", { role: "status" });
  #buttons = el("div", { class: "actions" });
  element = el("div", { class: "tuner" }, this.#buttons, this.#status);
  /** @type {Extract<News, {kind: "best"}> | null} */
  #best = null;
  /** @type {Context | null} */
  #context = null;
  /** What the edition was tuned from. */
  #base = "";
  /** @type {Inquiry} */
  #inquiry;
  /** @type {() => void} */
  #onAccepted;

  /**
   * @param {Inquiry} inquiry
   * @param {() => void} onAccepted
   */
  constructor(inquiry, onAccepted) {
    [this.#inquiry, this.#onAccepted] = [inquiry, onAccepted];
    inquiry.hear = (news) => {
      if (news.kind !== "best") return;
      this.#best = news;
      this.#draw();
    };
  }

  /** @param {Context} context */
  follow(context) {
    this.#context = context;
    if (!this.#inquiry.keepOnlyFor(tune.asked(context))) this.#inquiry.say();
    return this.#draw();
  }

  async #start() {
    const asked = this.#context && tune.asked(this.#context);
    if (!asked) return;
    [this.#best, this.#base] = [null, this.#context?.contents.edition ?? ""];
    await this.#inquiry.say();
    const done = this.#inquiry.ask(asked);
    await this.#draw();
    await done;
    const { answer } = this.#inquiry;
    await this.#draw();
    if (answer) this.element.scrollIntoView({ block: "start" });
  }

  async #stop() {
    await this.#inquiry.say();
    await this.#draw();
  }

  /** @param {string} text */
  #accept(text) {
    const file = newFile("tuned", text);
    this.#best = null;
    update(({ files }) => ({ files: [...files, file], edition: file.name, baseline: this.#base }));
    tell(`The edition is in the book as ${file.name}, and in force. Undo takes it back.`);
    this.#onAccepted();
  }

  #draw() {
    const [{ isWorking, answer }, best] = [this.#inquiry, this.#best];
    const count = this.#context ? ticked(this.#context).length : 0;
    const edition = answer ? answer.edition : best?.changes.length ? best.edition : null;
    fill(this.#status, ...(answer || !best ? [] : bestSoFar(best, isWorking)));
    const what = !answer ? "the best so far" : answer.passed ? "as an edition" : "the nearest miss";
    return show(this.#buttons, [isWorking, count, edition, what, desk.tunesLonger], () => [
      edition &&
        !isWorking &&
        button(`Accept ${what}`, { class: "primary" }, () => this.#accept(edition)),
      isWorking
        ? button("Stop", {}, () => this.#stop())
        : button(
            count > 0 ? `Tune ${counted(count, "rule")}` : "Tick a rule to tune",
            { class: edition || count === 0 ? "" : "primary", "aria-disabled": `${count === 0}` },
            () => count > 0 && this.#start(),
          ),
      chip("Search for longer", desk.tunesLonger, (tunesLonger) => update({ tunesLonger })),
    ]);
  }
}

/** @type {(best: Extract<News, {kind: "best"}>, isWorking: boolean) => Child[]} */
function bestSoFar({ changes, met, targets }, isWorking) {
  const how =
    changes.length > 0 ? `with ${counted(changes.length, "change")}` : "as the rules stand";
  const text = isWorking
    ? `The best so far meets ${met} of ${targets} targets, ${how}.`
    : `Stopped. The best until then met ${met} of ${targets} targets, ${how}.`;
  return [el("p", {}, text), changes.length > 0 && aside(changes.join(" · "))];
}
