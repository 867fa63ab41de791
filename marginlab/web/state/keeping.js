// Which scene a stage opens with, so that no page switch or reload loses one.

import { Store } from "./store.js";

const LEAVING = "marginlab-leaving";
const KEPT_SCENES = 20;
const NOT_HERE =
  "That address names a scene too large for a link, which only its own browser has. Ask for its scene file.";

/** Names the scene of this visit among those that are too large for a link. */
export const keptId = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
/** The user's scene. Modules outlive a page switch, so the points follow the user. @type {Store | undefined} */
let shared;
/** The student's work on the lessons' tasks. @type {Record<string, Store> | undefined} */
let tasks;
/** A reload may set out for an address just before it is rewritten. @type {string[]} */
let lastAddresses = [];

/** @param {Config} config @param {boolean} afresh @returns {Promise<{store: Store, notice?: string}>} */
export async function storeFor(config, afresh) {
  const { scene, page, example, notice, apart, goal } = config;
  const lost = !tasks && !(await recall(config));
  if (apart) {
    const store = (!afresh && tasks?.[apart]) || new Store(config, scene);
    if (goal?.length) tasks = { ...tasks, [apart]: store };
    return { store, notice };
  }
  if (shared && (shared.touched || shared.page === page)) {
    shared.visit(page);
    return { store: shared };
  }
  // Until the user changes something, each page has its own example, where it was left.
  const touched = !shared && !example;
  shared = Object.assign(new Store(config, scene, shared?.places), { touched });
  return { store: shared, notice: lost ? NOT_HERE : notice };
}

/** @param {string} href */
export function rewriteAddress(href) {
  lastAddresses = [...lastAddresses.slice(-3), location.href];
  history.replaceState(history.state, "", href);
}

/** Whether the browser took it: its storage may be blocked or full. @param {Scene} scene */
export async function keep(scene) {
  try {
    const scenes = await shelf();
    const ids = await done(scenes.getAllKeys());
    for (const old of ids.slice(0, -KEPT_SCENES)) scenes.delete(old);
    await done(scenes.put(scene, keptId));
    return true;
  } catch {
    return false;
  }
}

/** Takes up what was left at a reload. False if the address names a scene that isn't here. @param {Config} config */
async function recall(config) {
  const note = unlessBlocked(() => JSON.parse(sessionStorage.getItem(LEAVING) ?? "{}")) ?? {};
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const left = note.addresses?.includes(location.href) && visit.type !== "navigate" ? note : {};
  tasks = {};
  for (const [name, { scene, page }] of Object.entries(left.work ?? {}))
    tasks[name] = new Store({ ...config, page }, scene);
  addEventListener("pagehide", leave);

  const id = left.kept ?? new URLSearchParams(location.search).get("kept");
  const fetched = async () => done((await shelf()).get(id));
  const scene = left.scene ?? (id && (await fetched().catch(() => undefined)));
  if (!scene) return !id;
  const { page = config.page, places, touched = true } = left;
  shared = Object.assign(new Store({ ...config, page }, scene, places), { touched });
  if (!left.scene) keep(scene);
  return true;
}

/** The address lags behind unanswered edits, as all are while offline, and in a lesson it has none. */
function leave() {
  const worked = Object.entries(tasks ?? {}).map(([name, { scene, page }]) => [
    name,
    { scene, page },
  ]);
  const { page, places, touched, scene } = shared ?? {};
  const addresses = [...lastAddresses, location.href];
  const note = { addresses, page, places, touched, work: Object.fromEntries(worked) };
  const write = (/** @type {object} */ more) =>
    unlessBlocked(() => {
      sessionStorage.setItem(LEAVING, JSON.stringify({ ...note, ...more }));
      return true;
    });
  if (!write({ scene })) write({ kept: keptId }); // past the quota
}

/** Even a look at blocked storage throws. @template T @param {() => T} use */
function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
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
