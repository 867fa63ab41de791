// Builds the stage's parts, hands each what it uses, and lays them out.

import { button, el, menu } from "../dom.js";
import { answerTo } from "../state/transport.js";
import { Chart } from "./chart.js";
import { controls, reminders } from "./controls.js";
import { openHelp } from "./help.js";
import { icon } from "./icons.js";
import { Panel } from "./panel.js";
import { playerBar } from "./playerbar.js";
import { pointTable } from "./points.js";
import { shareMenu } from "./share.js";
import { stepTable } from "./tables.js";
import { toolbar } from "./toolbar.js";
import { tooltip } from "./tooltip.js";
import { words } from "./words.js";

const INVITATIONS = {
  fine: "Click to add a point. Shift-click adds the other class.",
  coarse: "Tap to add a point of your own.",
};
// Without all of these, the plane takes the whole width.
const WORDY = ["says", "formula", "facts", "panel"];

/** @param {Omit<Supplies, "ask" | "hover">} supplies @returns {{panel: Panel, update: () => void}} */
export function assemble(supplies) {
  const { root, element, surface, host, config, palette, plane, store, viewpoint } = supplies;
  const { player, client, editor, notices, working, write, isFresh, isResting, repaint } = supplies;
  /** @type {Supplies["ask"]} */
  const ask = (job, request, signal) =>
    signal
      ? answerTo(host.transport, job, request, { signal })
      : working.answerTo(host.transport, job, request);

  const forControls = { store, player, notices, write, isFresh, fixed: config.fixed };
  const [main, advanced] = [config.controls, config.advanced].map((entries) =>
    controls(entries, forControls),
  );
  const [hints, more] = [
    reminders(config.reminders, store, config.fixed),
    menu("More", advanced.element),
  ];
  main.element.append(...hints.elements, more);
  main.element.dataset.part = "controls";
  more.addEventListener("toggle", repaint);

  const { loadPlotly } = host;
  const forCharts = { store, player, palette, write, isResting, loadPlotly, turns: { nextAt: 0 } };
  const panel = new Panel(
    config,
    { store, player, client },
    {
      chart: (block) => new Chart(block, forCharts),
      table: (block) => stepTable(block, player),
      points: () =>
        pointTable(controls(config.recipe, forControls), {
          config,
          store,
          player,
          editor,
          viewpoint,
          notices,
          ask,
        }),
      button(block) {
        const element = button(block.label, () => store.change(block.set));
        return { element, update: (latest) => (block = latest) };
      },
      answers() {
        const boxes = controls(config.answers, forControls);
        boxes.element.classList.add("answers");
        return boxes;
      },
      text() {
        const prose = el("div", { class: "prose", tabindex: 0 });
        return { element: prose, update: (block) => write(prose, block.html) };
      },
    },
  );

  const text = words(player, write);
  const { request, drawing } = supplies;
  const share = shareMenu({
    ...{ root, element, host, store, player, palette, notices, ask, request, drawing, isFresh },
    study: () => panel.study,
    sentence: () => text.says.textContent ?? "",
  });
  const openImport = async () => {
    // Most visits never need it, so it isn't loaded with the plane.
    const dialog = await import("./import.js");
    const accept = (/** @type {{scene: Scene, notice: string}} */ { scene, notice }) => {
      store.load(scene);
      notices.say(notice, 12);
    };
    dialog.openImport(root, { ask, accept });
  };
  const tools = toolbar(
    { config, store, player, editor, repaint },
    {
      share,
      onImport: () =>
        openImport().catch(() =>
          notices.say("The import dialog could not be loaded. Check the connection, and reload."),
        ),
      onHelp: () => openHelp(root, config.glossary),
    },
  );
  const [bar, tip] = [
    playerBar(player),
    tooltip({ config, store, player, editor, viewpoint, plane }),
  ];
  const zoom = el(
    "div",
    { class: "zoom", "data-part": "zoom" },
    button("Zoom in", () => viewpoint.zoom(1.4), icon("closer")),
    button("Zoom out", () => viewpoint.zoom(1 / 1.4), icon("farther")),
    button("Fit to the points", () => viewpoint.fit(), icon("fit")),
  );
  const leave = button(
    "Leave presenter mode",
    () => store.change({ present: undefined }),
    icon("close"),
  );
  const showTab = button(
    "Show or hide the tabs",
    () => store.change({ present_tab: !store.get("present_tab") || undefined }),
    icon("chart"),
  );
  showTab.dataset.part = "panel";
  const invitation = el("div", { class: "invitation", hidden: !config.invites });
  for (const [kind, text] of Object.entries(INVITATIONS))
    invitation.append(el("span", { class: kind }, text));
  const onClick = () => {
    invitation.hidden = true;
    supplies.listeners.onClick?.();
  };
  surface.addEventListener("pointerdown", onClick, { once: true });

  surface.append(plane.canvas, tip.element);
  const frame = el("div", { class: "frame" }, surface, invitation, zoom, ...notices.elements);
  frame.append(working.element);
  const beside = [
    text.task,
    supplies.listeners.beside ?? "",
    text.says,
    text.formula,
    text.facts,
    main.element,
    panel.element,
  ];
  element.append(
    el("h1", { class: "unseen" }, config.title),
    tools.element,
    el("div", { class: "left" }, frame, bar.element, text.legend),
    el("div", { class: "right" }, ...beside),
    el("div", { class: "leave" }, showTab, leave),
  );
  element.style.setProperty("--formula-lines", String(config.formula_lines));
  element.addEventListener("pointerdown", ({ target }) => {
    for (const open of element.querySelectorAll("details[open]")) {
      if (!open.contains(/** @type {Node} */ (target))) open.removeAttribute("open");
    }
  });

  let hiddenParts = "";
  function update() {
    for (const part of [text, bar, tip, tools, main, advanced, panel]) part.update();
    if (!more.open) hints.update(); // a new one could push the open menu from under the pointer
    element.classList.toggle(
      "with-tab",
      store.get("present_tab") && !store.get("hide").includes("panel"),
    );
    element.classList.toggle("with-facts", config.has_facts || "test" in store.scene);
    invitation.hidden ||= store.touched;
    if (store.get("present") !== element.classList.contains("presenting")) {
      element.classList.toggle("presenting");
      palette.refresh(); // for the least size of its letters
      repaint();
    }
    const hide = store.get("hide");
    if (String(hide) === hiddenParts) return;
    hiddenParts = String(hide);
    const isGone = (/** @type {string} */ part) => hide.includes(part);
    element.classList.toggle(
      "stacked",
      !config.task &&
        !config.keeps_column &&
        WORDY.every((part) => isGone(part) || (part === "facts" && !config.has_facts)),
    );
    for (const part of element.querySelectorAll("[data-part]")) {
      part.classList.toggle("gone", hide.includes(part.getAttribute("data-part")));
    }
  }
  return { panel, update };
}
