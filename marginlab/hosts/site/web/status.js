// Says how far Python has loaded, or that it failed to.

import { button, el, setHidden, setText } from "../../../web/dom.js";

export class Status {
  #text = el("span", { role: "status" });
  #bar = el("progress", { "aria-label": "Download" });
  #retry = button("Try again", () => this.#retried?.());
  /** Set for as long as a failure is shown. @type {(() => void) | undefined} */ #retried;
  element = el("aside", { class: "status", hidden: true }, this.#text, this.#bar, this.#retry);

  constructor() {
    addEventListener("online", () => this.#retried?.());
  }

  /** @param {string} text @param {number} share */
  progress(text, share) {
    this.#bar.value = share;
    if (!this.#retried) this.#show(text);
  }

  /** Ends when the user tries again, or the connection is back. @param {string} problem */
  async untilRetry(problem) {
    await new Promise((resolve) => {
      this.#retried = () => resolve(undefined);
      this.#show(problem);
    });
    this.#retried = undefined;
    this.hide();
  }

  hide() {
    setHidden(this.element, true);
  }

  /** @param {string} text */
  #show(text) {
    setText(this.#text, text);
    setHidden(this.#bar, Boolean(this.#retried));
    setHidden(this.#retry, !this.#retried);
    setHidden(this.element, false);
  }
}
