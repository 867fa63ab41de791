// Shades a grid of decision values, and traces its contours as curves, sharp at any density.

import { numbers } from "../arrays.js";

/** @param {import("./brush.js").Brush} brush @param {FieldMark} mark */
export function paintField(brush, mark) {
  const { pen, camera } = brush;
  const values = numbers(mark.values);
  const [columns, rows] = [mark.columns, values.length / mark.columns];
  const [left, right, bottom, top] = mark.box;
  const [x0, y0] = camera.toScreen([left, bottom]);
  const [dx, dy] = [(camera.px(right) - x0) / (columns - 1), (camera.py(top) - y0) / (rows - 1)];
  if (mark.shaded) {
    pen.save();
    pen.transform(dx, 0, 0, dy, x0, y0);
    pen.drawImage(shading(values, columns, brush.palette), -0.5, -0.5);
    pen.restore();
  }
  for (const contour of mark.contours) {
    const curves = trace(values, columns, contour.level).map((curve) =>
      curve.map(([i, j]) => /** @type {Pair} */ ([x0 + i * dx, y0 + j * dy])),
    );
    pen.beginPath();
    for (const curve of curves) smooth(pen, curve);
    brush.stroke(contour);
    // Each level's label goes to another side, where the three are unlikely to meet.
    const reach = (/** @type {Pair} */ [x, y]) => (contour.level ? contour.level * x : -y);
    const inside = curves.flat().filter((pixel) => brush.sees(pixel, -60));
    const place = inside.reduce((best, p) => (reach(p) > reach(best) ? p : best), inside[0]);
    if (place) brush.label(contour.label, place, contour.color);
  }
}

/** @param {ArrayLike<number>} values @param {number} columns @param {import("./palette.js").Palette} palette */
function shading(values, columns, palette) {
  const image = new ImageData(columns, values.length / columns);
  const { data } = image;
  const [positive, negative] = [palette.channels("positive"), palette.channels("negative")];
  for (let i = 0; i < values.length; i++) {
    const rgb = values[i] > 0 ? positive : negative;
    const size = Math.abs(values[i]);
    data[4 * i] = rgb[0];
    data[4 * i + 1] = rgb[1];
    data[4 * i + 2] = rgb[2];
    data[4 * i + 3] = 6 + (56 * size) / (size + 0.9);
  }
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * Marching squares. Returns the curves on which the grid has this value, in grid units.
 * @param {ArrayLike<number>} values @param {number} columns @param {number} level
 * @returns {Pair[][]}
 */
export function trace(values, columns, level) {
  // Edge 2k leaves node k to the right, and edge 2k + 1 leaves it upwards. A curve keeps the
  // higher values on one side, so each edge that it crosses has one edge after it.
  /** @type {Map<number, number>} */
  const after = new Map();
  for (let k = 0; k < values.length - columns - 1; k++) {
    const high = values[k] > level;
    const flat =
      high === values[k + 1] > level &&
      high === values[k + columns] > level &&
      high === values[k + columns + 1] > level;
    if (flat || k % columns === columns - 1) continue;
    const corners = [k, k + 1, k + columns + 1, k + columns].map((node) => values[node] > level);
    const edges = [2 * k, 2 * k + 3, 2 * (k + columns), 2 * k + 1];
    for (let side = 0; side < 4; side++) {
      if (corners[side] || !corners[(side + 1) % 4]) continue;
      let exit = (side + 1) % 4;
      while (corners[(exit + 1) % 4]) exit = (exit + 1) % 4;
      after.set(edges[side], edges[exit]);
    }
  }
  /** @type {(edge: number) => Pair} */
  const crossing = (edge) => {
    const [k, up] = [edge >> 1, edge & 1];
    const share = (level - values[k]) / (values[k + (up ? columns : 1)] - values[k]);
    return [(k % columns) + (up ? 0 : share), Math.floor(k / columns) + (up ? share : 0)];
  };
  const entered = new Set(after.values());
  const openEnds = [...after.keys()].filter((edge) => !entered.has(edge));
  const curves = [];
  for (const start of [...openEnds, ...after.keys()]) {
    if (!after.has(start)) continue;
    const curve = [];
    for (let /** @type {number | undefined} */ edge = start; edge !== undefined;) {
      curve.push(crossing(edge));
      /** @type {number | undefined} */
      const next = after.get(edge);
      after.delete(edge);
      edge = next;
    }
    curves.push(curve);
  }
  return curves;
}

/** @param {Pen} pen @param {Pair[]} curve */
export function smooth(pen, curve) {
  pen.moveTo(...curve[0]);
  for (let i = 1; i < curve.length - 1; i++) {
    const [[x, y], [nextX, nextY]] = [curve[i], curve[i + 1]];
    pen.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
  }
  pen.lineTo(...curve[curve.length - 1]);
}
