// The scene, its undo history, and the user's place on each page. The browser owns them, so no
// server can lose them.

import { numbers, rowsOf } from "../arrays.js";
import { difference, merged, unmoved } from "./origins.js";

const UNDO_DEPTH = 100;

/**
 * The points on the plane.
 * @typedef {object} Shown
 * @property {Row[]} rows
 * @property {boolean} locked they are a projection, so they can't be edited
 * @property {Scene} kept the fields that go with them, to keep when they are edited
 * @property {import("./origins.js").MovedRows} [moved]
 * @property {import("./origins.js").AmongRows} [among]
 * @property {unknown} [source] the scene's points when these were taken from among them
 */
/**
 * What takes a change back.
 * @typedef {object} Reversal
 * @property {Scene} patch
 * @property {Shown} shown
 * @property {Places} places
 * @property {string} page where the change was made
 */

export class Store extends EventTarget {
  /** @type {Reversal[]} */ #past = [];
  /** @type {Reversal[]} */ #future = [];
  /** @type {unknown} */ #gesture;
  /** The scene without its tab and step. @type {Scene} */ #settings = {};
  /** @type {Places} */ #places = { steps: {}, tabs: {} };
  /** @type {Scene} */ #scene = {};
  /** @type {Shown} */ #shown = { rows: [], locked: false, kept: {} };
  #revision = 0;
  #editedAt = 0;
  #touched;
  #runs;
  #page;

  /**
   * @param {Pick<Config, "fields" | "runs" | "page">} config @param {Scene} scene
   * @param {{places?: Places, touched?: boolean}} [earlier] carried over from another store
   */
  constructor({ fields, runs, page }, scene, { places, touched = false } = {}) {
    super();
    this.fields = fields;
    this.#runs = runs;
    this.#page = page;
    this.#touched = touched;
    this.#take(scene, page);
    this.#places = places ?? this.#places;
    this.#compose();
    this.#showOwnPoints();
  }

  get scene() {
    return this.#scene;
  }

  get page() {
    return this.#page;
  }

  get places() {
    return this.#places;
  }

  /** Counts the changes that need a new answer. */
  get revision() {
    return this.#revision;
  }

  /** The revision at which the points shown were last set without an answer. */
  get editedAt() {
    return this.#editedAt;
  }

  /** The scene is the user's, and follows them from page to page. */
  get touched() {
    return this.#touched;
  }

  /** Nothing has been changed, and the first tab is open at the end of its run. */
  get isExample() {
    return !this.#touched && this.#scene.step === undefined && !this.#scene.tab;
  }

  get tab() {
    return this.#tabOf(this.#page);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get rows() {
    return this.#shown.rows;
  }

  get locked() {
    return this.#shown.locked;
  }

