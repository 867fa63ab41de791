// The marks of a moment between two frames.

import { numbers } from "../arrays.js";
import { clamp } from "../numerals.js";

const MOVING = ["w", "b", "start", "end", "at", "alpha", "xy", "values"];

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
    const from = { ...namesake, ...mark.enter };
    const [begin, end] = mark.during ?? [0, 1];
    const own = clamp((share - begin) / (end - begin), 0, 1);
    const progress = eased ? own * own * (3 - 2 * own) : share;
    const moved = { ...mark };
    for (const name of MOVING) {
      if (name in from && name in mark) moved[name] = blend(from[name], mark[name], progress);
    }
    return moved;
  });
}

/** @param {any} from @param {any} to @param {number} share */
function blend(from, to, share) {
  if (typeof to === "number") return from + share * (to - from);
  const [a, b] = [numbers(from), numbers(to)];
  if (a.length !== b.length) return to;
  const mixed = new Float64Array(b.length);
  for (let i = 0; i < b.length; i++) mixed[i] = a[i] + share * (b[i] - a[i]);
  return mixed;
}
