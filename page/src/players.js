// What leaves the GM's hands: one side's view for its players, and a handout on paper.

/** @import { Display } from "./outlook.js" */

import { button, byId, el, fill } from "./dom.js";
import { offerLink, openDialog } from "./dialogs.js";
import { toLink } from "./link.js";
import { current } from "./live.js";
import { balanceOf, detailsOf, withoutSecrets } from "./outlook.js";
import { markHistory } from "./state.js";

/** The height that is left on A4 and on Letter, with the margins of `print.css`. */
const PAGE_HEIGHT_PX = 930;

/** @type {Display | null} */
let shown = null;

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
    button("Link", {}, () => offerLink(location.href, about)),
    button("Print", {}, () => print()),
    button("Leave the players’ view", {}, () => (location.hash = "")),
  );
  fill(byId("players"), ...(view ? [...sheet(view), actions] : []));
  [shown, byId("players").hidden, byId("gm").hidden] = [view, !view, !!view];
  if (view) scrollTo(0, 0);
}

/** @param {Display} whole */
export function choosePlayers(whole) {
  const choices = whole.sides.map(({ side, name: army }) =>
    button(army, { class: `big ${side}` }, async () => {
      // Figures alone, with no draft behind them, so that even its link gives nothing away.
      const players = withoutSecrets(whole, side);
      const [link] = await Promise.all([toLink({ players }), markHistory()]);
      history.replaceState(null, "", link);
      dialog.close();
      showPlayers(players);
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

// The handout is laid out off the screen at the paper's width, and shrunk until it fits one page.
addEventListener("beforeprint", () => {
  const [handout, view] = [byId("handout"), shown ?? current];
  const page = el("div", {}, ...(view ? sheet(view) : ["There are no odds to print yet."]));
  fill(handout, page);
  for (let zoom = 1; zoom > 0.2 && handout.offsetHeight > PAGE_HEIGHT_PX; zoom *= 0.95) {
    page.style.zoom = String(zoom);
  }
});
addEventListener("afterprint", () => fill(byId("handout")));
