// What leaves the GM's hands: one side's view for its players, and a handout on paper.

/** @import { Display } from "./types.js" */

import { addEntry, address, setAddress } from "./address.js";
import { ask } from "./api.js";
import { errorLine, offerLink, openDialog } from "./dialogs.js";
import { button, byId, el, fill } from "./dom.js";
import { current, oddsNow } from "./live.js";
import { armiesOf, balanceOf, detailsOf } from "./outlook.js";
import { state } from "./state.js";

/** The height that is left on A4 and on Letter, with the margins of `print.css`. */
const PAGE_HEIGHT_PX = 930;
/** A handout's type is as large as fits the page, between these multiples of the screen's. */
const [LARGEST_ZOOM, SMALLEST_ZOOM] = [1.3, 0.2];
/** Seven points. What would need less to fit one page runs on to the next, unless it is too wide. */
const LEGIBLE_ZOOM = 0.7;
const STEP = 0.98;

/**
 * The view that is on show in place of the GM's page.
 * @type {Display | null}
 */
export let playersView = null;

/** @param {Display} view */
const sheet = (view) => [
  el(
    "div",
    { class: "card" },
    el("h2", {}, view.name),
    balanceOf(view),
    el("p", { class: "headline" }, view.headline),
  ),
  el("div", { class: "outlook" }, ...detailsOf(view)),
];

/** @param {Display | null} view With none, the GM's page comes back. */
export function showPlayers(view) {
  const about = "It holds these figures, and nothing else of the enemy.";
  const actions = el(
    "div",
    { class: "actions" },
    button("Link", {}, async () => offerLink(await address(), about)),
    button("Print", {}, () => print()),
    button("Leave the players’ view", {}, () => (location.hash = "")),
  );
  fill(byId("players"), ...(view ? [...sheet(view), actions] : []));
  [playersView, byId("players").hidden, byId("gm").hidden] = [view, !view, !!view];
  if (!view) return;
  // Figures alone, with no draft behind them, so that even its link gives nothing away.
  setAddress({ players: view }, {});
  scrollTo(0, 0);
}

export async function choosePlayers() {
  const { draft, entries = [] } = state.play ?? { draft: state.draft };
  const { sides } = state.play ? armiesOf(await ask("play", { draft })) : await oddsNow();
  if (document.querySelector("dialog[open]")) return;
  const choices = sides.map(({ side, name }) =>
    button(name, { class: `big ${side}` }, async () => {
      try {
        const view = await ask("players", { draft, entries, side });
        if (!dialog.open) return;
        dialog.close();
        addEntry();
        showPlayers(view);
      } catch (error) {
        dialog.append(errorLine(error));
      }
    }),
  );
  const about = "They see the chance to win and their own army. The enemy’s stays hidden.";
  const dialog = openDialog(
    "Whose side are the players on?",
    el("p", {}, about),
    el("div", { class: "actions spaced" }, ...choices),
  );
  dialog.classList.add("small");
}

/** Waits for the odds, or rejects with the reason that there are none. */
export async function printHandout() {
  await oddsNow();
  print();
}

// The handout is laid out off the screen at the paper's width, and scaled until it fits one page.
addEventListener("beforeprint", () => {
  const [handout, view] = [byId("handout"), playersView ?? current];
  const unready = "The odds are not ready. “Print a handout”, on the page, waits for them.";
  const page = el("div", {}, ...(view ? sheet(view) : [unready]));
  for (const battle of page.querySelectorAll("tbody")) battle.hidden = false;
  fill(handout, page);
  const boxes = [handout, ...page.querySelectorAll(".card")];
  for (let zoom = LARGEST_ZOOM; zoom > SMALLEST_ZOOM; zoom *= STEP) {
    page.style.zoom = String(zoom);
    const isShortEnough = handout.offsetHeight <= PAGE_HEIGHT_PX || zoom * STEP < LEGIBLE_ZOOM;
    if (isShortEnough && boxes.every((box) => box.scrollWidth <= box.clientWidth + 1)) break;
  }
});
addEventListener("afterprint", () => fill(byId("handout")));
