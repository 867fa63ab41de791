// The stage. An edit changes the store; the client asks Python for the new picture; the player
// holds its frames; and `paint` puts the present moment on the screen.

import { rowsOf } from "./arrays.js";
import { el, setAttribute } from "./dom.js";
import { Editor } from "./input/editor.js";
import { listenToKeys } from "./input/keys.js";
import { listenToPointer } from "./input/pointer.js";
import { layOut } from "./parts/layout.js";
import { Notices } from "./parts/notices.js";
import { Panel } from "./parts/panel.js";
import { Camera, fitted } from "./plane/camera.js";
import { Palette } from "./plane/palette.js";
import { Plane } from "./plane/plane.js";
import { Address } from "./state/address.js";
import { Client } from "./state/client.js";
import { Player } from "./state/player.js";

// Up to here, the whole run comes about as quickly as its last frame alone.
const FEW_POINTS = 60;
const REST_MS = 300;
const PLANE_HELP =
  "The plane. Press Enter for a cursor, move it with the arrows, and press Enter to add a point.";
const UNKEPT =
  "These points fit no link, and this browser won't store them. To keep them, save the scene file.";

export class Stage {
  #closing = new AbortController();
  /** The store's revision that the picture answers. */ #answered = -1;
  /** The view that fits the points, for as long as the scene names none. @type {Box | undefined} */ #fit;
  /** @type {string | undefined} */ #fitDataset;
  /** The plane's, in pixels. Measuring it on every edit would force a layout. @type {Pair} */
  #size;
  #changedAt = 0;
  #frameRequest = 0;
  #lastTick = 0;
  pointRadius = 6;
  notices = new Notices();

  /**
   * @param {HTMLElement} parent
   * @param {Config} config
   * @param {import("./state/store.js").Store} store
   * @param {(name: string, value: unknown) => void} tellHost asks Streamlit for what only it can do
   */
  constructor(parent, config, store, tellHost) {
    const { signal } = this.#closing;
    this.config = config;
    this.store = store;
    this.tellHost = tellHost;
    this.root = parent.appendChild(el("div", { class: `marginlab on-${config.page}` }));
    this.root.classList.toggle("apart", Boolean(config.apart));
    this.root.classList.toggle("replay", Boolean(config.recording));
    this.root.classList.toggle("embedded", new URLSearchParams(location.search).has("embed"));
    const surface = { class: "plane", "data-testid": "stage", role: "application", tabindex: 0 };
    this.surface = el("div", { ...surface, "aria-label": PLANE_HELP });
    this.palette = new Palette(this.root);
    this.plane = new Plane(el("canvas"), this.palette);
    this.editor = new Editor(this);
    this.player = new Player(
      () => this.client.needRun(),
      () => this.#onMove(),
    );
    this.panel = new Panel(this);
    this.client = new Client(config.api, {
      request: () => ({ revision: store.revision, body: this.request }),
      onPicture: (picture, revision) => this.#onPicture(picture, revision),
      onStudy: (...news) => this.panel.onStudy(...news),
      onProblem: (problem) => this.notices.problem(problem),
      onSlow: (slow) => this.root.classList.toggle("slow", slow),
    });
    const onUnkept = () => this.notices.say(UNKEPT, 0);
    if (!config.apart && !config.recording) this.address = new Address(store, onUnkept, signal);
    this.updateParts = layOut(this);
    this.updateParts();
    this.#size = sizeOf(this.surface);
    this.camera = this.#aimed();

    listenToPointer(this.surface, this);
    listenToKeys(config.recording ? el("div") : this.surface, this, signal); // a replay takes no edits
    store.addEventListener(
      "change",
      (event) => this.#onChange(/** @type {CustomEvent} */ (event).detail),
      { signal },
    );
    const resizing = new ResizeObserver(() => this.#onResize());
    resizing.observe(this.surface);
    signal.addEventListener("abort", () => resizing.disconnect());
    document.fonts.ready.then(() => this.restyle());

    if (config.recording) {
      this.#onPicture(config.recording, store.revision);
      if (config.recording.study) this.panel.onRecordedStudy(config.study);
    } else
      this.client.refresh(
        (store.scene.points?.length ?? store.get("n")) <= FEW_POINTS ? "run" : "still",
      );
    if (config.play) this.player.play();
  }

  /** What is drawn was computed from these very points and settings. */
  get fresh() {
    return this.#answered === this.store.revision || Boolean(this.config.recording);
  }

  get resting() {
    return performance.now() - this.#changedAt > REST_MS;
  }

  get tab() {
    const chosen = this.store.get("tab");
    return chosen in this.config.tabs ? chosen : Object.keys(this.config.tabs)[0];
  }

  /** @returns {[string, string]} */
  get axes() {
    return this.player.picture?.axes ?? ["x₁", "x₂"];
  }

  get request() {
    const { page, goal } = this.config;
    return { page, goal, scene: this.store.scene, viewport: this.camera.visible };
  }

  /** @returns {import("./plane/plane.js").Drawing} */
  get drawing() {
    return {
      camera: this.camera,
      rows: this.store.rows,
      marks: this.player.marks,
      axes: this.axes,
      classes: this.player.picture?.classes ?? ["+1", "−1"],
    };
  }

  /** @param {Box} view */
  look(view) {
    this.store.change({ view });
  }

  /** @param {number} factor */
  zoom(factor) {
    this.look(this.camera.moved(factor, [this.camera.width / 2, this.camera.height / 2]));
  }

  fit() {
    this.#fit = undefined;
    this.store.change({ view: undefined });
  }

  /** @param {Pair | undefined} pixel */
  hover(pixel) {
    this.editor.at = pixel;
    if (this.player.moving || !this.fresh) this.repaint();
    else this.updateParts();
  }

  /** @param {boolean} on */
  present(on) {
    if (on !== this.store.get("present")) this.store.change({ present: on || undefined });
  }

  escape() {
    const open = this.root.querySelector("details[open]");
    if (!open) return this.present(false);
    open.removeAttribute("open");
    open.querySelector("summary")?.focus();
  }

  /** A slide clicker steps through the run, or through the lesson. @param {1 | -1} direction */
  turnPage(direction) {
    if (this.config.apart) this.tellHost("turn", direction);
    else this.player.stepBy(direction);
  }

  restyle() {
    this.palette.refresh();
    this.repaint();
  }

  repaint() {
    this.#frameRequest ||= requestAnimationFrame((now) => this.#tick(now));
  }

  close() {
    this.#closing.abort();
    this.client.close();
    this.panel.close();
    cancelAnimationFrame(this.#frameRequest);
    this.root.remove();
  }

  /** @param {{rewound: boolean, unseen?: string[]}} change */
  #onChange({ rewound, unseen }) {
    this.#changedAt = performance.now();
    setAttribute(this.surface, "data-fresh", this.fresh);
    if (rewound) {
      this.player.pause();
      this.notices.say("");
    }
    if (unseen?.length) {
      const labels = unseen.map((name) => this.store.fields[name].label);
      this.notices.say(`That was a change on another page: ${labels.join(", ")}.`);
    }
    this.camera = this.#aimed();
    if (!this.config.recording) this.client.refresh();
    this.repaint();
  }

  #onResize() {
    const before = this.camera;
    this.#size = sizeOf(this.surface);
    this.camera = this.#aimed();
    if (this.camera === before) return;
    this.#paint();
    if (!this.config.recording) this.client.refresh();
  }

