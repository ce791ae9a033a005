// What outlives the tab. A browser may refuse to keep anything, and the page then works without.

const PREFIX = "warodds.";

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} Whether it was kept.
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @template T
 * @param {string} name
 * @param {(stored: any) => T} read It throws if what was stored is missing or damaged.
 */
export function recall(name, read) {
  try {
    return read(JSON.parse(localStorage.getItem(PREFIX + name) ?? ""));
  } catch {
    return null;
  }
}

/** @param {string} name One that is stored. */
export const forget = (name) => localStorage.removeItem(PREFIX + name);

export function storedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @type {Promise<boolean> | undefined} */
let request;

/** Asks the browser, once, never to clear the storage by itself. Some ask the user in turn. */
export const askToPersist = () => (request ??= navigator.storage?.persist?.().catch(() => false));

/** Safari clears a site's storage after seven days without a visit, but not an installed page's. */
export const isKeptForGood = async () =>
  matchMedia("(display-mode: standalone)").matches ||
  Boolean(await (request ?? navigator.storage?.persisted?.().catch(() => false)));
