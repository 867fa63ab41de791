// Small helpers for building the page.

/**
 * An element. Children that are strings stay text, whatever they hold.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => void)>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @type {WeakMap<Element, {html: string, tags: string}>} */
const written = new WeakMap();

/** What each symbol means, in plain words. @type {Record<string, string>} */
export const glossary = {};

/**
 * Shows markup that Python composed, with each $symbol_index$ set as one.
 * @param {Element} element
 * @param {string} html
 */
export function setHtml(element, html) {
  const before = written.get(element);
  if (before?.html === html) return;
  const markup = html.replace(/\$([^$_]+)(?:_(\w+))?\$/g, symbol);
  const tags = markup.replace(/[^<>]+(?=<|$)/g, "…");
  written.set(element, { html, tags });
  if (before?.tags !== tags) return void (element.innerHTML = markup);
  // Mostly only numbers change. Keeping the elements saves styling them and laying them out anew.
  const { content } = Object.assign(el("template"), { innerHTML: markup });
  const [from, to] = [content, element].map((root) =>
    document.createTreeWalker(root, NodeFilter.SHOW_TEXT),
  );
  while (from.nextNode() && to.nextNode())
    setText(to.currentNode, from.currentNode.nodeValue ?? "");
}

/** @param {string} whole @param {string} name @param {string} [index] */
function symbol(whole, name, index) {
  const title = glossary[`${name}_${index}`] ?? glossary[name];
  const letters = name.length > 3 || name === "gap" ? name : name.replace(/[^‖]+/, "<var>$&</var>");
  return title
    ? `<abbr title="${title}">${letters}${index ? `<sub>${index}</sub>` : ""}</abbr>`
    : whole;
}

/** @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {HTMLElement} element @param {boolean} hidden */
export function setHidden(element, hidden) {
  element.toggleAttribute("hidden", hidden);
}

/** @param {Element} element @param {string} name @param {unknown} value */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/**
 * A button that a mouse doesn't focus, so that the space bar stays with the player.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Node} [icon] shown in place of the label
 */
export function button(label, onclick, icon) {
  const named = icon ? { "aria-label": label, title: label, class: "icon" } : {};
  const onmousedown = (/** @type {Event} */ event) => {
    event.preventDefault();
    const typing = document.activeElement;
    if (typing instanceof HTMLElement && typing.matches("input, select")) typing.blur();
  };
  return el("button", { type: "button", onclick, onmousedown, ...named }, icon ?? label);
}

/**
 * A panel that folds away under a label.
 * @param {string} label
 * @param {...Node} children
 */
export function menu(label, ...children) {
  const sheet = el("div", { class: "sheet" }, ...children);
  return el("details", { class: "menu" }, el("summary", {}, label), sheet);
}

/** @param {number} value @param {number} [digits] */
export function format(value, digits = 4) {
  const size = Math.abs(value);
  const wholeDigits = size >= 1 && size < 1e7 ? Math.floor(Math.log10(size)) + 1 : 0;
  const rounded = Number(value.toPrecision(Math.max(digits, wholeDigits)));
  const text = size && (size < 1e-4 || size >= 1e9) ? rounded.toExponential() : String(rounded);
  return text.replaceAll("-", "−");
}

/** A typed number; a minus sign, a decimal comma and a fraction are welcome. @param {string} text @returns {number} */
export function parseNumber(text) {
  const parts = text.split("/");
  if (parts.length === 2) return parseNumber(parts[0]) / parseNumber(parts[1]);
  const plain = text.trim().replaceAll("−", "-");
  // "1,000" may be one or a thousand.
  if (!plain || /^-?[1-9]\d{0,2},\d{3}$/.test(plain)) return NaN;
  return Number(plain.replace(",", "."));
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}
