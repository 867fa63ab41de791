// Keeps the scene in the address, so that it survives a reload and a restart of the server.
// Python writes and reads the link; this only adds the step, which changes without asking it.

import { keep, keptId, rewriteAddress } from "./keeping.js";

// Browsers ignore a page that rewrites its address too often.
const WRITE_MS = 350;

/** @param {string} link @param {Scene} scene */
export function addressOf(link, scene) {
  const step = scene.step === undefined ? "" : `&step=${scene.step}`;
  return `${location.origin}${location.pathname}?${link}${step}`;
}

export class Address {
  /** @type {string | undefined} */ #link;
  #timer = 0;
  #pending = false;

  /**
   * @param {import("./store.js").Store} store
   * @param {() => void} onUnkept the scene fits no link, and the browser won't store it
   * @param {AbortSignal} signal
   */
  constructor(store, onUnkept, signal) {
    this.store = store;
    this.onUnkept = onUnkept;
    store.addEventListener("step", () => this.#link && this.#schedule(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.path = location.pathname;
  }

  /** @param {string | undefined} link none if the scene is too large for one */
  hold(link) {
    const { touched, revision, scene } = this.store;
    this.#link = link ?? `kept=${keptId}`;
    // A page's example keeps its bare address until there is something to add to it.
    const placed = scene.step !== undefined || scene.tab;
    if (touched || revision || placed || location.search) this.#schedule();
  }

  #schedule() {
    this.#pending = true;
    if (this.#timer) return;
    this.#write();
    this.#timer = window.setTimeout(() => {
      this.#timer = 0;
      if (this.#pending) this.#schedule();
    }, WRITE_MS);
  }

  async #write() {
    this.#pending = false;
    const link = this.#link ?? "";
    if (link.startsWith("kept=") && !(await keep(this.store.scene))) this.onUnkept();
    if (location.pathname !== this.path) return;
    const theirs = [...new URLSearchParams(location.search)].filter(([key]) => /^embed/.test(key));
    const embedding = theirs.length ? `&${new URLSearchParams(theirs)}` : "";
    rewriteAddress(addressOf(link, this.store.scene) + embedding);
  }
}
