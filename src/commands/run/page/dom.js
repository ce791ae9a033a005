// Making elements, with users' text kept as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the report has no #${id}`);
  return element;
}

/**
 * A list to choose from, by number.
 * @param {[value: number, text: string][]} choices
 * @param {number} chosen
 * @param {(value: number) => void} onChoice
 */
export function choice(choices, chosen, onChoice) {
  const options = choices.map(([value, text]) =>
    make("option", { value: String(value) }, text),
  );
  const select = make("select", {}, ...options);
  select.value = String(chosen);
  select.addEventListener("change", () => onChoice(Number(select.value)));
  return select;
}

/**
 * Controls under a caption. The first takes the caption for its name, unless it has one.
 * @param {{title: string, path?: string}} caption
 * @param {HTMLElement} control
 * @param {...(Node | string)} more
 */
export function labelled({ title, path = "" }, control, ...more) {
  control.ariaLabel ??= title;
  const controls = make("span", {}, control, ...more);
  return make("label", { title: path }, make("span", {}, title), controls);
}

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");
