// The line for a request that keeps the user waiting: what it is doing, how far it is, and Cancel.

import { button, el, setHidden, setText } from "../dom.js";
import { answerTo } from "../state/transport.js";

const SLOW_MS = 400;
// Later than a thin bar does, as a button that comes and goes would catch the next click.
const LINE_MS = 1000;
const CANCELLED = "Cancelled. Nothing is lost, and you can try again.";

/** @typedef {{cancel: () => void, headway?: Headway, age: number}} Waiting */

export class Working {
  /** @type {Set<Waiting>} */ #waits = new Set();
  /** @type {{text: string, retry: () => void} | undefined} */ #offer;
  #text = el("span");
  // A screen reader hears that there is a wait, and not each change of its numbers.
  #spoken = el("span", { class: "unseen", role: "status" });
  #bar = el("progress");
  #button = button("Cancel", () => (this.#shown?.cancel ?? this.#offer?.retry)?.());
  #line = el("div", { hidden: true }, this.#text, this.#bar, this.#button);
  element = el("div", { class: "working" }, this.#line, this.#spoken);
  #onSlow;

  /** @param {(slow: boolean) => void} [onSlow] */
  constructor(onSlow) {
    this.#onSlow = onSlow;
  }

  /** @param {() => void} cancel @param {boolean} [keepsOffer] it is no new try @returns {Wait} */
  begin(cancel, keepsOffer = false) {
    /** @type {Waiting} */
    const wait = { cancel, age: 0 };
    const update = (/** @type {Partial<Waiting>} */ news) => {
      Object.assign(wait, news);
      this.#show();
    };
    const timers = [SLOW_MS, LINE_MS].map((age) => setTimeout(() => update({ age }), age));
    this.#waits.add(wait);
    if (!keepsOffer) this.#offer = undefined;
    this.#show();
    return {
      onHeadway: (headway) => update({ headway }),
      end: () => {
        timers.forEach(clearTimeout);
        this.#waits.delete(wait);
        this.#show();
      },
    };
  }

  /** After Cancel, says how to go on. @param {string} text @param {() => void} retry */
  offer(text, retry) {
    this.#offer = { text, retry };
    this.#show();
  }

  /** As `answerTo`, with this line. @param {Transport} transport @param {string} job @param {object} request */
  answerTo(transport, job, request) {
    const control = new AbortController();
    const { signal } = control;
    const { onHeadway, end } = this.begin(() => control.abort(new Error(CANCELLED)), true);
    return answerTo(transport, job, request, { signal, onHeadway }).finally(end);
  }

  get #shown() {
    return [...this.#waits].findLast(({ age }) => age >= LINE_MS);
  }

  #show() {
    const [wait, offer] = [this.#shown, this.#offer];
    const text = wait ? (wait.headway?.task ?? "Working…") : (offer?.text ?? "");
    const label = wait ? "Cancel" : "Try again";
    this.#onSlow?.([...this.#waits].some(({ age }) => age >= SLOW_MS));
    setHidden(this.#line, !text);
    setText(this.#spoken, wait ? "Working. This can be cancelled." : text);
    if (!text) return;
    setText(this.#text, text);
    setText(this.#button, label);
    setHidden(this.#bar, !wait);
    this.#bar.ariaLabel = text;
    if (wait?.headway) this.#bar.value = wait.headway.share;
    else this.#bar.removeAttribute("value");
  }
}
