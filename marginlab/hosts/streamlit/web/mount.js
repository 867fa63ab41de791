// Streamlit calls this whenever the component's data or the theme changes.

import { Stage } from "../../../web/stage.js";
import { storeFor } from "../../../web/state/keeping.js";

/** @type {WeakMap<HTMLElement, Promise<Stage>>} */
const stages = new WeakMap();
const taken = new Set();

/** Streamlit repeats its data, but what has an id is to be done once. @param {string | undefined} id */
function isNew(id) {
  return Boolean(id && !taken.has(id) && taken.add(id));
}

/** @param {{parentElement: HTMLElement, data: Config, setTriggerValue: (name: string, value: unknown) => void}} component */
export default async function mount({ parentElement, data: config, setTriggerValue }) {
  const before = stages.get(parentElement);
  const opening = (async () => {
    const old = await before;
    const afresh = isNew(config.attempt);
    if (old && !afresh && old.config.apart === config.apart)
      return Object.assign(old, { tellHost: setTriggerValue });
    const { store, notice } = await storeFor(config, afresh);
    if (old && old.store.get("present") !== store.get("present"))
      store.change({ present: old.store.get("present") || undefined });
    old?.close();
    const stage = new Stage(parentElement, config, store, setTriggerValue);
    if (notice) stage.notices.say(notice, 0);
    return stage;
  })();
  stages.set(parentElement, opening);
  const stage = await opening;
  stage.restyle();
  if (config.offer && isNew(config.offer.id)) {
    stage.store.load(config.offer.scene);
    stage.notices.say(config.offer.notice, 12);
  }
  // Streamlit also calls this for a call that a newer one overtook, when the stage must stay.
  return () => setTimeout(() => parentElement.isConnected || stage.close());
}