  /** The last thing done was to edit the points. */
  get editing() {
    return "points" in (this.#past.at(-1)?.patch ?? {});
  }

  /** @param {string} name */
  get(name) {
    return this.#scene[name] ?? this.fields[name].default;
  }

  /** The names of the "features" or "classes", also of a built-in set. @param {string} name @returns {string[] | undefined} */
  named(name) {
    return (this.#scene.points ? this.#scene : this.#shown.kept)[name];
  }

  /** Python writes a scene's link, but for the step, which changes without asking it. @param {string} link */
  withStep(link) {
    return this.#scene.step === undefined ? link : `${link}&step=${this.#scene.step}`;
  }

  /**
   * Shows the points that Python made, unless they have been edited since. Says whether it did.
   * @param {Picture} picture @param {number} revision the one that it answers
   */
  adopt({ points, locked, kept, moved, among }, revision) {
    if (revision < this.#editedAt) return false;
    if (!points) {
      // This page takes all points as they are, where the one before took two sides among them.
      if (this.#shown.among && revision === this.#revision)
        this.#shown = { rows: this.#scene.points, locked: false, kept: {} };
      return false;
    }
    this.#shown = {
      rows: rowsOf(points),
      locked,
      kept,
      moved: moved && { ...moved, from: rowsOf(moved.from) },
      among: among && { ...among, all: rowsOf(among.all), places: [...numbers(among.places)] },
      source: this.#scene.points,
    };
    return true;
  }

  /** Goes to a page, at the tab and the step where it was left. @param {string} page */
  visit(page) {
    this.#page = page;
    this.#compose();
  }

  /**
   * Sets fields; null or undefined means the default.
   * @param {Scene} patch
   * @param {unknown} [gesture] changes with the same gesture are undone together
   */
  change(patch, gesture = {}) {
    const reset = Object.keys(patch).flatMap((name) => this.fields[name].resets);
    const redrawn = this.#has(patch, "recipe") && {
      ...this.#cleared((field) => field.role === "data" || field.names_points),
      ...("dataset" in patch && { view: undefined }),
    };
    const followers = {
      ...this.#cleared((_, name) => reset.includes(name)),
      ...this.#carried(patch),
    };
    this.#commit({ ...followers, ...redrawn, ...patch }, gesture);
  }

  /** The handles that move as far as a field of the patch does. @param {Scene} patch @returns {Scene} */
  #carried(patch) {
    const moved = Object.entries(patch).flatMap(([name, value]) => {
      const placed = this.fields[name].carries.filter((each) => this.#scene[each]);
      return placed.map((each) => {
        const back = this.get(name) - (value ?? this.fields[name].default);
        return [each, this.#scene[each].map((/** @type {number} */ x) => difference(x, back))];
      });
    });
    return Object.fromEntries(moved);
  }

  /**
   * Replaces the points with edited ones. Squeeze and Shift stay settings, which can be taken back.
   * @param {Row[]} rows as they are to be shown
   * @param {Box} view stays as it is, where it would otherwise be fitted to the points
   * @param {unknown} [gesture]
   */
  edit(rows, view, gesture = {}) {
    const { kept, moved } = this.#shown;
    const from = moved ? unmoved(rows, this.rows, moved) : rows;
    const among = this.#shown.among && merged(from, moved?.from ?? this.rows, this.#shown.among);
    const points = among?.all ?? from;
    const renumbered =
      rows.length < this.rows.length && this.#cleared((field) => field.names_points);
    const shown = {
      ...this.#shown,
      rows,
      moved: moved && { ...moved, from },
      among,
      source: points,
    };
    this.#commit({ ...renumbered, ...kept, points, view }, gesture, shown);
  }

  /** Takes other points, with their names and test set, in place of these. @param {Scene} data */
  load(data) {
    const old = this.#cleared((field) => field.role === "data" || field.names_points);
    this.change({ ...old, view: undefined, ...data });
  }

  /** Leaves no point, at once, so that the next click starts afresh. */
  clear() {
    this.change({ dataset: "empty" });
    this.#shown = { rows: [], locked: false, kept: {} };
    this.#editedAt = this.#revision;
  }

  /** Takes a whole other scene, with its tab and step on this page. @param {Scene} scene @param {string} page */
  replace(scene, page) {
    this.#commit({ ...this.#cleared(() => true), ...scene }, {}, undefined, page);
  }

  /** Moves the player's mark in the scene; the frames are here already. @param {number} [step] */
  setStep(step) {
    if (step === this.#scene.step) return;
    this.#take({ step }, this.#page);
    this.#compose();
    this.dispatchEvent(new Event("step"));
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {Scene} patch @param {unknown} gesture @param {Shown} [shown] @param {string} [page] */
  #commit(patch, gesture, shown, page = this.#page) {
    if (this.#has(patch, "recipe", "data", "setting", "look")) this.#checkpoint(patch, gesture);
    const rewound = this.#has(patch, "recipe", "data", "setting");
    this.#touched ||= rewound;
    // A run that has changed is shown from its end, on whichever page it is.
    const changed = Object.keys(patch).flatMap((name) => this.fields[name].runs);
    const steps = Object.entries(this.#places.steps).filter(([run]) => !changed.includes(run));
    this.#places = { ...this.#places, steps: Object.fromEntries(steps) };
    this.#take(rewound ? { step: undefined, ...patch } : patch, page);
    this.#announce({ rewound }, shown);
  }

  /** @param {Scene} patch @param {unknown} gesture */
  #checkpoint(patch, gesture) {
    const reversal = this.#reversalOf(patch, this.#page);
    const last = this.#past.at(-1);
    if (last && gesture === this.#gesture) last.patch = { ...reversal.patch, ...last.patch };
    else if (
      Object.entries(patch).some(
        ([name, value]) => !same(value, this.#scene[name], this.fields[name]),
      )
    ) {
      this.#gesture = gesture;
      this.#past = [...this.#past.slice(1 - UNDO_DEPTH), reversal];
      this.#future = [];
    }
  }

  /** @param {Scene} patch @param {string} page @returns {Reversal} */
  #reversalOf(patch, page) {
    const before = Object.keys(patch).map((name) => [name, this.#scene[name]]);
    return { patch: Object.fromEntries(before), shown: this.#shown, places: this.#places, page };
  }

  /** @param {Reversal[]} from @param {Reversal[]} to */
  #travel(from, to) {
    const reversal = from.pop();
    if (!reversal) return;
    const { patch, shown, places, page } = reversal;
    to.push(this.#reversalOf(patch, page));
    this.#gesture = undefined;
    const [redrawn, rewound] = [
      this.#has(patch, "recipe", "data"),
      this.#has(patch, "recipe", "data", "setting"),
    ];
    const { steps, tabs } = this.#places;
    const changed = Object.keys(patch).filter((name) => patch[name] !== this.#scene[name]);
    this.#take(patch, this.#page);
    this.#places = {
      steps: rewound ? places.steps : steps,
      tabs: "tab" in patch ? places.tabs : tabs,
    };
    // A setting of another page may change nothing that can be seen here.
    const unseen = !redrawn && page !== this.#page ? changed : [];
    this.#announce({ rewound, unseen }, redrawn ? shown : undefined);
  }

  /** @param {Scene} patch @param {string} page the one that its tab and step are about */
  #take(patch, page) {
    const { tab, step, ...settings } = patch;
    const entries = Object.entries({ ...this.#settings, ...settings });
    this.#settings = Object.fromEntries(entries.filter(([, value]) => (value ?? null) !== null));
    const { steps, tabs } = this.#places;
    if ("tab" in patch) this.#places = { steps, tabs: { ...tabs, [page]: tab } };
    if ("step" in patch)
      this.#places = { ...this.#places, steps: { ...steps, [this.#runOf(page)]: step } };
  }

  /** @param {string} page */
  #runOf(page) {
    return this.#runs[page][this.#tabOf(page)];
  }

  /** @param {string} page */
  #tabOf(page) {
    const [tabs, chosen] = [Object.keys(this.#runs[page]), this.#places.tabs[page]];
    return tabs.find((tab) => tab === chosen) ?? tabs[0];
  }

  #compose() {
    const { steps, tabs } = this.#places;
    this.#scene = {
      ...this.#settings,
      tab: tabs[this.#page],
      step: steps[this.#runOf(this.#page)],
    };
  }

  /** @param {{rewound: boolean, unseen?: string[]}} detail @param {Shown} [shown] */
  #announce(detail, shown) {
    this.#revision++;
    this.#compose();
    if (shown) [this.#shown, this.#editedAt] = [shown, this.#revision];
    this.#showOwnPoints();
    this.dispatchEvent(new CustomEvent("change", { detail }));
  }

  #showOwnPoints() {
    const { points, squeeze, shift } = this.#scene;
    if (!Array.isArray(points) || squeeze || shift) return;
    if (this.#shown.among && this.#shown.source === points) return;
    this.#shown = { rows: points, locked: false, kept: {} };
    this.#editedAt = this.#revision;
  }

  /** @param {Scene} patch @param {...Field["role"]} roles */
  #has(patch, ...roles) {
    return Object.keys(patch).some((name) => roles.includes(this.fields[name].role));
  }

  /** @param {(field: Field, name: string) => boolean} test @returns {Scene} */
  #cleared(test) {
    const names = Object.keys(this.fields).filter((name) => test(this.fields[name], name));
    return Object.fromEntries(names.map((name) => [name, undefined]));
  }
}

/** @param {unknown} one @param {unknown} other @param {Field} field */
function same(one, other, field) {
  return (one ?? field.default) === (other ?? field.default);
}
