// Which part of the plane is on the screen.

/** @type {Box} */
const HOME = [-5, 5, -5, 5];
// Past this ratio of width to height, the two axes are taken to be in different units.
const STRETCH_RATIO = 5;

export class Camera {
  /** @param {Box} box is shown whole @param {number} width @param {number} height in pixels */
  constructor(box, width, height) {
    const [left, right, bottom, top] = box;
    this.box = box;
    this.width = width;
    this.height = height;
    this.stretched = isStretched(right - left, top - bottom);
    const [across, up] = [width / (right - left), height / (top - bottom)];
    this.scaleX = this.stretched ? across : Math.min(across, up);
    this.scaleY = this.stretched ? up : Math.min(across, up);
    this.centreX = (left + right) / 2;
    this.centreY = (bottom + top) / 2;
  }

  /** @param {number} x */
  px(x) {
    return this.width / 2 + (x - this.centreX) * this.scaleX;
  }

  /** @param {number} y */
  py(y) {
    return this.height / 2 - (y - this.centreY) * this.scaleY;
  }

  /** @param {ArrayLike<number>} point @returns {Pair} */
  toScreen(point) {
    return [this.px(point[0]), this.py(point[1])];
  }

  /** @param {Pair} pixel @returns {Pair} */
  toPlane([px, py]) {
    const x = this.centreX + (px - this.width / 2) / this.scaleX;
    return [x, this.centreY - (py - this.height / 2) / this.scaleY];
  }

  /** The point at a pixel, with no more digits than can be seen. @param {Pair} pixel @returns {Pair} */
  toRounded(pixel) {
    const [x, y] = this.toPlane(pixel);
    return [rounded(x, this.scaleX), rounded(y, this.scaleY)];
  }

  /** @returns {Box} */
  get visible() {
    const [left, top] = this.toPlane([0, 0]);
    const [right, bottom] = this.toPlane([this.width, this.height]);
    return [left, right, bottom, top];
  }

  /**
   * The box after magnifying around one pixel and carrying it to another.
   * @param {number} factor @param {Pair} from @param {Pair} [to]
   * @returns {Box}
   */
  moved(factor, from, to = from) {
    const [left, right, bottom, top] = this.box;
    const size = Math.min(right - left, top - bottom) / factor;
    // Closer than this, float64 can't tell neighbouring pixels apart.
    const finest = 1e-11 * Math.max(1e-80, Math.abs(this.centreX), Math.abs(this.centreY));
    if (size < finest || size > 1e90) return this.box;
    const [held, target] = [this.toPlane(from), this.toPlane(to)];
    const edges = this.box.map((edge, i) => {
      const scale = (i < 2 ? this.scaleX : this.scaleY) * factor;
      return rounded(held[i >> 1] + (edge - target[i >> 1]) / factor, 20 * scale);
    });
    return /** @type {Box} */ (edges);
  }

  /** @param {Row[]} rows */
  holds(rows) {
    const [left, right, bottom, top] = this.visible;
    return rows.every(([x, y]) => x > left && x < right && y > bottom && y < top);
  }
}

/**
 * A box around the points, and around the origin too if it is near.
 * @param {Row[]} rows
 * @param {boolean} named the axes are columns of a file, so they may have different units
 * @returns {Box}
 */
export function fitted(rows, named) {
  if (!rows.length) return HOME;
  const ranges = [0, 1].map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (const row of rows) [low, high] = [Math.min(low, row[axis]), Math.max(high, row[axis])];
    return [low, high];
  });
  let spans = ranges.map(([low, high]) => high - low);
  const widest = Math.max(...spans) || Math.max(1, ...ranges.flat().map(Math.abs));
  // Generated sets all get one view, so that changing between them keeps the scale.
  if (!named && widest > 5 && ranges.flat().every((edge) => Math.abs(edge) < 4.9)) return HOME;
  if (!named && ranges.every(([low, high]) => low < 1.5 * widest && high > -1.5 * widest)) {
    ranges.forEach(([low, high], axis) => (ranges[axis] = [Math.min(low, 0), Math.max(high, 0)]));
    spans = ranges.map(([low, high]) => high - low);
  }
  const ownUnits = named && Math.min(...spans) > 0 && isStretched(spans[0], spans[1]);
  const room = rows.length < 8 ? 0.85 : 0.57;
  const edges = ranges.flatMap(([low, high], axis) => {
    const reach = room * (ownUnits ? spans[axis] : Math.max(widest, ...spans));
    return [-reach, reach].map((side) => rounded((low + high) / 2 + side, 500 / reach));
  });
  return /** @type {Box} */ (edges);
}

/** @param {number} width @param {number} height */
function isStretched(width, height) {
  return Math.max(width / height, height / width) > STRETCH_RATIO;
}

/** To a power of ten, or half of one, that spans a few pixels. @param {number} value @param {number} scale */
function rounded(value, scale) {
  const power = 10 ** Math.ceil(Math.log10(1.2 / scale));
  const step = power * scale > 7 ? power / 2 : power;
  return Number((Math.round(value / step) * step).toPrecision(15)) + 0;
}
