// The lab in a Streamlit component. Streamlit calls this whenever the data or the theme changes.

import { el } from "../../../web/dom.js";
import { Lab } from "../../../web/lab.js";
import { Address } from "./address.js";
import { overHttp } from "./http.js";
import { Session } from "./session.js";

/**
 * @typedef {object} Data
 * @property {string} page
 * @property {Record<string, string>} query
 * @property {Opening} [opening] none on the lessons' page, which needs the browser's records first
 * @property {string} api @property {string} files @property {string} room
 */

const UNKEPT =
  "These points fit no link, and this browser won't store them. To keep them, save the scene file.";

// Modules outlive a page switch, so the points follow the user.
const session = new Session();
/** @type {WeakMap<HTMLElement, {lab: Promise<Lab>, host: Host}>} */
const mounted = new WeakMap();
/** @type {Promise<unknown> | undefined} */
let plotly;

/** @param {{parentElement: HTMLElement, data: Data, setTriggerValue: (name: string, value: unknown) => void}} component */
export default async function mount({ parentElement, data, setTriggerValue }) {
  const here = mounted.get(parentElement) ?? open(parentElement, data);
  mounted.set(parentElement, here);
  here.host.goTo = (page) => setTriggerValue("page", page);
  const lab = await here.lab;
  lab.restyle();
  // Streamlit also calls this for a call that a newer one overtook, when the lab must stay.
  return () => setTimeout(() => parentElement.isConnected || lab.close());
}

/** @param {HTMLElement} parent @param {Data} data */
function open(parent, data) {
  const address = new Address(parent, (href) => session.rewriteAddress(href));
  /** @type {Host} */
  const host = {
    transport: overHttp(data.api),
    loadPlotly: () => loadPlotly(data.files),
    keys: document,
    embedded: address.embedded,
    room: data.room,
    linkTo: (query) => address.linkTo(query),
    showQuery: (query) => address.write(query),
  };
  return { host, lab: fill(new Lab(parent, host), host, address, data) };
}

/** @param {Lab} lab @param {Host} host @param {Address} address @param {Data} data */
async function fill(lab, host, address, { opening, query }) {
  if (!opening) {
    const { Lessons } = await import("../../../web/lessons.js");
    new Lessons(lab, host, session.records, query);
    return lab;
  }
  const { store, notice } = await session.storeFor(opening);
  /** @type {Picture | undefined} */
  let latest;
  async function queryNow() {
    if (latest?.link) return store.withStep(latest.link);
    const kept = await session.keep(store.scene);
    if (!kept.stored) stage.say(UNKEPT);
    return kept.query;
  }
  const stage = lab.show(opening.config, store, {
    onPicture(picture) {
      latest = picture;
      // A page's example keeps its bare address until there is something to add to it.
      if (store.revision || !store.isExample || location.search) address.writeSoon(queryNow);
    },
    onStep: () => latest && address.writeSoon(queryNow),
  });
  if (notice) stage.say(notice);
  return lab;
}

/** @param {string} files */
function loadPlotly(files) {
  plotly ??= new Promise((resolve, reject) => {
    const onerror = () => reject((plotly = undefined));
    document.head.append(el("script", { src: `${files}/plotly.min.js`, onload: resolve, onerror }));
  });
  return plotly;
}
