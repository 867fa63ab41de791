// Which part of the plane is shown: the scene's own view, or else one that fits the points.

import { Camera, fitted } from "../plane/camera.js";

export class Viewpoint {
  #store;
  /** The view that fits the points, for as long as the scene names none. @type {Box | undefined} */ #fit;
  /** What the points were made from when they were last fitted. @type {unknown} */ #source;
  /** The plane's, in pixels. Measuring it on every edit would force a layout. @type {Pair} */
  #size = [1, 1];
  #camera = new Camera([-1, 1, -1, 1], 0, 0);

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** The same object for as long as nothing moves. */
  get camera() {
    return this.#camera;
  }

  /** @param {Box} view */
  look(view) {
    this.#store.change({ view });
  }

  /** @param {number} factor */
  zoom(factor) {
    const { camera } = this;
    this.look(camera.moved(factor, [camera.width / 2, camera.height / 2]));
  }

  fit() {
    this.#fit = undefined;
    this.#store.change({ view: undefined });
  }

  /** Says whether the camera moved, as the next two do. @param {Pair} size */
  onResize(size) {
    this.#size = size;
    return this.onChange();
  }

  /** Python has made other points. */
  onPoints() {
    const store = this.#store;
    const source = store.scene.points ?? store.get("dataset");
    if (source !== this.#source || !this.camera.holds(store.rows)) this.#fit = undefined;
    this.#source = source;
    return this.onChange();
  }

  onChange() {
    const [store, old, [width, height]] = [this.#store, this.#camera, this.#size];
    if (store.scene.view || store.editedAt === store.revision) this.#fit = undefined;
    const box =
      store.scene.view ?? (this.#fit ??= fitted(store.rows, Boolean(store.named("features"))));
    const same = String(old.box) === String(box) && old.width === width && old.height === height;
    if (!same) this.#camera = new Camera(box, width, height);
    return !same;
  }
}
