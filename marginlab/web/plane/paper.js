// The graph paper and the points on it.

import { colorOf, indexOf } from "../classes.js";
import { clamp, format } from "../numerals.js";

/** @typedef {import("./brush.js").Brush} Brush */

/** @param {Brush} brush @param {[string, string]} names of the axes */
export function paintAxes(brush, names) {
  const { pen, camera, unit } = brush;
  const [left, right, bottom, top] = camera.visible;
  const xs = ticks(left, right, (62 * unit) / camera.scaleX);
  const ys = ticks(bottom, top, (62 * unit) / camera.scaleY);
  /** @param {number[]} across @param {number[]} up @param {string} color */
  const rule = (across, up, color) => {
    pen.fillStyle = brush.palette.color(color);
    for (const x of across) pen.fillRect(Math.round(camera.px(x)), 0, 1, camera.height);
    for (const y of up) pen.fillRect(0, Math.round(camera.py(y)), camera.width, 1);
  };
  pen.fillStyle = brush.palette.color("paper");
  pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
  rule(xs, ys, "grid");
  rule([0], [0], "axis");

  pen.fillStyle = brush.palette.color("muted");
  brush.setFont(13, 400);
  pen.textBaseline = "middle";
  pen.textAlign = "center";
  const floor = camera.height - 11 * unit;
  const nameWidth = Math.min(pen.measureText(names[0]).width * 1.2, camera.width / 2);
  let free = 30;
  for (const x of xs) {
    const [text, px] = [format(x, 14), camera.px(x)];
    const half = pen.measureText(text).width / 2 + 4;
    if (px - half < free || px + half > camera.width - nameWidth - 14) continue;
    pen.fillText(text, px, floor);
    free = px + half;
  }
  pen.textAlign = "left";
  for (const y of ys) {
    const py = camera.py(y);
    if (py > 34 * unit && py < floor - 14) pen.fillText(format(y, 14), 7, py);
  }
  brush.setFont(15);
  const note = camera.stretched ? "  (the axes have different scales)" : "";
  pen.fillText(names[1] + note, 7, 14 * unit, camera.width - 60);
  pen.textAlign = "right";
  pen.fillText(names[0], camera.width - 8, floor, camera.width / 2);
}

/** Round values at least about `least` apart. @param {number} low @param {number} high @param {number} least */
function ticks(low, high, least) {
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((k) => k * power >= 0.75 * least) ?? 10);
  const first = Math.ceil(low / step);
  const length = clamp(Math.floor(high / step) - first + 1, 0, 100) || 0;
  return Array.from({ length }, (_, i) => (first + i) * step);
}

/** Past this many points, they are drawn as a translucent cloud. */
export const CROWD = 2500;

/**
 * `signed` says that they are +1 and −1, and `listed` has the names to show.
 * @typedef {{shapes: Pair[][], signed: boolean, listed: string[]}} Classes
 */

/** Each class has a shape, so that colour isn't the only sign. @param {Brush} brush @param {Classes} classes @param {ReturnType<typeof import("../memory.js").remembering>} spritesFor */
export function paintPoints(brush, classes, spritesFor) {
  const { pen, camera, rows, radius } = brush;
  const density = pen.getTransform().a;
  const length = rows.reduce((most, row) => Math.max(most, row[2]), 2);
  // Only the later shapes have corners beyond the radius.
  const half = Math.ceil(((length > 2 ? 1.5 : 1) * radius + 2) * density);
  const sprites = spritesFor([radius, density, brush.palette.edition, length], () =>
    Array.from({ length }, (_, index) => sprite(brush, classes, index, half, density)),
  );
  if (rows.length > CROWD) return stamp(brush, sprites, density);
  pen.save();
  pen.resetTransform();
  for (const [x, y, label] of rows) {
    const [px, py] = [camera.px(x), camera.py(y)];
    if (!brush.sees([px, py], radius)) continue;
    const image = sprites[indexOf(label)];
    pen.drawImage(image, Math.round(px * density) - half, Math.round(py * density) - half);
  }
  pen.restore();
}

// Past this many points, a count beside each stack would be clutter.
const COUNTED = 120;

/** Says how many points share a spot, as only the top one shows. @param {Brush} brush */
export function paintStacks(brush) {
  const { pen, camera, rows, radius } = brush;
  if (rows.length > COUNTED) return;
  /** @type {Map<string, number>} */
  const counts = new Map();
  const spots = rows.map(([x, y]) => `${x} ${y}`);
  for (const spot of spots) counts.set(spot, (counts.get(spot) ?? 0) + 1);
  if (counts.size === rows.length) return;
  brush.setFont(rows.length > 40 ? 10 : 13);
  Object.assign(pen, {
    fillStyle: brush.palette.color("ink"),
    textAlign: "left",
    textBaseline: "top",
  });
  rows.forEach((row, i) => {
    const [count, [x, y]] = [counts.get(spots[i]) ?? 0, camera.toScreen(row)];
    if (count > 1) pen.fillText(`×${count}`, x + radius, y + 0.6 * radius);
    counts.delete(spots[i]);
  });
}

