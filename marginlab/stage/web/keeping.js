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
  const { fields, scene, page, example, notice, apart, goal } = config;
  const lost = !tasks && !(await recall(config));
  if (apart) {
    const store = (!afresh && tasks?.[apart]) || new Store(fields, scene);
    if (goal?.length) tasks = { ...tasks, [apart]: store };
    return { store, notice };
  }
  if (shared?.touched) {
    if (shared.page !== page) shared.scene = { ...shared.scene, step: undefined, tab: undefined };
    shared.page = page;
    return { store: shared };
  }
  shared = Object.assign(new Store(fields, scene), { page, touched: !example });
  return { store: shared, notice: lost ? NOT_HERE : notice };
}

/** @param {string} href */
export function rewriteAddress(href) {
  lastAddresses = [...lastAddresses.slice(-3), location.href];
  history.replaceState(history.state, "", href);
}

/** @param {Scene} scene */
export async function keep(scene) {
  const scenes = await shelf();
  const ids = await done(scenes.getAllKeys());
  for (const old of ids.slice(0, -KEPT_SCENES)) scenes.delete(old);
  await done(scenes.put(scene, keptId));
}

/** Takes up what was left at a reload. False if the address names a scene that isn't here. @param {Config} config */
async function recall({ fields, page }) {
  const note = JSON.parse(sessionStorage.getItem(LEAVING) ?? "{}");
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const left = note.addresses?.includes(location.href) && visit.type !== "navigate" ? note : {};
  const worked = Object.entries(left.tasks ?? {});
  tasks = Object.fromEntries(worked.map(([name, scene]) => [name, new Store(fields, scene)]));
  addEventListener("pagehide", leave);

  const id = left.kept ?? new URLSearchParams(location.search).get("kept");
  const scene = left.scene ?? (id && (await done((await shelf()).get(id))));
  if (!scene) return !id;
  shared = Object.assign(new Store(fields, scene), { page: left.page ?? page, touched: true });
  if (!left.scene) keep(scene);
  return true;
}

/** The address lags behind unanswered edits, as all are while offline, and in a lesson it has none. */
function leave() {
  const worked = Object.entries(tasks ?? {}).map(([name, store]) => [name, store.scene]);
  const addresses = [...lastAddresses, location.href];
  const note = { addresses, page: shared?.page, tasks: Object.fromEntries(worked) };
  try {
    const scene = shared?.touched ? shared.scene : undefined;
    sessionStorage.setItem(LEAVING, JSON.stringify({ ...note, scene }));
  } catch {
    sessionStorage.setItem(LEAVING, JSON.stringify({ ...note, kept: keptId })); // past the quota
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
