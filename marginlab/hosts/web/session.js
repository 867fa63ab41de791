// Which scene a page opens with, so that no page switch or reload loses one.

import { Records, unlessBlocked } from "../../web/state/records.js";
import { Store } from "../../web/state/store.js";

const LEAVING = "marginlab-leaving";
const KEPT_SCENES = 20;
const NOT_HERE =
  "That address names a scene too large for a link, which only its own browser has. Ask for its scene file.";

/**
 * What a reload leaves behind. The address lags behind unanswered edits, and in a lesson it has none.
 * @typedef {{scene?: Scene, kept?: string, page?: string, places?: Places, touched?: boolean}} Left
 */

export class Session {
  records = new Records();
  /** Names the scene of this visit among those that are too large for a link. */
  #id = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
  /** The user's scene, once a page has shown it. @type {Store | undefined} */ #store;
  /** @type {Left} */ #left = {};
  /** A reload may set out for an address just before it is rewritten. @type {string[]} */
  #lastAddresses = [];

  constructor() {
    const note = unlessBlocked(() => JSON.parse(sessionStorage.getItem(LEAVING) ?? "{}"));
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    if (note?.addresses?.includes(location.href) && visit.type !== "navigate") this.#left = note;
    addEventListener("pagehide", () => this.#leave());
  }

  /** @param {Opening} opening @returns {Promise<{store: Store, notice?: string}>} */
  async storeFor({ config, is_example, notice }) {
    const lost = !this.#store && !(await this.#recall(config));
    const before = this.#store;
    if (before && (before.touched || before.page === config.page)) {
      before.visit(config.page);
      return { store: before };
    }
    // Until the user changes something, each page has its own example, where it was left.
    this.#store = new Store(config, config.scene, {
      places: before?.places,
      touched: !before && !is_example,
    });
    return { store: this.#store, notice: lost ? NOT_HERE : notice };
  }

  /** @param {string} href */
  rewriteAddress(href) {
    this.#lastAddresses = [...this.#lastAddresses.slice(-3), location.href];
    history.replaceState(history.state, "", href);
  }

  /** Stores a scene that fits no link, unless storage is blocked or full. @param {Scene} scene */
  async keep(scene) {
    const stored = await shelf()
      .then(async (scenes) => {
        const ids = await done(scenes.getAllKeys());
        for (const old of ids.slice(0, -KEPT_SCENES)) scenes.delete(old);
        return done(scenes.put(scene, this.#id));
      })
      .then(Boolean, () => false);
    return { stored, query: `kept=${this.#id}` };
  }

  /** Takes up what was left. False if the address names a scene that isn't here. @param {Config} config */
  async #recall(config) {
    const { page = config.page, places, touched = true, ...left } = this.#left;
    const id = left.kept ?? new URLSearchParams(location.search).get("kept");
    const fetched = (/** @type {string} */ key) =>
      shelf()
        .then((scenes) => done(scenes.get(key)))
        .catch(() => undefined);
    const scene = left.scene ?? (id && (await fetched(id)));
    if (!scene) return !id;
    this.#store = new Store({ ...config, page }, scene, { places, touched });
    if (!left.scene) this.keep(scene);
    return true;
  }

  #leave() {
    const { page, places, touched, scene } = this.#store ?? this.#left;
    const note = { addresses: [...this.#lastAddresses, location.href], page, places, touched };
    const write = (/** @type {Left} */ more) =>
      unlessBlocked(() => {
        sessionStorage.setItem(LEAVING, JSON.stringify({ ...note, ...more }));
        return true;
      });
    const kept = this.#store ? this.#id : this.#left.kept;
    if (!scene || !write({ scene })) write({ kept }); // past the quota
  }
}

async function shelf() {
  const opening = indexedDB.open("marginlab", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("scenes");
  const database = await done(opening);
  return database.transaction("scenes", "readwrite").objectStore("scenes");
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