// A longer list of classes goes on in further columns.
const LISTED_IN_A_COLUMN = 6;

/** On the plane itself, so that every picture of it has them. @param {Brush} brush @param {Classes} classes */
export function paintClassNames(brush, { listed, shapes }) {
  const entries = [...listed.entries()].filter(([, title]) => title);
  if (!entries.length) return;
  const { pen, camera, unit } = brush;
  brush.setFont(15);
  Object.assign(pen, { textAlign: "left", textBaseline: "middle" });
  const columns = Math.ceil(entries.length / LISTED_IN_A_COLUMN);
  const lines = Math.ceil(entries.length / columns);
  const widest = Math.min(
    camera.width / (1 + 2 * columns),
    Math.max(...listed.map((title) => pen.measureText(title).width)),
  );
  const [line, width] = [20 * unit, widest + 30 * unit];
  const [left, top] = [camera.width - 8 - columns * width, camera.height - (lines + 1.4) * line];
  pen.beginPath();
  pen.roundRect(left, top, columns * width, (lines + 0.2) * line, 6);
  brush.fill("paper", 0.82);
  entries.forEach(([index, title], k) => {
    const x = left + Math.floor(k / lines) * width + 12 * unit;
    const y = top + ((k % lines) + 0.6) * line;
    outline(pen, shapes[index % shapes.length], [x, y], 5.5 * unit);
    brush.fill(colorOf(index));
    pen.fillText(title, x + 11 * unit, y + 1, widest);
  });
}

/** Starts the path of a class's shape. @param {CanvasPath & {beginPath(): void}} pen @param {Pair[]} corners @param {Pair} pixel @param {number} radius */
function outline(pen, corners, [x, y], radius) {
  pen.beginPath();
  if (!corners.length) pen.arc(x, y, radius, 0, 2 * Math.PI);
  for (const [dx, dy] of corners) pen.lineTo(x + radius * dx, y + radius * dy);
  pen.closePath();
}

/**
 * Writes the sprites' solid pixels straight into the image, as thousands of draws miss a frame.
 * @param {Brush} brush @param {OffscreenCanvas[]} sprites @param {number} density
 */
function stamp({ pen, camera, rows }, sprites, density) {
  const side = sprites[0].width;
  // A border of one sprite all round saves clipping each.
  const image = new ImageData(pen.canvas.width + 2 * side, pen.canvas.height + 2 * side);
  const { width, height } = image;
  const pixels = new Uint32Array(image.data.buffer);
  const stamps = sprites.map((each) => {
    const { data } = /** @type {OffscreenCanvasRenderingContext2D} */ (
      each.getContext("2d")
    ).getImageData(0, 0, side, side);
    const colors = new Uint32Array(data.buffer);
    const solid = [...colors.keys()].filter((k) => data[4 * k + 3] > 127);
    const offsets = solid.map((k) => (k % side) + width * Math.floor(k / side));
    return { offsets, colors: Uint32Array.from(solid, (k) => colors[k]) };
  });
  for (const row of rows) {
    const left = Math.round(camera.px(row[0]) * density) + side / 2;
    const top = Math.round(camera.py(row[1]) * density) + side / 2;
    if (!(left >= 0 && top >= 0 && left <= width - side && top <= height - side)) continue;
    const { offsets, colors } = stamps[indexOf(row[2])];
    const corner = left + width * top;
    for (let k = 0; k < offsets.length; k++) pixels[corner + offsets[k]] = colors[k];
  }
  pen.putImageData(image, -side, -side);
}

/** @param {Brush} brush @param {Classes} classes @param {number} index @param {number} half @param {number} density */
function sprite({ palette, radius }, { shapes, signed }, index, half, density) {
  const canvas = new OffscreenCanvas(2 * half, 2 * half);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(density, 0, 0, density, half, half);
  outline(pen, shapes[index % shapes.length], [0, 0], radius);
  pen.lineJoin = "round";
  pen.strokeStyle = palette.color("paper");
  pen.lineWidth = Math.min(2.4, radius / 2.5);
  pen.stroke();
  pen.fillStyle = palette.color(colorOf(index));
  pen.fill();
  if (radius >= 5.5 && signed && index < 2) {
    const [arm, thickness] = [0.55 * radius, 0.24 * radius];
    pen.fillStyle = palette.color("paper");
    pen.fillRect(-arm, -thickness / 2, 2 * arm, thickness);
    if (!index) pen.fillRect(-thickness / 2, -arm, thickness, 2 * arm);
  }
  return canvas;
}
