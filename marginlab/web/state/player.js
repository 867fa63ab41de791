// Moves through the frames of a picture.

import { remembering } from "../memory.js";
import { clamp } from "../numerals.js";
import { tween } from "./tween.js";

const SECONDS_A_STEP = 1.1;
const SECONDS_A_RUN = 20;

export class Player {
  /** @type {Picture | undefined} */ picture;
  /** A frame's index, or between two while moving. */ position = 0;
  /** The index that it is moving to, or rests at. */ target = 0;
  playing = false;
  speed = 1;
  /** What to do once every frame is here. @type {(() => void)[]} */ #waiting = [];
  #remembered = remembering();

  /** @param {() => void} needFrames @param {() => void} onMove @param {{matches: boolean}} calm the user wants no motion */
  constructor(needFrames, onMove, calm) {
    this.calm = calm;
    this.needFrames = needFrames;
    this.onMove = onMove;
  }

  get last() {
    return (this.picture?.frames.length ?? 1) - 1;
  }

  /** The frame whose words and numbers are shown. */
  get index() {
    return this.target > this.position ? Math.ceil(this.position) : this.target;
  }

  get frame() {
    return this.picture?.frames[this.index];
  }

  /** @returns {[string, string]} */
  get axes() {
    return /** @type {[string, string]} */ (this.picture?.axes ?? ["x₁", "x₂"]);
  }

  get classes() {
    return this.picture?.classes ?? ["+1", "−1"];
  }

  get moving() {
    return this.position !== this.target;
  }

  get waiting() {
    return this.#waiting.length > 0;
  }

  /** The step that a link should hold: none at the end, which is where a scene opens. */
  get step() {
    const { picture, frame } = this;
    return frame?.t === picture?.steps ? undefined : frame?.t;
  }

  /** The same array for as long as nothing moves. */
  get marks() {
    return this.#remembered([this.picture, this.position, this.index], () => this.#marksNow());
  }

  /** @returns {Mark[]} */
  #marksNow() {
    if (!this.picture) return [];
    const { frames, marks } = this.picture;
    const [earlier, later] = [Math.floor(this.position), Math.ceil(this.position)];
    if (earlier === later || this.calm.matches) return [...marks, ...frames[this.index].marks];
    const share = this.position - earlier;
    return [...marks, ...tween(frames[earlier].marks, frames[later].marks, share, this.#rate < 4)];
  }

  /** @param {Picture} picture */
  load(picture) {
    this.picture = picture;
    this.position = this.target = picture.at;
    if (!picture.whole) return void ((this.playing || this.waiting) && this.needFrames());
    if (this.playing && !this.waiting) this.target = this.last;
    for (const act of this.#waiting.splice(0)) act();
  }

  play() {
    this.playing = true;
    this.#withFrames(() => {
      if (this.position === this.last) this.position = 0;
      this.target = this.last;
      this.playing = this.moving;
    });
  }

  pause() {
    this.#waiting = [];
    this.playing = false;
    this.position = this.target = this.index;
    this.onMove();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {1 | -1} direction */
  stepBy(direction) {
    if (this.playing) this.pause();
    this.#withFrames(() => {
      this.position = this.target;
      this.target = clamp(this.target + direction, 0, this.last);
    });
  }

  /** @param {number} share 0 for the start and 1 for the end */
  seek(share) {
    this.pause();
    this.#withFrames(() => (this.position = this.target = Math.round(share * this.last)));
  }

  /** @param {number} t */
  seekStep(t) {
    this.pause();
    this.#withFrames(() => {
      const index = this.picture?.frames.findIndex((frame) => (frame.t ?? Infinity) >= t) ?? -1;
      this.position = this.target = index < 0 ? this.last : index;
    });
  }

  /** @param {number} seconds since the last call */
  advance(seconds) {
    const travel = seconds * this.#rate;
    this.position += clamp(this.target - this.position, -travel, travel);
    if (Math.abs(this.position - this.target) < 1e-9) this.position = this.target;
    if (!this.moving) this.playing = false;
  }

  /** Frames a second. Long runs start slowly enough to follow, and then gather pace. */
  get #rate() {
    const slowest = 1 / SECONDS_A_STEP;
    if (!this.playing) return this.target < this.position ? 3.5 : 1.4 * slowest * this.speed;
    if (this.picture?.pace) return this.speed * this.picture.pace;
    const cruise = Math.max(slowest, this.last / SECONDS_A_RUN);
    return this.speed * Math.min(cruise, slowest * (1 + this.position));
  }

  /** @param {() => void} act */
  #withFrames(act) {
    if (this.picture?.whole) act();
    else {
      this.#waiting.push(act);
      this.needFrames();
    }
    this.onMove();
  }
}
