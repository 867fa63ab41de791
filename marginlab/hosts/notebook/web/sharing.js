// Keeps a view's store and the kernel's copy of the scene alike. ../shared_scene.py is the other end.

// Soon enough for the next cell, and seldom enough to leave the kernel to the pictures.
const REPORT_MS = 60;
// In marimo, each count of edits reruns the cells that use the lab.
const REST_MS = 250;

export class Sharing {
  /** The fields whose values here the kernel doesn't have yet. @type {Set<string>} */
  #unreported = new Set();
  #reporting = false;
  #following = false;
  #resting = 0;
  /** Another view's changes in quick succession, as of a drag, are undone together. */
  #gesture = { lastAt: -Infinity };
  #scene;
  #version;
  #store;
  #channel;
  #model;

  /** @param {Store} store @param {Channel} channel @param {WidgetModel} model @param {number} version */
  constructor(store, channel, model, version) {
    this.#store = store;
    this.#scene = store.scene;
    this.#channel = channel;
    this.#model = model;
    this.#version = version;
    for (const type of ["change", "step"]) store.addEventListener(type, () => this.#onEdit());
  }

  /** Takes a change by Python or by another view. @param {SceneChange} change */
  follow({ patch, version, view, config }) {
    const fields = Object.entries(patch).map(([name, value]) => [name, value ?? undefined]);
    this.#version = version;
    this.#following = true;
    if (performance.now() - this.#gesture.lastAt > REST_MS) this.#gesture = { lastAt: 0 };
    this.#gesture.lastAt = performance.now();
    if (config) this.#store.visit(config.page);
    this.#store.change(Object.fromEntries(fields), view ? this.#gesture : {});
    this.#following = false;
    this.#scene = this.#store.scene;
  }

  /** @param {string} page */
  visit(page) {
    this.#store.visit(page);
    this.#unreported.add("tab").add("step");
    this.#onEdit();
  }

  #onEdit() {
    if (this.#following) return;
    const [before, now] = [this.#scene, (this.#scene = this.#store.scene)];
    for (const name of Object.keys({ ...before, ...now }))
      if (before[name] !== now[name]) this.#unreported.add(name);
    this.#report().catch((error) => {
      if (!this.#channel.closed) throw error;
    });
  }

  async #report() {
    if (this.#reporting) return;
    this.#reporting = true;
    while (this.#unreported.size) {
      await new Promise((resolve) => setTimeout(resolve, REPORT_MS));
      await this.#send();
    }
    this.#reporting = false;
  }

  async #send() {
    const { scene, page } = this.#store;
    const names = [...this.#unreported];
    this.#unreported.clear();
    // Only one view at a time can fill the screen.
    const values = names.map((name) => [name, name === "present" ? null : (scene[name] ?? null)]);
    const report = { page, patch: Object.fromEntries(values), view: this.#channel.name };
    const answer = await this.#channel.ask("report", { ...report, version: this.#version });
    this.#version = Math.max(this.#version, answer.version);
    if (!answer.taken) return names.forEach((name) => this.#unreported.add(name));
    clearTimeout(this.#resting);
    this.#resting = window.setTimeout(() => this.#countEdit(), REST_MS);
  }

  #countEdit() {
    if (this.#channel.closed) return;
    this.#model.set("edits", this.#model.get("edits") + 1);
    this.#model.save_changes();
  }
}
