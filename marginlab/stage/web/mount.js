// Streamlit calls this whenever the component's data or the theme changes.

import { recall } from "./address.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";

const NOT_HERE =
  "That address names a scene too large for a link, which only its own browser has. Ask for its scene file.";

/** The user's scene. Modules outlive a page switch, so the points follow the user. @type {Store | undefined} */
let shared;
/** @type {WeakMap<HTMLElement, Promise<Stage>>} */
const stages = new WeakMap();
const taken = new Set();

/** @param {{parentElement: HTMLElement, data: Config, setTriggerValue: (name: string, value: unknown) => void}} component */
export default async function mount({ parentElement, data: config, setTriggerValue }) {
  const before = stages.get(parentElement);
  const opening = (async () => {
    const old = await before;
    if (old && old.config.apart === config.apart)
      return Object.assign(old, { tellHost: setTriggerValue });
    const { store, notice } = await storeFor(config);
    if (old?.store.get("present")) store.change({ present: true });
    old?.close();
    const stage = new Stage(parentElement, config, store, setTriggerValue);
    if (notice) stage.notices.say(notice, 0);
    return stage;
  })();
  stages.set(parentElement, opening);
  const stage = await opening;
  stage.restyle();
  if (config.offer && !taken.has(config.offer.id)) {
    taken.add(config.offer.id);
    stage.store.load(config.offer.scene);
    stage.notices.say(config.offer.notice, 12);
  }
  // Streamlit also calls this for a call that a newer one overtook, when the stage must stay.
  return () => setTimeout(() => parentElement.isConnected || stage.close());
}

/** @param {Config} config @returns {Promise<{store: Store, notice?: string}>} */
async function storeFor({ fields, scene, page, example, notice, apart }) {
  if (apart) return { store: new Store(fields, scene), notice };
  if (shared?.touched) {
    if (shared.page !== page) shared.scene = { ...shared.scene, step: undefined, tab: undefined };
    shared.page = page;
    return { store: shared };
  }
  const kept = shared ? undefined : await recall();
  shared = Object.assign(new Store(fields, kept ?? scene), {
    page,
    touched: Boolean(kept) || !example,
  });
  return { store: shared, notice: kept ? undefined : kept === null ? NOT_HERE : notice };
}
