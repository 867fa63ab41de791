// The tabs beside the plane, and the charts, tables and text of the open one.

import { button, el, setAttribute, setHidden, setText } from "../dom.js";

/**
 * @template {Block} B
 * @typedef {{element: HTMLElement, update: (block: B) => void, close?: () => void}} View
 */

const FADE_MS = 600;

export class Panel {
  /** @type {Map<string, View<Block>>} */ #views = new Map();
  /** @type {Progress | undefined} */ #study;
  #studyTab = "";
  #layout = "";
  #body = el("div", { class: "blocks" });
  #bar = el("progress", { "aria-label": "Progress of the experiment" });
  #status = el("span");
  #outlook = el("small");
  #running = false;
  #outdated = false;
  #fading = 0;

  /** @type {HTMLSelectElement} */ deeper;
  #store;
  #player;
  #builders;

  /**
   * @param {Pick<Config, "tabs" | "deeper_tabs">} config
   * @param {Uses<"store" | "player" | "client">} uses
   * @param {{[B in Block as B["kind"]]: (block: B) => View<B>}} builders
   */
  constructor({ tabs, deeper_tabs }, { store, player, client }, builders) {
    this.#store = store;
    this.#player = player;
    this.#builders = builders;
    this.deeper = el(
      "select",
      {
        "aria-label": "Experiments",
        hidden: !deeper_tabs.length,
        onchange: () => store.change({ tab: this.deeper.value }),
      },
      el("option", { value: "", hidden: true }, "Experiments"),
      ...deeper_tabs.map((value) => el("option", { value }, tabs[value])),
    );
    const inSight = Object.entries(tabs).filter(([name]) => !deeper_tabs.includes(name));
    this.tabs = inSight.map(([name, title]) => {
      const tab = button(title, () => store.change({ tab: name }));
      Object.assign(tab, { role: "tab", name });
      return tab;
    });
    this.halt = button("Cancel", () =>
      this.#running ? client.cancelStudy() : client.startStudy(),
    );
    this.progress = el(
      "div",
      { class: "progress", hidden: true },
      this.#bar,
      this.#status,
      this.halt,
      this.#outlook,
    );
    this.element = el(
      "div",
      { class: "panel", "data-part": "panel" },
      el(
        "div",
        { class: "tabs", "data-part": "tabs" },
        el("div", { role: "tablist", "aria-label": "Charts and tables" }, ...this.tabs),
        this.deeper,
      ),
      el(
        "div",
        { class: "page", role: "tabpanel", "aria-label": "The open tab" },
        this.#body,
        this.progress,
      ),
    );
  }

  /** The open tab's results so far, if they are those of the present scene. */
  get study() {
    return this.#outdated ? undefined : this.#study;
  }

  /** An offline page has the results as far as they had come. @param {Progress} [progress] */
  onRecordedStudy(progress) {
    this.onStudy("waiting");
    this.onStudy(progress ? "done" : "cancelled", progress && { ...progress, outlook: "" });
  }

  /** @param {string} state @param {Progress} [progress] @param {string} [problem] */
  onStudy(state, progress, problem) {
    const tab = this.#player.picture?.tab ?? "";
    this.#running = ["waiting", "running"].includes(state);
    // The charts of the scene before stay until new ones come, so that they don't blink at every
    // click. They fade if that takes a while, and go if none is coming.
    this.#outdated = state === "waiting" || (this.#outdated && !progress);
    if (progress) this.#study = progress;
    else if (tab !== this.#studyTab || state === "none") this.#study = undefined;
    else if (this.#outdated && !this.#running) this.#study = undefined;
    this.#studyTab = tab;
    if (this.#outdated && this.#study)
      this.#fading ||= window.setTimeout(() => this.#fade(true), FADE_MS);
    else this.#fade(false);
    setAttribute(this.element, "data-study", state);
    const isWhole = state === "done" && this.#study?.done === this.#study?.total;
    setHidden(this.progress, state === "none" || isWhole);
    setText(this.#outlook, (state !== "cancelled" && this.study?.outlook) || "");
    setHidden(this.#bar, !this.#running);
    if (progress) this.#bar.value = progress.done / progress.total;
    else this.#bar.removeAttribute("value");
    const [done, total] = [this.study?.done, this.study?.total].map((n) => n?.toLocaleString("en"));
    const count = done && `${done} of ${total}`;
    const stopped = count ? `Stopped early, at ${count}` : "Stopped early, before any result";
    setText(this.#status, problem ?? (this.#running ? (count ?? "Working…") : stopped));
    setText(this.halt, this.#running ? "Cancel" : "Run again");
    this.update();
  }

  /** Until a study has a result, its line follows the first fit. @param {Headway} headway */
  onHeadway({ task, share }) {
    if (!this.#running || this.study) return;
    setText(this.#status, task);
    this.#bar.value = share;
  }

  update() {
    const [player, { tab }] = [this.#player, this.#store];
    for (const each of this.tabs) setAttribute(each, "aria-selected", each.name === tab);
    const chosen = this.tabs.some((each) => each.name === tab) ? "" : tab;
    if (this.deeper.value !== chosen) this.deeper.value = chosen;
    this.deeper.classList.toggle("chosen", Boolean(chosen));
    this.#body.classList.toggle("faded", Boolean(player.picture?.faded));
    const studied = this.#studyTab === tab ? (this.#study?.panel ?? []) : [];
    const rows = [...(player.picture?.panel ?? []), ...(player.frame?.panel ?? []), ...studied];
    const layout = rows.map((row) => row.map(({ id }) => id)).join(";");
    if (layout !== this.#layout) this.#arrange(rows);
    this.#layout = layout;
    for (const block of rows.flat()) this.#views.get(block.id)?.update(block);
  }

  close() {
    this.#arrange([]);
  }

  /** @param {boolean} outdated */
  #fade(outdated) {
    clearTimeout(this.#fading);
    this.#fading = 0;
    this.#body.classList.toggle("outdated", outdated);
  }

  /** @param {Block[][]} rows */
  #arrange(rows) {
    const old = this.#views;
    this.#views = new Map();
    const place = (/** @type {Block} */ block) => {
      const build = /** @type {(block: Block) => View<Block>} */ (this.#builders[block.kind]);
      const view = old.get(block.id) ?? build(block);
      old.delete(block.id);
      this.#views.set(block.id, view);
      return view.element;
    };
    this.#body.replaceChildren(
      ...rows.map((row) => el("div", { class: "row" }, ...row.map(place))),
    );
    for (const view of old.values()) view.close?.();
  }
}
