// What a host shows: the themed element, a stage in it, and the page's explanation.

import { el } from "./dom.js";
import { Palette } from "./plane/palette.js";
import { Stage } from "./stage.js";

export class Lab {
  /** @type {Stage | undefined} */ stage;
  #narrowWindow = matchMedia("(width < 860px)");
  #host;
  #palette;

  /** @param {HTMLElement} parent @param {Host} host */
  constructor(parent, host) {
    this.#host = host;
    this.root = parent.appendChild(el("div", { class: "marginlab" }));
    this.root.classList.toggle("embedded", host.embedded);
    this.#palette = new Palette(this.root);
    this.fitWidth();
    this.#narrowWindow.onchange = () => this.fitWidth();
    document.fonts.ready.then(() => this.restyle());
  }

  /**
   * Shows a page's stage, in place of any before it.
   * @param {Config} config @param {Store} store @param {StageListeners} [listeners]
   */
  show(config, store, listeners = {}) {
    this.stage?.close();
    const [root, host, palette] = [this.root, this.#host, this.#palette];
    this.stage = new Stage({ root, host, palette, config, store }, listeners);
    const paragraphs = Object.entries(config.explanation).map(([heading, html]) =>
      el(
        "section",
        {},
        Object.assign(el("h2"), { innerHTML: heading }),
        Object.assign(el("p"), { innerHTML: html }),
      ),
    );
    root.querySelector(".about")?.remove();
    if (paragraphs.length) root.append(el("div", { class: "about" }, ...paragraphs));
    return this.stage;
  }

  /** The theme or the fonts may have changed. */
  restyle() {
    this.#palette.refresh();
    this.stage?.repaint();
  }

  /** The room for the lab may have changed. */
  fitWidth() {
    this.root.classList.toggle("narrow", this.#host.isNarrow?.() ?? this.#narrowWindow.matches);
  }

  close() {
    this.#narrowWindow.onchange = null;
    this.stage?.close();
    this.root.remove();
  }
}
