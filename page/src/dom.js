// Building elements. Text only ever becomes a text node, so nothing typed can be markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | null | undefined>} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "string" || value) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, leaving out those that are absent.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {string} text
 * @param {Record<string, string>} attributes
 * @param {(event: MouseEvent) => unknown} action
 */
export function button(text, attributes, action) {
  const element = el("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", action);
  return element;
}

/**
 * An element of `index.html`.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (element);
}

let ids = 0;

export function freshId() {
  return `id${++ids}`;
}

/**
 * A bar for the eye alone: its figure always stands beside it.
 * @param {number} share From 0 to 1.
 * @param {string} [kind]
 */
export function bar(share, kind = "") {
  const element = el("span", { class: `bar ${kind}`, "aria-hidden": "true" });
  element.style.setProperty("--share", String(share));
  element.classList.toggle("empty", share === 0);
  return element;
}
