// The reader's choices, kept in the page's address so that a reload or a link brings them back.

const choices = new URLSearchParams(location.hash.slice(1));

/** @param {string} key */
export const recall = (key) => choices.get(key);

/**
 * @param {string} key
 * @param {string} value Nothing is kept of an empty one.
 */
export function remember(key, value) {
  if (value) choices.set(key, value);
  else choices.delete(key);
  const address = new URL(location.href);
  address.hash = choices.toString();
  history.replaceState(null, "", address);
}
