// The widget's own script. Notebooks may save it, so it only fetches the stage from the kernel.

import { Channel } from "./channel.js";
import { loadScript } from "./scripts.js";

const SILENT =
  "Marginlab is waiting for Python. It goes on when the running cell ends. " +
  "If the kernel was restarted or stopped, run this cell again.";

/** @param {{model: WidgetModel, el: HTMLElement}} view */
function render({ model, el }) {
  // Notebook programs style buttons, tables and dialogs, each in its own way.
  const holder = el.appendChild(document.createElement("div"));
  const shadow = holder.attachShadow({ mode: "open" });
  const status = shadow.appendChild(document.createElement("div"));
  Object.assign(status, { className: "kernel", role: "status" });
  const say = (/** @type {string} */ text) => {
    if (status.textContent !== text) status.textContent = text;
  };
  const channel = new Channel(model, (silent) => say(silent ? SILENT : ""));
  /** @param {"stage" | "plotly"} name */
  const load = (name) => loadScript(channel, model.get("_kernel"), name);
  let closeCell = () => {};

  async function open() {
    say("Marginlab is starting…");
    // Changes that come after the opening wait for the stage.
    /** @type {SceneChange[]} */
    const missed = [];
    const opened = (/** @type {object} */ opening) => {
      channel.onChange = (change) => missed.push(change);
      return opening;
    };
    const [opening, { openCell, styles }] = await Promise.all([
      channel.ask("opening").then(opened),
      load("stage"),
    ]);
    if (channel.closed) return;
    closeCell = openCell({ shadow, styles, model, channel, load }, opening);
    missed.forEach(channel.onChange);
  }
  open().catch((error) => channel.closed || say(`Marginlab could not start: ${error.message}`));
  return () => {
    closeCell();
    channel.close();
    holder.remove();
  };
}

export default { render };
