// The entry of an offline page: the same stage, with a recorded picture in place of the server.

import { Stage } from "./stage.js";
import { Store } from "./state/store.js";

/** @type {Config} */
const config = JSON.parse(document.getElementById("recording")?.textContent ?? "");
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const stage = new Stage(main, config, new Store(config, config.scene), () => {});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => stage.restyle());
