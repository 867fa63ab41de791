// The host of an offline page: the same stage, with a recorded picture in place of any request.

import { Lab } from "./lab.js";
import { Store } from "./state/store.js";

/** @type {Config} */
const config = JSON.parse(document.getElementById("recording")?.textContent ?? "");
const lab = new Lab(/** @type {HTMLElement} */ (document.querySelector("main")), {
  transport: () => Promise.reject(new Error("This page is a recording.")),
  loadPlotly: async () => {},
  keys: document,
  embedded: true,
});
lab.root.classList.add("replay");
lab.show(config, new Store(config, config.scene));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => lab.restyle());
