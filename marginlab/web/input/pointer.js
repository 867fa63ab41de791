// Mouse, pen and touch on the plane.

const SPRAY_MS = 45;

/**
 * @typedef {object} Gesture
 * @property {Pair} from
 * @property {Pair} last
 * @property {boolean} moved
 * @property {(pixel: Pair, last: Pair) => void} [drag]
 * @property {() => void} [tap] if it ends without having moved
 * @property {number} [timer]
 */

/** @param {HTMLElement} surface @param {Uses<"editor" | "viewpoint" | "store" | "plane" | "hover"> & {edits: boolean, embedded: boolean}} uses */
export function listenToPointer(
  surface,
  { editor, viewpoint, store, plane, hover, edits, embedded },
) {
  /** @type {Map<number, Gesture>} */
  const down = new Map();
  /** @type {(event: MouseEvent) => Pair} */
  const pixelOf = (event) => {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  /** @type {Gesture["drag"]} */
  const pan = (pixel, last) => viewpoint.look(viewpoint.camera.moved(1, last, pixel));

  /** @param {PointerEvent} event @param {Gesture} gesture */
  function begin(event, gesture) {
    editor.suitTool();
    const touch = event.pointerType === "touch";
    const reach = plane.pointRadius + (touch ? 14 : 4);
    const other = event.shiftKey || event.button === 2;
    const use = (/** @type {Pair} */ pixel) => editor.apply(pixel, reach, other, gesture);
    const hold = editor.holdAt(gesture.from, reach);
    const tool = store.locked && editor.tool === "add" ? "pan" : editor.tool;
    if (event.button === 1 || event.altKey || (tool === "pan" && !hold)) {
      gesture.drag = pan;
      if (editor.tool === "add") gesture.tap = () => use(gesture.from);
    } else if (hold) {
      gesture.drag = (pixel) => editor.move(hold, pixel, gesture);
      if (tool === "add") gesture.tap = () => use(gesture.from);
    } else if (touch && ["add", "flip", "pick"].includes(tool)) {
      // A finger may be the start of a pan or a pinch, so it acts only when it lifts.
      gesture.drag = pan;
      gesture.tap = () => use(gesture.from);
    } else {
      const added = { index: store.rows.length };
      use(gesture.from);
      if (tool === "add") gesture.drag = (pixel) => editor.move(added, pixel, gesture);
      if (tool === "erase" || tool === "probe") gesture.drag = use;
      if (tool === "spray") gesture.timer = window.setInterval(() => use(gesture.last), SPRAY_MS);
    }
  }

  surface.addEventListener("pointerdown", (event) => {
    if (!edits) return;
    const pixel = pixelOf(event);
    const gesture = { from: pixel, last: pixel, moved: false };
    surface.setPointerCapture(event.pointerId);
    editor.keyboard = false;
    editor.at = event.pointerType === "touch" ? pixel : undefined;
    down.set(event.pointerId, gesture);
    if (down.size === 1) return begin(event, gesture);
    for (const finger of down.values()) {
      clearInterval(finger.timer);
      finger.moved = true;
      finger.drag = (now, last) => pinch(finger, now, last);
    }
  });

  /** The other finger stays on its spot of the plane. @param {Gesture} finger @param {Pair} now @param {Pair} last */
  function pinch(finger, now, last) {
    const still = [...down.values()].find((other) => other !== finger)?.last;
    if (!still) return pan?.(now, last);
    const spread = (/** @type {Pair} */ p) => Math.hypot(p[0] - still[0], p[1] - still[1]) || 1;
    /** @type {(p: Pair) => Pair} */
    const middle = (p) => [(p[0] + still[0]) / 2, (p[1] + still[1]) / 2];
    viewpoint.look(viewpoint.camera.moved(spread(now) / spread(last), middle(last), middle(now)));
  }

  surface.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    const gesture = down.get(event.pointerId);
    if (!gesture) return hover(pixel);
    const slop = event.pointerType === "touch" ? 8 : 3;
    gesture.moved ||= Math.hypot(pixel[0] - gesture.from[0], pixel[1] - gesture.from[1]) > slop;
    if (!gesture.moved) return;
    editor.at = undefined;
    gesture.drag?.(pixel, gesture.last);
    gesture.last = pixel;
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    surface.addEventListener(type, (event) => {
      const gesture = down.get(event.pointerId);
      down.delete(event.pointerId);
      clearInterval(gesture?.timer);
      if (type === "pointerup" && !gesture?.moved) gesture?.tap?.();
    });
  }
  surface.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch" && !editor.keyboard) hover(undefined);
  });
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("wheel", zoom, { passive: false });

  /** @param {WheelEvent} event */
  function zoom(event) {
    // Inside a course page, a plain wheel belongs to that page.
    if (!edits || ((embedded || window !== window.top) && !event.ctrlKey)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    viewpoint.look(
      viewpoint.camera.moved(Math.exp(-pixels / (event.ctrlKey ? 200 : 600)), pixelOf(event)),
    );
  }
}