  #onMove() {
    if (!this.player.waiting) this.#noteStep();
    this.repaint();
  }

  /** A picture with nothing to play leaves the run's step as it is. */
  #noteStep() {
    const { player } = this;
    if (this.fresh && player.picture?.steps !== 0) this.store.setStep(player.step);
  }

  /** @param {Picture} picture @param {number} revision */
  #onPicture(picture, revision) {
    const { store } = this;
    this.#answered = revision;
    if (picture.points && revision >= store.editedAt && this.#adopt(picture)) this.#answered = -1;
    if (picture.task?.solved && !this.player.picture?.task?.solved) this.tellHost("solved", true);
    this.player.load(picture);
    if (this.fresh) this.address?.hold(picture.link);
    this.#paint();
    if (this.player.moving) this.repaint();
    if (this.player.picture?.whole) this.#onMove();
  }

  /** Takes the points that Python made. Says whether the view had to move. @param {Picture} picture */
  #adopt({ points, locked, kept, moved }) {
    const { store, camera } = this;
    const rows = rowsOf(/** @type {Packed} */ (points));
    store.shown = { rows, locked, kept, moved: moved && { ...moved, from: rowsOf(moved.from) } };
    const source = store.scene.points ?? store.get("dataset");
    if (source !== this.#fitDataset || !camera.holds(store.rows)) this.#fit = undefined;
    this.#fitDataset = source;
    this.camera = this.#aimed();
    const turned = this.camera !== camera && !this.config.recording;
    if (turned) this.client.refresh();
    return turned;
  }

  /** The camera for the scene's view and the plane's size: the same object if neither changed. @returns {Camera} */
  #aimed() {
    const { store } = this;
    if (store.scene.view || store.editedAt === store.revision) this.#fit = undefined;
    const box =
      store.scene.view ??
      (this.#fit ??= fitted(
        store.rows,
        Boolean((store.scene.points ? store.scene : store.shown.kept).features),
      ));
    const [width, height] = this.#size;
    /** @type {Camera | undefined} */
    const old = this.camera;
    const same =
      old && String(old.box) === String(box) && old.width === width && old.height === height;
    return same ? old : new Camera(box, width, height);
  }

  /** @param {number} now */
  #tick(now) {
    const { player } = this;
    this.#frameRequest = 0;
    if (player.moving) {
      player.advance(Math.min(0.1, this.#lastTick ? (now - this.#lastTick) / 1000 : 0.016));
      if (player.moving) this.repaint();
      this.#noteStep();
    }
    this.#lastTick = player.moving ? now : 0;
    this.#paint();
  }

  #paint() {
    const { surface, store, player } = this;
    this.pointRadius = this.plane.paint(this.drawing, devicePixelRatio).radius;
    this.updateParts();
    const steps = player.picture?.steps ?? 0;
    setAttribute(surface, "data-points", store.rows.length);
    setAttribute(surface, "data-step", player.frame?.t ?? steps);
    setAttribute(surface, "data-steps", steps);
    setAttribute(surface, "data-fresh", this.fresh);
  }
}

/** @param {HTMLElement} element @returns {Pair} */
function sizeOf(element) {
  return [element.clientWidth || 1, element.clientHeight || 1];
}
