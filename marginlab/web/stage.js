// The stage. An edit changes the store; the client asks Python for the new picture; the player
// holds its frames; and `paint` puts the present moment on the screen.

import { el, htmlWriter, setAttribute } from "./dom.js";
import { Editor } from "./input/editor.js";
import { listenToKeys } from "./input/keys.js";
import { listenToPointer } from "./input/pointer.js";
import { assemble } from "./parts/assembly.js";
import { Notices } from "./parts/notices.js";
import { Working } from "./parts/working.js";
import { Plane } from "./plane/plane.js";
import { Client } from "./state/client.js";
import { Interim } from "./state/interim.js";
import { Player } from "./state/player.js";
import { Viewpoint } from "./state/viewpoint.js";

// Up to here, the whole run comes about as quickly as its last frame alone.
const FEW_POINTS = 60;
const REST_MS = 300;
const PLANE_HELP =
  "The plane. Press Enter for a cursor, move it with the arrows, and press Enter to add a point.";
const CANCELLED =
  "Cancelled, so the model is not up to date. Change a setting, undo, or try again.";
const RUN_CANCELLED = "Cancelled before the run was worked out. Change a setting, or try again.";

export class Stage {
  #closing = new AbortController();
  /** The store's revision that the picture answers. */ #answered = -1;
  /** A point, a handle or a slider is being held. */ #holding = false;
  /** A task was checked in mid-drag, which earns nothing. */ #checkAgain = false;
  /** The run plays unasked, which leaves the scene's step as it is. */ #introducing = false;
  #changedAt = 0;
  #frameRequest = 0;
  #lastTick = 0;
  #notices = new Notices();
  #working = new Working((slow) => this.#element.classList.toggle("slow", slow));
  #interim = new Interim((picture) => {
    this.#player.load(picture);
    this.repaint();
  });
  #config;
  #store;
  #listeners;
  #element;
  #surface;
  #plane;
  #viewpoint;
  #player;
  #client;
  #parts;

  /**
   * @param {{root: HTMLElement, host: Host, palette: Palette, config: Config, store: Store}} setting
   * @param {StageListeners} listeners
   */
  constructor({ root, host, palette, config, store }, listeners) {
    const { signal } = this.#closing;
    this.#config = config;
    this.#store = store;
    this.#listeners = listeners;
    const element = (this.#element = root.appendChild(
      el("div", { class: `stage on-${config.page}` }),
    ));
    const named = { class: "plane", "data-testid": "stage", "aria-label": PLANE_HELP };
    const surface = (this.#surface = el("div", { ...named, role: "application", tabindex: 0 }));
    const plane = (this.#plane = new Plane(el("canvas"), palette));
    const viewpoint = (this.#viewpoint = new Viewpoint(store));
    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    const player = (this.#player = new Player(
      () => this.#client.needRun(this.#player.waiting),
      () => this.#onMove(),
      calm,
    ));
    const client = (this.#client = new Client(host.transport, {
      request: () => ({ revision: store.revision, body: this.#request() }),
      onPicture: (picture, revision) => this.#onPicture(picture, revision),
      onStudy: (...news) => this.#parts.panel.onStudy(...news),
      onStudyHeadway: (headway) => this.#parts.panel.onHeadway(headway),
      onProblem: (problem) => this.#notices.problem(problem),
      onWait: (cancel) => this.#working.begin(cancel),
      onCancel: () => this.#onCancel(),
    }));
    const [notices, isFresh] = [this.#notices, () => this.#fresh];
    const editor = new Editor({ config, store, viewpoint, player, notices, isFresh });
    this.#parts = assemble({
      ...{ root, element, surface, host, config, listeners, palette, plane },
      ...{ store, viewpoint, player, client, editor, notices, isFresh },
      working: this.#working,
      write: htmlWriter(config.symbols),
      isResting: () => performance.now() - this.#changedAt > REST_MS,
      request: () => this.#request(),
      drawing: () => this.#drawing,
      repaint: () => this.repaint(),
    });
    this.#parts.update();
    viewpoint.onResize(sizeOf(surface));

    /** @param {Pair | undefined} pixel */
    const hover = (pixel) => {
      editor.at = pixel;
      if (player.moving || !this.#fresh) this.repaint();
      else this.#parts.update();
    };
    const hold = (/** @type {boolean} */ holding) => this.#onHold(holding);
    let hasTurned = false;
    /** A scene opens at its end, from where a clicker's first press starts the run. @param {1 | -1} by */
    const stepRun = (by) => {
      if (!hasTurned && by > 0 && store.scene.step === undefined) player.seek(0);
      else player.stepBy(by);
      hasTurned = true;
    };
    const turnPage = listeners.turnPage ?? stepRun;
    const edits = !config.recording;
    const { embedded } = host;
    listenToPointer(surface, { editor, viewpoint, store, plane, hover, edits, embedded });
    listenToKeys(host.keys ?? root, signal, {
      ...{ element, surface: edits ? surface : undefined, config },
      ...{ editor, viewpoint, store, player, notices, hover, hold, turnPage },
    });
    element.addEventListener("pointerdown", () => hold(true), { capture: true });
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => hold(false), { signal });
    store.addEventListener(
      "change",
      (event) => this.#onChange(/** @type {CustomEvent} */ (event).detail),
      { signal },
    );
    store.addEventListener("step", () => listeners.onStep?.(), { signal });
    const resizing = new ResizeObserver(() => this.#onResize());
    resizing.observe(surface);
    signal.addEventListener("abort", () => resizing.disconnect());

    if (config.recording) {
      this.#onPicture(config.recording, store.revision);
      if (config.recording.study) this.#parts.panel.onRecordedStudy(config.study);
    } else
      client.refresh(
        (store.scene.points?.length ?? store.get("n")) <= FEW_POINTS ? "run" : "still",
      );
    this.#introducing = Boolean(config.introduces) && !calm.matches;
    if (config.play || this.#introducing) player.play();
    if (store.rows.length) this.repaint(); // the user's own points wait for no answer
  }

  /** A message that stays until it is dismissed. @param {string} text */
  say(text) {
    this.#notices.say(text, 0);
  }

  repaint() {
    this.#frameRequest ||= requestAnimationFrame((now) => this.#tick(now));
  }

  close() {
    this.#closing.abort();
    this.#client.close();
    this.#interim.close();
    this.#parts.panel.close();
    cancelAnimationFrame(this.#frameRequest);
    this.#element.remove();
  }

  /** What is drawn was computed from these very points and settings. */
  get #fresh() {
    return this.#answered === this.#store.revision || Boolean(this.#config.recording);
  }

  /** @returns {import("./plane/plane.js").Drawing} */
  get #drawing() {
    const { marks, axes, picture } = this.#player;
    const { shapes, all_classes } = this.#config;
    const classes = { shapes, signed: !all_classes, listed: picture?.listed ?? [] };
    return { camera: this.#viewpoint.camera, rows: this.#store.rows, marks, axes, classes };
  }

  #request() {
    const { page, task } = this.#config;
    this.#checkAgain ||= Boolean(task) && this.#holding;
    const [scene, viewport] = [this.#store.scene, this.#viewpoint.camera.visible];
    return { page, scene, viewport, task: task && { ...task, dragging: this.#holding } };
  }

  #refresh() {
    if (!this.#config.recording) this.#client.refresh();
  }

  /** @param {boolean} holding */
  #onHold(holding) {
    this.#holding = holding;
    this.#fillIn();
    if (holding || !this.#checkAgain) return;
    this.#checkAgain = false;
    this.#refresh();
  }

  /** In mid-drag the run would hold up the next picture, so there it waits for a rest. */
  #fillIn() {
    if (this.#fresh && !this.#holding && this.#player.picture?.provisional)
      this.#client.needRun(false);
  }

  /** @param {{rewound: boolean, unseen?: string[]}} change */
  #onChange({ rewound, unseen }) {
    this.#changedAt = performance.now();
    setAttribute(this.#surface, "data-fresh", this.#fresh);
    if (rewound) {
      this.#player.pause();
      this.#notices.say("");
    }
    if (unseen?.length) {
      const labels = unseen.map((name) => this.#store.fields[name].label);
      this.#notices.say(`That was a change on another page: ${labels.join(", ")}.`);
    }
    this.#viewpoint.onChange();
    this.#refresh();
    this.repaint();
  }

  #onCancel() {
    this.#player.pause();
    const text = this.#fresh ? RUN_CANCELLED : CANCELLED;
    this.#working.offer(text, () => (this.#fresh ? this.#client.needRun() : this.#refresh()));
  }

  #onResize() {
    if (!this.#viewpoint.onResize(sizeOf(this.#surface))) return;
    this.#paint();
    this.#refresh();
  }

  #onMove() {
    if (!this.#player.waiting) this.#noteStep();
    this.repaint();
  }

  /** A picture with nothing to play leaves the run's step as it is. */
  #noteStep() {
    this.#introducing &&= this.#player.playing;
    if (this.#introducing || this.#player.picture?.provisional) return;
    if (this.#fresh && this.#player.picture?.steps !== 0) this.#store.setStep(this.#player.step);
  }

  /** @param {Picture} picture @param {number} revision */
  #onPicture(picture, revision) {
    const player = this.#player;
    this.#answered = revision;
    // New points may move the camera, and the picture was drawn for the view before.
    if (this.#store.adopt(picture, revision) && this.#viewpoint.onPoints()) {
      this.#answered = -1;
      this.#refresh();
    }
    player.load(this.#interim.take(picture));
    this.#fillIn();
    if (this.#fresh) this.#listeners.onPicture?.(picture);
    this.#paint();
    if (player.moving) this.repaint();
    if (picture.whole) this.#onMove();
  }

  /** @param {number} now */
  #tick(now) {
    const player = this.#player;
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
    const [surface, { picture, frame }] = [this.#surface, this.#player];
    this.#plane.paint(this.#drawing, devicePixelRatio);
    this.#parts.update();
    const [steps = 0, step = steps] = picture?.provisional ? [] : [picture?.steps, frame?.t];
    setAttribute(surface, "data-points", this.#store.rows.length);
    setAttribute(surface, "data-step", step);
    setAttribute(surface, "data-steps", steps);
    setAttribute(surface, "data-fresh", this.#fresh);
  }
}

/** @param {HTMLElement} element @returns {Pair} */
function sizeOf(element) {
  return [element.clientWidth || 1, element.clientHeight || 1];
}
