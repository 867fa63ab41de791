// Fills and outlines the regions of a grid, as curves that are sharp at any density.

import { numbers } from "../arrays.js";
import { smooth, trace } from "./field.js";

const HATCH_GAP = 8;

/** @param {import("./brush.js").Brush} brush @param {RegionsMark} mark */
export function paintRegions(brush, mark) {
  const { pen, camera } = brush;
  const [owners, depths] = [numbers(mark.owners), numbers(mark.depths)];
  const [columns, rows] = [mark.columns, owners.length / mark.columns];
  const [left, right, bottom, top] = mark.box;
  const [x0, y0] = camera.toScreen([left, bottom]);
  const [dx, dy] = [(camera.px(right) - x0) / (columns - 1), (camera.py(top) - y0) / (rows - 1)];
  // A rim that nobody owns closes every curve, just outside the grid.
  const wide = columns + 2;
  const values = new Float64Array(wide * (rows + 2)).fill(-1e-300);

  mark.fills.forEach((fill, owner) => {
    if (!fill) return;
    for (let k = 0; k < owners.length; k++) {
      const depth = Math.max(depths[k], 1e-30);
      values[k + wide + 1 + 2 * Math.floor(k / columns)] = owners[k] === owner ? depth : -depth;
    }
    pen.beginPath();
    for (const curve of trace(values, wide, 0))
      smooth(
        pen,
        curve.map(([i, j]) => [x0 + (i - 1) * dx, y0 + (j - 1) * dy]),
      );
    if (!fill.hatch) brush.fill(fill.color, 0.13);
    if (mark.width) brush.stroke({ color: fill.hatch ? fill.color : "ink", width: mark.width });
    if (fill.hatch) hatch(brush, fill);
  });
}

/** Within the current path. @param {import("./brush.js").Brush} brush @param {Fill} fill */
function hatch(brush, { color, hatch }) {
  const { pen, camera, unit } = brush;
  pen.save();
  pen.clip();
  pen.beginPath();
  for (let x = -camera.height; x < camera.width + camera.height; x += HATCH_GAP * unit) {
    pen.moveTo(x, camera.height);
    pen.lineTo(x + hatch * camera.height, 0);
  }
  pen.globalAlpha *= 0.4;
  brush.stroke({ color, width: 1 });
  pen.restore();
}
