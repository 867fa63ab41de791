// A painter for each kind of mark in marginlab/picture/marks.py.

import { numbers } from "../arrays.js";
import { paintField } from "./field.js";
import { paintRegions } from "./regions.js";

/** @typedef {import("./brush.js").Brush} Brush */
/** @typedef {{[M in Mark as M["kind"]]?: (brush: Brush, mark: M) => void}} Painters */

/** Painted on the paper. @satisfies {Painters} */
export const UNDER = {
  field: paintField,
  regions: paintRegions,

  wedges(brush, { values, colors }) {
    const v = numbers(values);
    colors.forEach((color, k) => {
      let corners = screen(brush, 4);
      for (let j = 0; j < colors.length; j++) {
        const [w1, w2, b] = [0, 1, 2].map((i) => v[3 * k + i] - v[3 * j + i]);
        // Of classes with the same weights, the first has the region.
        if (!w1 && !w2 && !b && k <= j) continue;
        corners = clip(corners, (pixel) => value(brush, [w1, w2], b, pixel));
      }
      brush.path(corners);
      brush.pen.closePath();
      brush.fill(color, 0.13);
      brush.stroke({ width: 3 });
    });
  },

  halves(brush, { w, b }) {
    for (const side of [1, -1]) {
      brush.path(clip(screen(brush), (pixel) => side * value(brush, w, b, pixel)));
      brush.fill(side > 0 ? "positive" : "negative", 0.1);
    }
  },

  band(brush, { w, b, color }) {
    const below = clip(screen(brush), (pixel) => 1 - value(brush, w, b, pixel));
    brush.path(clip(below, (pixel) => 1 + value(brush, w, b, pixel)));
    brush.fill(color, 0.09);
  },

  line(brush, mark) {
    const { w, b, label, color, along } = mark;
    /** @type {Pair[]} */
    const ends = [];
    clip(screen(brush), (pixel) => value(brush, w, b, pixel), ends);
    if (ends.length < 2) return;
    brush.path(ends);
    brush.stroke(mark);
    // Ordered along the line's own direction, so that a label stays put as the line turns.
    const turn = (/** @type {Pair} */ [x, y]) => x * w[1] + y * w[0];
    const [from, to] = ends.sort((p, q) => turn(p) - turn(q));
    brush.label(label, between(from, to, along), color);
  },

  polygon(brush, mark) {
    brush.path(pixels(brush, mark.xy));
    brush.pen.closePath();
    brush.fill(mark.color, mark.fill);
    brush.stroke(mark);
  },

  segments(brush, mark) {
    brush.pen.beginPath();
    pixels(brush, mark.xy).forEach(([x, y], i) => brush.pen[i % 2 ? "lineTo" : "moveTo"](x, y));
    brush.stroke(mark);
  },

  circle(brush, mark) {
    const { camera, pen } = brush;
    const [x, y] = camera.toScreen(mark.at);
    pen.beginPath();
    pen.ellipse(x, y, mark.radius * camera.scaleX, mark.radius * camera.scaleY, 0, 0, 2 * Math.PI);
    brush.stroke(mark);
  },

  dots(brush, { xy, color, square }) {
    const size = 2.2 * brush.unit;
    brush.pen.beginPath();
    for (const [x, y] of pixels(brush, xy)) {
      if (square) brush.pen.rect(x - size, y - size, 2 * size, 2 * size);
      else brush.circle([x, y], size);
    }
    brush.fill(color, 0.4);
  },
};

/** Painted behind the points that they name, and moving with them. @satisfies {Painters} */
export const BEHIND = {
  glow(brush, { indices, color }) {
    brush.pen.beginPath();
    for (const [pixel] of pointed(brush, indices))
      brush.circle(pixel, brush.radius + 11 * brush.unit);
    brush.fill(color, 0.35);
  },
};

