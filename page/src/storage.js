// What outlives the tab. A browser may refuse to keep anything, and the page then works without.

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`warodds.${name}`, JSON.stringify(value));
  } catch {
    // The address still holds the battle.
  }
}

/**
 * @template T
 * @param {string} name
 * @param {(stored: any) => T} read It throws if what was stored is missing or damaged.
 */
export function recall(name, read) {
  try {
    return read(JSON.parse(localStorage.getItem(`warodds.${name}`) ?? ""));
  } catch {
    return null;
  }
}
