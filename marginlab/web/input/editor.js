// What the tools do to the points. The pointer and the keyboard both come here, with pixels.

import { numbers } from "../arrays.js";
import { indexOf, labelOf } from "../classes.js";

const SPRAY_RADIUS = 34;
// The second click of a double click lands this near the point that the first one placed.
const DOUBLE_CLICK_REACH = 6;

/** A point, or one of a mark's handles. @typedef {{index: number, handles?: HandlesMark}} Hold */

export class Editor {
  tool = "add";
  label = 1;
  /** Where the pointer or the keyboard's cursor is. @type {Pair | undefined} */ at;
  /** The keyboard's cursor is in use. */ keyboard = false;

  #uses;

  /** @param {Uses<"config" | "store" | "viewpoint" | "player" | "notices" | "isFresh">} uses */
  constructor(uses) {
    this.#uses = uses;
  }

  /** Without the tools there is no Undo in sight. A task has its own way to start again. */
  get frozen() {
    const { store, config } = this.#uses;
    const hide = store.get("hide");
    return hide.includes("points") || (hide.includes("tools") && !config.task);
  }

  /** The label of the other class. Of many, it is the next among those in use. @param {number} label */
  after(label) {
    const { config, player } = this.#uses;
    const count = config.all_classes ? Math.max(2, player.picture?.listed.length ?? 0) : 2;
    return labelOf(indexOf(label) + 1 < count ? indexOf(label) + 1 : 0);
  }

  /** The nearest point within reach, or −1. @param {Pair} pixel @param {number} reach */
  nearest([px, py], reach) {
    const {
      viewpoint: { camera },
      store,
    } = this.#uses;
    let [best, least] = [-1, reach ** 2];
    store.rows.forEach(([x, y], i) => {
      const square = (camera.px(x) - px) ** 2 + (camera.py(y) - py) ** 2;
      if (square <= least) [best, least] = [i, square];
    });
    return best;
  }

  /** What a drag from here would move. @param {Pair} pixel @param {number} reach @returns {Hold | undefined} */
  holdAt(pixel, reach) {
    const {
      viewpoint: { camera },
      player,
      store,
    } = this.#uses;
    for (const handles of player.marks.filter((mark) => mark.kind === "handles")) {
      const xy = numbers(handles.xy);
      for (let index = 0; 2 * index < xy.length; index++) {
        const handle = camera.toScreen([xy[2 * index], xy[2 * index + 1]]);
        if (distance(handle, pixel) <= reach + 4) return { index, handles };
      }
    }
    const index =
      store.locked || this.frozen || this.tool !== "add" ? -1 : this.nearest(pixel, reach);
    return index < 0 ? undefined : { index };
  }

  /** @param {Hold} hold @param {Pair} pixel @param {unknown} gesture */
  move({ index, handles }, pixel, gesture) {
    const {
      viewpoint: { camera },
      store,
    } = this.#uses;
    const [x, y] = camera.toRounded(pixel);
    if (handles) {
      const xy = [...numbers(handles.xy), ...handles.rest];
      xy.splice(2 * index, 2, x, y);
      if (String(xy) !== String(store.scene[handles.field]))
        store.change({ [handles.field]: xy }, gesture);
      return;
    }
    const row = store.rows[index];
    if (!row || (row[0] === x && row[1] === y)) return;
    this.setRows(store.rows.with(index, [x, y, row[2]]), gesture);
  }

  /**
   * Uses the tool once.
   * @param {Pair} pixel @param {number} reach
   * @param {boolean} other for the class that isn't chosen
   * @param {unknown} gesture
   */
  apply(pixel, reach, other, gesture, tool = this.tool) {
    const {
      viewpoint: { camera },
      store,
      player,
      notices,
    } = this.#uses;
    const { rows } = store;
    const label = other ? this.after(this.label) : this.label;
    const index = this.nearest(pixel, reach);
    if (tool === "add") {
      // Aiming at a point of the other class puts both labels on exactly one spot.
      const twin = rows[this.nearest(pixel, 4)];
      const [x, y] = twin && twin[2] !== label ? twin : camera.toRounded(pixel);
      const last = rows.at(-1);
      const again =
        last?.[2] === label &&
        store.editing &&
        distance(camera.toScreen(last), pixel) < DOUBLE_CLICK_REACH;
      if (!again) this.#add([x, y, label], gesture);
    } else if (tool === "spray") {
      const [angle, far] = [2 * Math.PI * Math.random(), SPRAY_RADIUS * Math.sqrt(Math.random())];
      const spot = camera.toRounded([
        pixel[0] + far * Math.cos(angle),
        pixel[1] + far * Math.sin(angle),
      ]);
      this.#add([spot[0], spot[1], label], gesture);
    } else if (tool === "probe" && player.picture?.probe) {
      store.change({ [player.picture.probe]: camera.toRounded(pixel) }, gesture);
    } else if (index >= 0) {
      if (tool === "erase") this.erase(index, gesture);
      if (tool === "flip") this.flip(index);
      if (tool === "pick") this.#pick(index);
    } else if (tool === "pick") notices.say(NOTHING_TO_PICK);
  }

  /** An empty plane has nothing to erase, flip, pick or probe, so a click there places a point. */
  suitTool() {
    if (!this.#uses.store.rows.length && !["spray", "pan"].includes(this.tool)) this.tool = "add";
  }

  /** A second point of a class on one spot could not be seen. @param {Row} row @param {unknown} gesture */
  #add(row, gesture) {
    const { rows } = this.#uses.store;
    if (!rows.some((other) => other.every((value, k) => value === row[k])))
      this.setRows([...rows, row], gesture);
  }

  /** @param {number} index @param {unknown} [gesture] */
  erase(index, gesture) {
    this.setRows(this.#uses.store.rows.toSpliced(index, 1), gesture);
  }

  /** @param {number} index */
  flip(index) {
    const { rows } = this.#uses.store;
    const [x, y, label] = rows[index];
    this.setRows(rows.with(index, [x, y, this.after(label)]));
  }

  clear() {
    this.#uses.store.clear();
    this.tool = this.tool === "spray" ? "spray" : "add";
  }

  /** @param {Row[]} rows @param {unknown} [gesture] */
  setRows(rows, gesture) {
    const { store, viewpoint, notices } = this.#uses;
    if (store.locked) notices.say(LOCKED);
    else if (!this.frozen) store.edit(rows, viewpoint.camera.box, gesture);
  }

  /** @param {number} index */
  #pick(index) {
    const { store, player, notices, isFresh } = this.#uses;
    const pick = player.picture?.pick;
    if (!pick) return;
    // The later picks give way only to one that counts, which is one under a cross.
    const crossed = player.frame?.marks.some(
      (mark) => mark.kind === "crosses" && [...numbers(mark.indices)].includes(index),
    );
    if (pick.stepwise && store.scene.step !== undefined && !crossed)
      return notices.say(`Point ${index + 1} is not a mistake at this step.`);
    // The answer leaves out picks that didn't count, but it may not have come yet.
    const before = isFresh() ? pick.current : (store.scene[pick.field] ?? pick.current);
    const sofar = pick.stepwise ? before.slice(0, store.scene.step) : before;
    store.change({ [pick.field]: [...sofar, index].slice(-(pick.keep ?? Infinity)) });
  }
}

/** @param {Pair} one @param {Pair} other */
function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

const NOTHING_TO_PICK = "The arrow tool picks a point. To place one, choose its class above.";
const LOCKED =
  "Only points with two features can be edited. Choose such a set, or import just two.";