/** Painted over the points. @satisfies {Painters} */
export const OVER = {
  rings(brush, mark) {
    const { radius, unit } = brush;
    const sizes = mark.sizes && numbers(mark.sizes);
    brush.pen.beginPath();
    for (const [pixel, k] of pointed(brush, mark.indices)) {
      const reach = radius * (1.45 + 0.65 * (sizes ? sizes[k] : mark.size));
      brush.circle(pixel, reach);
      brush.ringed.set(numbers(mark.indices)[k], reach);
      brush.label(mark.labels?.[k], [pixel[0], pixel[1] - reach - 12 * unit], mark.color);
    }
    brush.stroke({ color: mark.color, width: Math.min(2, radius / 3) });
  },

  faded(brush, { indices }) {
    brush.pen.beginPath();
    for (const [pixel] of pointed(brush, indices)) brush.circle(pixel, 1.45 * brush.radius);
    brush.fill("paper", 0.7);
  },

  crosses(brush, { indices }) {
    const { pen, radius } = brush;
    const arm = 0.55 * radius;
    pen.beginPath();
    for (const [[px, py]] of pointed(brush, indices)) {
      const [x, y] = [px + 1.4 * radius, py - 1.4 * radius];
      brush.crossed.push([x, y, arm, arm]);
      for (const slant of [arm, -arm]) {
        pen.moveTo(x - arm, y - slant);
        pen.lineTo(x + arm, y + slant);
      }
    }
    brush.stroke({ color: "wrong", width: Math.min(2.6, radius / 2.4) });
  },

  note(brush, { text }) {
    brush.label(text, [0, brush.camera.height], "muted", true);
  },

  arrow(brush, mark) {
    const [from, to] = [brush.camera.toScreen(mark.start), brush.camera.toScreen(mark.end)];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (length < 1) return;
    const head = Math.min(0.6 * length, (6 + 3 * mark.width) * brush.unit);
    const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    /** @type {(tip: Pair, sign: number) => Pair} */
    const barb = (tip, sign) => {
      const neck = [tip[0] - sign * head * dx, tip[1] - sign * head * dy];
      brush.path([
        tip,
        [neck[0] - 0.4 * head * dy, neck[1] + 0.4 * head * dx],
        [neck[0] + 0.4 * head * dy, neck[1] - 0.4 * head * dx],
      ]);
      brush.fill(mark.color);
      return /** @type {Pair} */ (neck);
    };
    brush.path([mark.both ? barb(from, -1) : from, barb(to, 1)]);
    brush.stroke(mark);
    const [x, y] = between(from, to, mark.along);
    const aside =
      mark.along > 1
        ? 0
        : mark.side * brush.unit * (16 + 2.6 * (mark.label?.length ?? 0) * Math.abs(dy));
    const beyond = 16 * brush.unit;
    brush.label(
      mark.label,
      aside ? [x - aside * dy, y + aside * dx] : [to[0] + beyond * dx, to[1] + beyond * dy],
      mark.color,
    );
  },

  spot(brush, { at, label, color }) {
    const [x, y] = brush.camera.toScreen(at);
    const size = 7 * brush.unit;
    brush.path([
      [x - size, y],
      [x, y - size],
      [x + size, y],
      [x, y + size],
    ]);
    brush.pen.closePath();
    brush.stroke({ color: "paper", width: 3 });
    brush.fill(color);
    brush.label(label, [x, y - 3 * size], color);
  },

  handles(brush, { xy, color, label }) {
    for (const pixel of pixels(brush, xy)) {
      brush.pen.beginPath();
      brush.circle(pixel, 9 * brush.unit);
      brush.fill("paper");
      brush.stroke({ color, width: 3 });
      brush.pen.beginPath();
      brush.circle(pixel, 3 * brush.unit);
      brush.fill(color);
      brush.label(label, [pixel[0], pixel[1] - 24 * brush.unit], color);
    }
  },
};

/** Fails the type check while a kind of mark has no painter. @type {Required<Painters>} */
const _EVERY_KIND = { ...UNDER, ...BEHIND, ...OVER };

/** Paints those of the marks that have a painter here. @param {Brush} brush @param {Mark[]} marks @param {Painters} painters */
export function paintMarks(brush, marks, painters) {
  const { pen } = brush;
  for (const mark of marks) {
    const paint = /** @type {((brush: Brush, mark: Mark) => void) | undefined} */ (
      painters[mark.kind]
    );
    pen.globalAlpha = mark.alpha ?? 1;
    if (pen.globalAlpha > 0.01) paint?.(brush, mark);
  }
  pen.globalAlpha = 1;
}

/** @param {Brush} brush @param {Packed} xy x₁, x₂, x₁, x₂, … @returns {Pair[]} */
function pixels({ camera }, xy) {
  const v = numbers(xy);
  return Array.from({ length: v.length / 2 }, (_, i) => camera.toScreen([v[2 * i], v[2 * i + 1]]));
}

/**
 * The pixel of each listed point and its place in the list. Marks that name points follow a drag
 * at once, before the answer does.
 * @param {Brush} brush @param {Packed | number[]} indices
 * @returns {[Pair, number][]}
 */
function pointed({ camera, rows }, indices) {
  return [...numbers(indices)].flatMap((i, k) => (rows[i] ? [[camera.toScreen(rows[i]), k]] : []));
}

/** Which side of a line a pixel is on. @param {Brush} brush @param {Pair} w @param {number} b @param {Pair} pixel */
function value({ camera }, w, b, pixel) {
  const [x, y] = camera.toPlane(pixel);
  return w[0] * x + w[1] * y - b;
}

/** @param {Brush} brush @param {number} [beyond] @returns {Pair[]} */
function screen({ camera: { width, height } }, beyond = 0) {
  return [
    [-beyond, -beyond],
    [width + beyond, -beyond],
    [width + beyond, height + beyond],
    [-beyond, height + beyond],
  ];
}

/**
 * The part of a convex polygon where a linear function is positive.
 * @param {Pair[]} corners
 * @param {(pixel: Pair) => number} height
 * @param {Pair[]} [cuts] receives the corners that the cut makes
 */
function clip(corners, height, cuts = []) {
  const heights = corners.map(height);
  return corners.flatMap((corner, i) => {
    const next = (i + 1) % corners.length;
    const kept = heights[i] > 0 ? [corner] : [];
    if (heights[i] > 0 === heights[next] > 0) return kept;
    const cut = between(corner, corners[next], heights[i] / (heights[i] - heights[next]));
    cuts.push(cut);
    return [...kept, cut];
  });
}

/** @param {Pair} from @param {Pair} to @param {number} share @returns {Pair} */
function between(from, to, share) {
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}
