// Everything from a world goes into the page as a text node, never as markup.

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * The number in a field, brought within the field's limits. An empty field counts as 0.
 * @param {string} id
 */
export function numberIn(id) {
  const { valueAsNumber, min, max } = field(id);
  return Math.min(Math.max(valueAsNumber || 0, Number(min)), Number(max));
}

/** @param {string} name */
function radios(name) {
  return /** @type {HTMLInputElement[]} */ ([...document.getElementsByName(name)]);
}

/**
 * The value of the chosen one of some radio buttons.
 * @param {string} name
 */
export function choice(name) {
  return radios(name).find((radio) => radio.checked)?.value ?? "";
}

/**
 * @param {string} name
 * @param {string} value
 */
export function choose(name, value) {
  radios(name).forEach((radio) => (radio.checked = radio.value === value));
}

/**
 * @param {string} tag
 * @param {(string | Node)[]} content
 */
export function create(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} text
 */
export function createSvg(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
  made.textContent = text;
  return made;
}

/**
 * @param {string} id
 * @param {((string | Node)[] | false | null | undefined)[]} rows each starts with its heading; other values are left out
 */
export function fillTable(id, rows) {
  element(id).replaceChildren(
    ...rows.flatMap((row) => (row ? [create("tr", ...row.map((cell, n) => create(n === 0 ? "th" : "td", cell)))] : [])),
  );
}
