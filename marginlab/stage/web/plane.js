// The canvas: paper, marks and points, painted in that order.

import { Brush } from "./brush.js";
import { OVER, UNDER } from "./marks.js";
import { paintAxes, paintPoints } from "./paper.js";

/**
 * @typedef {object} Drawing
 * @property {import("./camera.js").Camera} camera
 * @property {Row[]} rows
 * @property {Mark[]} marks
 * @property {[string, string]} axes
 */

export class Plane {
  // Paper and points stay the same from frame to frame, so each is painted once and copied.
  #paper = new Layer();
  #points = new Layer();

  /** @param {HTMLCanvasElement} canvas @param {import("./palette.js").Palette} palette */
  constructor(canvas, palette) {
    this.canvas = canvas;
    this.palette = palette;
  }

  /** @param {Drawing} drawing @param {number} density device pixels to a CSS pixel */
  paint({ camera, rows, marks, axes }, density) {
    const { palette } = this;
    const brushOn = (/** @type {HTMLCanvasElement} */ canvas) =>
      new Brush(prepared(canvas, camera, density), camera, palette, rows);
    const brush = brushOn(this.canvas);
    const { pen } = brush;
    const look = [camera, density, palette.edition];
    /** @param {HTMLCanvasElement} layer */
    const copy = (layer) =>
      pen.drawImage(layer, 0, 0, layer.width / density, layer.height / density);
    /** @param {typeof UNDER} painters */
    const paintMarks = (painters) => {
      for (const mark of marks) {
        pen.globalAlpha = mark.alpha ?? 1;
        if (pen.globalAlpha > 0.01) painters[mark.kind]?.(brush, mark);
      }
      pen.globalAlpha = 1;
    };

    copy(
      this.#paper.painted([...look, ...axes], (canvas) => {
        const paper = brushOn(canvas);
        paper.pen.fillStyle = palette.color("paper");
        paper.pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
        paintAxes(paper, axes);
      }),
    );
    paintMarks(UNDER);
    copy(this.#points.painted([...look, rows], (canvas) => paintPoints(brushOn(canvas))));
    paintMarks(OVER);
    brush.finish();
    return brush;
  }
}

class Layer {
  #canvas = document.createElement("canvas");
  /** @type {unknown[]} */ #from = [];

  /** @param {unknown[]} from what the picture depends on @param {(canvas: HTMLCanvasElement) => void} paint */
  painted(from, paint) {
    if (from.some((part, i) => part !== this.#from[i])) paint(this.#canvas);
    this.#from = from;
    return this.#canvas;
  }
}

/**
 * A cleared canvas of this size, whose pen works in CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {{width: number, height: number}} size @param {number} density
 */
export function prepared(canvas, size, density) {
  const [width, height] = [size.width, size.height].map((side) =>
    Math.max(1, Math.round(side * density)),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, size.width + 1, size.height + 1);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}
