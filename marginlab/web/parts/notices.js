// Short messages over the plane, and words for screen readers alone.

import { button, el, setHidden, setText } from "../dom.js";
import { icon } from "./icons.js";

export class Notices {
  #text = el("span", { role: "alert" });
  #spoken = el("div", { class: "unseen", role: "status" });
  #box = el("div", { class: "notice", hidden: true }, this.#text);
  #said = "";
  #problem = "";
  #timer = 0;

  constructor() {
    const dismiss = () => {
      this.#problem = "";
      this.say("");
    };
    this.#box.append(button("Dismiss", dismiss, icon("close")));
    this.elements = [this.#box, this.#spoken];
  }

  /** @param {string} text @param {number} [seconds] how long it stays; 0 until it is dismissed */
  say(text, seconds = 6) {
    this.#said = text;
    clearTimeout(this.#timer);
    if (text && seconds) this.#timer = window.setTimeout(() => this.say(""), 1000 * seconds);
    this.#show();
  }

  /** Something that is wrong for as long as it lasts. @param {string} text */
  problem(text) {
    this.#problem = text;
    this.#show();
  }

  /** @param {string} text */
  announce(text) {
    setText(this.#spoken, text);
  }

  #show() {
    const text = this.#problem || this.#said;
    setHidden(this.#box, !text);
    setText(this.#text, text);
  }
}
