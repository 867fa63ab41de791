// A point's label tells its class, as in marginlab/scene/labels.py: +1, −1, and then 3, 4 and so on.

// theme.css has so many.
const COLORS = 10;

/** @param {number} label */
export const indexOf = (label) => (label < 0 ? 1 : label - 1);

/** @param {number} index */
export const labelOf = (index) => (index === 1 ? -1 : index + 1);

/** @param {number} index */
export const colorOf = (index) => `class${(index % COLORS) + 1}`;

/** Gives a button the colour and the shape of a class. @param {HTMLElement} element @param {number} index @param {Pair[][]} shapes */
export function dress({ style }, index, shapes) {
  const corners = shapes[index % shapes.length].map((corner) =>
    corner.map((value) => `${50 + 33 * value}%`).join(" "),
  );
  style.setProperty("--tint", `var(--${colorOf(index)})`);
  style.setProperty("--shape", corners.length ? `polygon(${corners})` : "circle(36%)");
}
