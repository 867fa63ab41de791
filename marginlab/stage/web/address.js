// Keeps the scene in the address, so that it survives a reload and a restart of the server.
// Python writes and reads the link; this only adds the step, which changes without asking it.

const LEAVING = "marginlab-leaving";
// Browsers ignore a page that rewrites its address too often.
const WRITE_MS = 350;
const KEPT_SCENES = 20;
const keptId = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

/** @param {string} link @param {Scene} scene */
export function addressOf(link, scene) {
  const step = scene.step === undefined ? "" : `&step=${scene.step}`;
  return `${location.origin}${location.pathname}?${link}${step}`;
}

export class Address {
  /** @type {string | undefined} */ #link;
  #timer = 0;
  #pending = false;

  /** @param {import("./store.js").Store} store @param {AbortSignal} signal */
  constructor(store, signal) {
    this.store = store;
    store.addEventListener("step", () => this.#link && this.#schedule(), { signal });
    // The address lags behind edits that are still unanswered, as all are while offline.
    addEventListener("pagehide", () => this.#leave(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.path = location.pathname;
  }

  /** @param {string | undefined} link none if the scene is too large for one */
  hold(link) {
    this.#link = link ?? `kept=${keptId}`;
    this.#schedule();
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
    if (link.startsWith("kept=")) await keep(this.store.scene);
    if (location.pathname !== this.path) return;
    const theirs = [...new URLSearchParams(location.search)].filter(([key]) => /^embed/.test(key));
    const embedding = theirs.length ? `&${new URLSearchParams(theirs)}` : "";
    history.replaceState(history.state, "", addressOf(link, this.store.scene) + embedding);
  }

  #leave() {
    sessionStorage.removeItem(LEAVING);
    const { scene, touched } = this.store;
    // A scene past the storage quota throws here; `keep` has that one.
    if (touched) sessionStorage.setItem(LEAVING, JSON.stringify({ href: location.href, scene }));
  }
}

/**
 * The scene that this browser kept for the present address: null if the address names one that
 * isn't here, and undefined if the address speaks for itself.
 * @returns {Promise<Scene | null | undefined>}
 */
export async function recall() {
  const left = JSON.parse(sessionStorage.getItem(LEAVING) ?? "{}");
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (left.href === location.href && visit.type !== "navigate") return left.scene;
  const id = new URLSearchParams(location.search).get("kept");
  return id ? ((await done((await shelf()).get(id))) ?? null) : undefined;
}

/** @param {Scene} scene */
async function keep(scene) {
  const scenes = await shelf();
  const ids = await done(scenes.getAllKeys());
  for (const old of ids.slice(0, -KEPT_SCENES)) scenes.delete(old);
  await done(scenes.put(scene, keptId));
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
