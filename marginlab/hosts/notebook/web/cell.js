// The lab in a notebook's cell: one view of the widget.

import { el } from "../../../web/dom.js";
import { Lab } from "../../../web/lab.js";
import { Store } from "../../../web/state/store.js";
import { keepInput } from "./input.js";
import { Sharing } from "./sharing.js";
import { schemeAround, watchTheme } from "./theme.js";

// Below these widths of the cell, the tabs go under the plane, and then everything else does.
const [MEDIUM, NARROW] = [940, 620];

/**
 * Returns the function that closes it.
 * @param {{shadow: ShadowRoot, styles: string, model: WidgetModel, channel: Channel, load: (name: "plotly") => Promise<unknown>}} view
 * @param {{config: Config, version: number, notice: string}} opening
 */
export function openCell({ shadow, styles, model, channel, load }, { config, version, notice }) {
  const holder = /** @type {HTMLElement} */ (shadow.host);
  // The ruler has the cell's width and no height, so a new layout doesn't count as a resize.
  const [ruler, cell] = [el("div"), el("div", { class: "cell" })];
  shadow.append(el("style", {}, styles), ruler, cell);
  const store = new Store(config, config.scene);
  const sharing = new Sharing(store, channel, model, version);
  /** @type {Promise<void> | undefined} */
  let plotly;
  let width = MEDIUM;
  const widthIsUnder = (/** @type {number} */ limit) =>
    (store.get("present") ? innerWidth : width) < limit;
  const lab = new Lab(cell, {
    transport: channel.transport,
    loadPlotly: () =>
      (plotly ??= load("plotly").then(
        () => void shadow.append(plotlyStyles()),
        (error) => Promise.reject(channel.closed ? undefined : error),
      )),
    embedded: true,
    isNarrow: () => widthIsUnder(NARROW),
    async goTo(page) {
      const { config } = await channel.ask("link", { page, query: {} });
      sharing.visit(page);
      lab.show(config, store);
    },
  });
  const { root } = lab;
  keepInput(root, channel.closing);

  function fitWidth() {
    lab.fitWidth();
    root.classList.toggle("medium", widthIsUnder(MEDIUM) && !widthIsUnder(NARROW));
  }

  /** Only the top layer reaches beyond a notebook's panel. The cell keeps its height meanwhile. */
  function present() {
    const presenting = store.get("present") && root.isConnected;
    if (presenting === Boolean(root.popover)) return;
    cell.style.height = presenting ? `${cell.offsetHeight}px` : "";
    root.popover = presenting ? "manual" : null;
    if (presenting) root.showPopover();
    root.focus({ preventScroll: true });
    fitWidth();
  }

  function fitSurroundings() {
    if (channel.closed) return;
    const [{ style }, scheme] = [holder, schemeAround(holder)];
    if (style.getPropertyValue("--scheme") !== scheme) {
      style.setProperty("--scheme", scheme);
      lab.restyle();
    }
    // A hidden cell has no width, and keeps its layout.
    width = ruler.clientWidth || width;
    fitWidth();
    present();
  }

  const fitSoon = () => void requestAnimationFrame(fitSurroundings);
  watchTheme(fitSoon, channel.closing);
  // It also reports when the view is first attached, or comes back from a hidden tab.
  const resizing = new ResizeObserver(fitSoon);
  resizing.observe(ruler);
  fitSurroundings();
  store.addEventListener("change", present);
  channel.onChange = (change) => {
    if (change.view === channel.name) return;
    if (change.config) lab.stage?.close();
    sharing.follow(change);
    if (change.config) lab.show(change.config, store);
    if (change.notice) lab.stage?.say(change.notice);
  };
  lab.show(config, store).say(notice);
  return () => {
    resizing.disconnect();
    lab.close();
  };
}

/** Plotly adds its rules to the document, from where they don't reach into a shadow root. */
function plotlyStyles() {
  const { sheet } = /** @type {HTMLStyleElement} */ (
    document.getElementById("plotly.js-style-global")
  );
  return el("style", {}, [...(sheet?.cssRules ?? [])].map((rule) => rule.cssText).join("\n"));
}
