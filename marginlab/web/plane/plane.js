// The canvas: paper, marks and points, painted in that order.

import { remembering } from "../memory.js";
import { Brush } from "./brush.js";
import { BEHIND, OVER, paintMarks, UNDER } from "./marks.js";
import { CROWD, paintAxes, paintClassNames, paintPoints, paintStacks } from "./paper.js";

/**
 * @typedef {object} Drawing
 * @property {import("./camera.js").Camera} camera
 * @property {Row[]} rows
 * @property {Mark[]} marks
 * @property {[string, string]} axes
 * @property {import("./paper.js").Classes} classes
 */

export class Plane {
  // Often only the points change, or only the model, so each layer is painted once and copied.
  #paper = new Layer();
  #model = new Layer();
  #points = new Layer();
  #whole;
  #sprites = remembering();
  /** As last painted, in pixels. */ pointRadius = 6;

  /** @param {HTMLCanvasElement} canvas @param {import("./palette.js").Palette} palette */
  constructor(canvas, palette) {
    this.canvas = canvas;
    this.palette = palette;
    this.#whole = new Layer(canvas);
  }

  /** @param {Drawing} drawing @param {number} density device pixels to a CSS pixel */
  paint({ camera, rows, marks, axes, classes }, density) {
    const { palette } = this;
    const brushOn = (/** @type {HTMLCanvasElement} */ canvas) =>
      new Brush(prepared(canvas, camera, density), camera, palette, rows);
    const look = [camera, density, palette.edition];
    const paper = this.#paper.painted([...look, ...axes], brushOn, (brush) =>
      paintAxes(brush, axes),
    );
    const model = this.#model.painted([paper, marks], brushOn, (brush) => {
      brush.copy(paper);
      paintMarks(brush, marks, UNDER);
    });
    const points = this.#points.painted([...look, rows], brushOn, (brush) => {
      paintPoints(brush, classes, this.#sprites);
      this.pointRadius = brush.radius;
      paintStacks(brush);
    });
    this.#whole.painted([model, points, String(classes.listed)], brushOn, (brush) => {
      brush.copy(model);
      paintMarks(brush, marks, BEHIND);
      if (rows.length > CROWD) brush.pen.globalAlpha = 0.6; // or they would bury the boundary
      brush.copy(points);
      paintMarks(brush, marks, OVER);
      brush.finish();
      paintClassNames(brush, classes);
    });
  }
}

class Layer {
  #remembered = remembering();

  constructor(canvas = document.createElement("canvas")) {
    this.canvas = canvas;
  }

  /**
   * The brush that last painted this layer.
   * @param {unknown[]} from what the picture depends on
   * @param {(canvas: HTMLCanvasElement) => Brush} brushOn
   * @param {(brush: Brush) => void} paint
   */
  painted(from, brushOn, paint) {
    return this.#remembered(from, () => {
      const brush = brushOn(this.canvas);
      paint(brush);
      return brush;
    });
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
