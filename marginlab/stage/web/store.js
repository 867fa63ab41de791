// The scene and its undo history. The browser owns them, so no server can lose them.

const UNDO_DEPTH = 100;
// The fields from which Python works out the points to draw, where those aren't `points` itself.
const UNMOVED = { squeeze: undefined, shift: undefined };

/** @typedef {{scene: Scene, rows: Row[]}} Snapshot */

export class Store extends EventTarget {
  /** @type {Snapshot[]} */ past = [];
  /** @type {Snapshot[]} */ future = [];
  /** @type {unknown} */ #gesture;
  /** The points on the plane. @type {Row[]} */ rows = [];
  /** Counts the changes that need a new answer. */ revision = 0;
  /** The revision at which `rows` were last set by hand. */ editedAt = 0;
  /** The points are a projection, so they can't be edited. */ locked = false;
  /** The scene is the user's, and follows them from page to page. */ touched = false;
  /** The names that go with `rows`, to keep when they are edited. @type {Scene} */ names = {};
  page = "";

  /** @param {Record<string, Field>} fields @param {Scene} scene */
  constructor(fields, scene) {
    super();
    this.fields = fields;
    this.scene = scene;
    this.#showOwnPoints();
  }

  /** @param {string} name */
  get(name) {
    return this.scene[name] ?? this.fields[name].default;
  }

  /**
   * Sets fields; null or undefined means the default.
   * @param {Scene} patch
   * @param {unknown} [gesture] changes with the same gesture are undone together
   */
  change(patch, gesture = {}) {
    const roles = new Set(Object.keys(patch).map((name) => this.fields[name].role));
    if (roles.has("recipe") || roles.has("data")) this.#checkpoint(gesture);
    const fresh = roles.has("recipe") && {
      ...this.#cleared((field) => field.role === "data" || field.tied),
      view: "dataset" in patch ? undefined : this.scene.view,
    };
    const rewound = [...roles].some((role) => role !== "look");
    this.touched ||= rewound;
    this.#apply({ ...fresh, ...(rewound && { step: undefined }), ...patch }, rewound);
  }

  /**
   * Replaces the points with edited ones.
   * @param {Row[]} rows
   * @param {Box} view stays as it is, where it would otherwise be fitted to the points
   * @param {unknown} [gesture]
   */
  edit(rows, view, gesture) {
    const renumbered = rows.length < this.rows.length && this.#cleared((field) => field.tied);
    this.change(
      { ...renumbered, ...UNMOVED, ...(!this.scene.points && this.names), points: rows, view },
      gesture,
    );
  }

  /** Takes other points, with their names and test set, in place of these. @param {Scene} data */
  load(data) {
    const old = this.#cleared((field) => field.role === "data" || field.tied);
    this.change({ ...old, view: undefined, ...data });
  }

  /** Takes a whole other scene. @param {Scene} scene */
  replace(scene) {
    this.change({ ...this.#cleared(() => true), ...scene });
  }

  /** Moves the player's mark in the scene; the frames are here already. @param {number} [step] */
  setStep(step) {
    if (step === this.scene.step) return;
    this.scene = { ...this.scene, step };
    this.dispatchEvent(new Event("step"));
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {Snapshot[]} from @param {Snapshot[]} to */
  #travel(from, to) {
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push({ scene: this.scene, rows: this.rows });
    this.#gesture = undefined;
    this.rows = snapshot.rows;
    const undone = this.#cleared(({ role, tied }) => role === "recipe" || role === "data" || tied);
    const patch = Object.fromEntries(Object.keys(undone).map((key) => [key, snapshot.scene[key]]));
    this.#apply({ ...patch, view: snapshot.scene.view, step: undefined }, true);
  }

  /** @param {unknown} gesture */
  #checkpoint(gesture) {
    if (gesture === this.#gesture) return;
    this.#gesture = gesture;
    this.past = [...this.past.slice(1 - UNDO_DEPTH), { scene: this.scene, rows: this.rows }];
    this.future = [];
  }

  /** @param {Scene} patch @param {boolean} rewound */
  #apply(patch, rewound) {
    const entries = Object.entries({ ...this.scene, ...patch });
    this.scene = Object.fromEntries(entries.filter(([, value]) => (value ?? null) !== null));
    this.revision++;
    this.#showOwnPoints();
    this.dispatchEvent(new CustomEvent("change", { detail: { rewound } }));
  }

  #showOwnPoints() {
    const { points } = this.scene;
    if (!Array.isArray(points) || Object.keys(UNMOVED).some((name) => this.scene[name])) return;
    this.rows = points;
    this.locked = false;
    this.editedAt = this.revision;
  }

  /** @param {(field: Field) => boolean} test @returns {Scene} */
  #cleared(test) {
    const names = Object.keys(this.fields).filter((name) => test(this.fields[name]));
    return Object.fromEntries(names.map((name) => [name, undefined]));
  }
}
