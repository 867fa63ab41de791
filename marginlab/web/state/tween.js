// The marks of a moment between two frames.

import { numbers } from "../arrays.js";
import { clamp } from "../numerals.js";

/** @typedef {number | Pair | Packed | Float64Array} Numbers */
/** @typedef {{[name in (typeof MOVING)[number]]?: Numbers}} Moving */

const MOVING = /** @type {const} */ (["w", "b", "start", "end", "at", "alpha", "xy", "values"]);

/**
 * A mark of the later frame starts from its `enter` values, or else from its namesake in the
 * earlier frame.
 * @param {Mark[]} earlier @param {Mark[]} later
 * @param {number} share of the way to the later frame
 * @param {boolean} eased false where frames pass too quickly for easing to be more than a flicker
 * @returns {Mark[]}
 */
export function tween(earlier, later, share, eased) {
  return later.map((mark) => {
    const namesake =
      mark.id && earlier.find(({ id, kind }) => id === mark.id && kind === mark.kind);
    /** @type {Moving} */
    const from = { ...namesake, ...mark.enter };
    const [begin, end] = mark.during ?? [0, 1];
    const own = clamp((share - begin) / (end - begin), 0, 1);
    const progress = eased ? own * own * (3 - 2 * own) : share;
    const moved = { ...mark };
    for (const name of MOVING) {
      const [start, goal] = [from[name], /** @type {Moving} */ (mark)[name]];
      if (start !== undefined && goal !== undefined)
        /** @type {Moving} */ (moved)[name] = blend(start, goal, progress);
    }
    return moved;
  });
}

/** @param {Numbers} from @param {Numbers} to @param {number} share */
function blend(from, to, share) {
  if (typeof from === "number" || typeof to === "number") return +from + share * (+to - +from);
  const [a, b] = [numbers(from), numbers(to)];
  if (a.length !== b.length) return to;
  const mixed = new Float64Array(b.length);
  for (let i = 0; i < b.length; i++) mixed[i] = a[i] + share * (b[i] - a[i]);
  return mixed;
}
