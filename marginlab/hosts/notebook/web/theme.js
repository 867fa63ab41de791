// Light or dark. Notebook programs each name their theme differently, but all colour their text.

import { el } from "../../../web/dom.js";

/** The scheme that the text around an element is meant for. @param {Element} element */
export function schemeAround(element) {
  // A canvas reads a colour in any of CSS's notations.
  const pen = /** @type {Pen} */ (el("canvas", { width: 1, height: 1 }).getContext("2d"));
  pen.fillStyle = getComputedStyle(element).color;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 3 * 128 ? "dark" : "light";
}

/** @param {() => void} listener hears of whatever may be a change of theme @param {AbortSignal} signal */
export function watchTheme(listener, signal) {
  const observer = new MutationObserver(listener);
  for (const element of [document.documentElement, document.body])
    observer.observe(element, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", listener, { signal });
}
