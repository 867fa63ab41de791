// What every painter shares: the canvas, the camera, the colours and the way labels look.

import { clamp } from "../numerals.js";

// Where a label may move to, in half widths and lines, from the nearest place on.
const ASIDE = [
  [0, 0],
  [0, 0.6],
  [0, -0.6],
  [0.7, 0],
  [-0.7, 0],
  [0, 1.2],
  [0, -1.2],
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
  [0, 2.2],
  [0, -2.2],
];

export class Brush {
  /** Labels wait until everything else is drawn. @type {[string, Pair, string, number][]} */
  #labels = [];

  /**
   * @param {Pen} pen in CSS pixels
   * @param {import("./camera.js").Camera} camera
   * @param {import("./palette.js").Palette} palette
   * @param {Row[]} rows
   */
  constructor(pen, camera, palette, rows) {
    this.pen = pen;
    this.camera = camera;
    this.palette = palette;
    this.rows = rows;
    /** Lines and letters grow with the plane, for the back row. */
    this.unit = clamp(Math.min(camera.width, camera.height) / 540, 0.85, 1.7);
    this.radius = Math.round(4 * this.unit * clamp(19 / rows.length ** 0.27, 1.6, 7.5)) / 4;
  }

  /** @param {number} size @param {number} [weight] */
  setFont(size, weight = 600) {
    this.pen.font = `${weight} ${Math.round(size * this.unit)}px ${this.palette.font}`;
  }

  /** Strokes the current path. @param {{color?: string, width?: number, dash?: boolean}} style */
  stroke({ color = "ink", width = 2, dash = false }) {
    const { pen, unit } = this;
    pen.strokeStyle = this.palette.color(color);
    pen.lineWidth = width * unit;
    pen.setLineDash(dash ? [7 * unit, 6 * unit] : []);
    pen.stroke();
    pen.setLineDash([]);
  }

  /** Fills the current path. @param {string} color @param {number} [alpha] */
  fill(color, alpha = 1) {
    this.pen.fillStyle = this.palette.color(color, alpha);
    this.pen.fill();
  }

  /** Lays another brush's canvas over this one, and takes over its labels. @param {Brush} other */
  copy(other) {
    const { pen } = this;
    pen.save();
    pen.resetTransform();
    pen.drawImage(other.pen.canvas, 0, 0);
    pen.restore();
    this.#labels.push(...other.#labels);
  }

  /** Starts a path through these pixels. @param {Pair[]} corners */
  path(corners) {
    this.pen.beginPath();
    for (const [x, y] of corners) this.pen.lineTo(x, y);
  }

  /** Adds a circle to the path. @param {Pair} pixel @param {number} radius */
  circle([x, y], radius) {
    this.pen.moveTo(x + radius, y);
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** @param {string | undefined} text @param {Pair} pixel @param {string} [color] */
  label(text, pixel, color = "ink") {
    if (text && this.sees(pixel, 30)) this.#labels.push([text, pixel, color, this.pen.globalAlpha]);
  }

  /** @param {Pair} pixel @param {number} [beyond] */
  sees([x, y], beyond = 0) {
    const { width, height } = this.camera;
    return x > -beyond && y > -beyond && x < width + beyond && y < height + beyond;
  }

  /** Draws the labels, each a little aside if that keeps it off the points and the labels before. */
  finish() {
    const { pen, camera, unit } = this;
    this.setFont(15);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    /** Each is x, y and half a width. @type {number[][]} */
    const taken = [];
    const few = this.rows.length <= 300 ? this.rows : [];
    const points = few.map((row) => [...camera.toScreen(row), this.radius]);
    const line = 20 * unit;
    for (const [text, [wantedX, wantedY], color, alpha] of this.#labels) {
      const half = pen.measureText(text).width / 2 + 4;
      const places = ASIDE.map(([across, down]) => [
        clamp(wantedX + across * half, half + 30, camera.width - half - 44),
        clamp(wantedY + down * line, line, camera.height - 1.7 * line),
      ]);
      const clear = (/** @type {number[]} */ [x, y], obstacles = taken) =>
        obstacles.every(
          ([ox, oy, reach]) => Math.abs(ox - x) >= reach + half || Math.abs(oy - y) >= line - 1,
        );
      const free = places.filter((place) => clear(place));
      const [x, y] = free.find((place) => clear(place, points)) ?? free[0] ?? places[0];
      taken.push([x, y, half]);
      pen.globalAlpha = alpha;
      pen.beginPath();
      pen.roundRect(x - half, y - line / 2, 2 * half, line, 5);
      this.fill("paper", 0.82);
      pen.fillStyle = this.palette.color(color);
      pen.fillText(text, x, y + 1);
    }
    pen.globalAlpha = 1;
  }
}
