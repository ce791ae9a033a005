// Which battle is on the page: the one in the address, the last visit's, or another that is chosen.

/** @import { Draft, Start } from "./types.js" */

import { addEntry, entry, onNavigation, setAddress } from "./address.js";
import { Refusal } from "./api.js";
import { damaged, fromLink } from "./link.js";
import { complain, dismiss } from "./notices.js";
import { playersView, showPlayers } from "./players.js";
import { battle, onChange, open, resume, state } from "./state.js";

/**
 * Moves to another scenario. Back and Undo both return to this one, so nothing typed is lost.
 * @param {Draft} draft
 */
export function visit(draft) {
  addEntry();
  dismiss();
  open({ draft, play: null });
}

/**
 * Shows what the address holds, and says whether it held anything.
 * @param {Start["games"]} games
 */
async function followLink(games) {
  if (!location.hash) return false;
  const linked = await fromLink(location.hash);
  if ("players" in linked) {
    try {
      showPlayers(linked.players);
    } catch {
      throw damaged();
    }
  } else if (games.some(({ system }) => system === linked.state.draft.system)) {
    showPlayers(null);
    open(linked.state);
  } else {
    throw new Refusal({ cause: "this link is for a game that warodds does not know" });
  }
  return true;
}

/**
 * Shows the first battle, and from then on keeps the page and its address in step.
 * @param {Start} start
 */
export function navigate({ games, opening }) {
  /** @param {boolean} prefersOpening */
  async function arrive(prefersOpening) {
    if (entry.battle) {
      showPlayers(null);
      if (resume(entry.battle, entry.savedAt)) return;
    }
    if (await followLink(games).catch(complain)) return;
    showPlayers(null);
    if (prefersOpening || !resume()) open({ draft: opening, play: null });
  }
  // Another tab may change the battle behind the players' view, whose address must not show it.
  onChange(() => playersView || setAddress({ state }, { ...battle(), battle: battle().id }));
  onNavigation(() => arrive(false));
  // A scenario that was named to `warodds serve` comes before the last visit's.
  return arrive(JSON.stringify(opening) !== JSON.stringify(games[0]?.even_fight));
}
