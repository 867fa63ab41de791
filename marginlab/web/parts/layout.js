// Puts the stage's parts together, and keeps the words beside the plane up to date.

import { button, el, glossary, menu, setAttribute, setHtml } from "../dom.js";
import { controls, reminders } from "./controls.js";
import { icon } from "./icons.js";
import { playerBar } from "./playerbar.js";
import { toolbar } from "./toolbar.js";
import { tooltip } from "./tooltip.js";

/** @param {import("../stage.js").Stage} stage @returns {() => void} updates every part */
export function layOut(stage) {
  const { root, config, player, store, surface, panel } = stage;
  Object.assign(glossary, config.glossary);
  const [bar, tip, tools] = [playerBar(player), tooltip(stage), toolbar(stage)];
  const [main, advanced] = [controls(config.controls, stage), controls(config.advanced, stage)];
  const [hints, more] = [reminders(config.reminders, stage), menu("More", advanced.element)];
  main.element.append(...hints.elements, more);
  main.element.dataset.part = "controls";
  const says = el("p", { class: "says", "data-part": "says", "aria-atomic": "true" });
  const formula = el("div", { class: "formula", "data-part": "formula" });
  const facts = el("div", { class: "facts", "data-part": "facts" });
  const task = el("div", { class: "task", role: "status" });
  const legend = el("div", { class: "legend", "data-part": "legend" });
  const zoom = el(
    "div",
    { class: "zoom", "data-part": "zoom" },
    button("Zoom in", () => stage.zoom(1.4), icon("closer")),
    button("Zoom out", () => stage.zoom(1 / 1.4), icon("farther")),
    button("Fit to the points", () => stage.fit(), icon("fit")),
  );
  const leave = button("Leave presenter mode", () => stage.present(false), icon("close"));
  leave.classList.add("leave");
  surface.append(stage.plane.canvas, tip.element);
  const frame = el("div", { class: "frame" }, surface, zoom, ...stage.notices.elements);
  root.append(
    el("h1", { class: "unseen" }, config.title),
    tools.element,
    el("div", { class: "left" }, frame, bar.element, legend),
    el("div", { class: "right" }, task, says, formula, facts, main.element, panel.element),
    leave,
  );
  root.addEventListener("pointerdown", ({ target }) => {
    for (const open of root.querySelectorAll("details[open]")) {
      if (!open.contains(/** @type {Node} */ (target))) open.removeAttribute("open");
    }
  });

  more.addEventListener("toggle", () => stage.repaint());

  let hiddenParts = "";
  return () => {
    const { frame: shown, picture } = player;
    // A screen reader hears each step that is taken by hand, and where a run comes to rest.
    setAttribute(says, "aria-live", player.playing && player.speed > 0.5 ? "off" : "polite");
    setHtml(says, shown?.says ?? "");
    setHtml(formula, shown?.formula ?? "");
    setHtml(facts, shown?.facts ?? "");
    setHtml(task, picture?.task?.html ?? "");
    setHtml(legend, picture?.legend ?? "");
    for (const part of [bar, tip, tools, main, advanced, panel]) part.update();
    if (!more.open) hints.update(); // a new one could push the open menu from under the pointer
    root.classList.toggle("presenting", store.get("present"));
    const hide = store.get("hide");
    if (String(hide) === hiddenParts) return;
    hiddenParts = String(hide);
    for (const part of root.querySelectorAll("[data-part]")) {
      part.classList.toggle("gone", hide.includes(part.getAttribute("data-part")));
    }
  };
}
