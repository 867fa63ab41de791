// The keyboard: the player from anywhere on the page, and a cursor on the plane.

import { clamp, format } from "../dom.js";
import { applies } from "../parts/controls.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @type {[string, string][]} */
export const SHORTCUTS = [
  ["Space", "play or pause"],
  ["→ ←, Page Down and Up", "one step on or back; slide clickers send these"],
  ["Home, End", "the start or the end of the run"],
  ["Ctrl+Z, Ctrl+Shift+Z", "undo, redo"],
  ["Shift or right click", "a point of the other class"],
  ["Wheel, + −, 0", "zoom, and fit the view to the points"],
  ["Alt and drag", "move the view"],
  ["P", "presenter mode; Esc leaves it"],
  ["[ ]", "halve or double λ, also in presenter mode"],
  ["Enter, on the plane", "show the cursor; arrows move it, with Shift in small steps"],
  ["Enter, Shift+Enter", "use the tool at the cursor, for the chosen class or the other"],
  ["N, Shift+N", "cursor to the next or the previous point"],
  ["G", "grab the point or handle at the cursor, or drop it"],
  ["F, Delete", "flip or erase the point at the cursor"],
];

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const REACH = 16;

/** @param {HTMLElement} surface @param {Stage} stage @param {AbortSignal} signal */
export function listenToKeys(surface, stage, signal) {
  const onPlane = cursorKeys(stage);
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.closest("dialog, [role=dialog], [role=menu], textarea")) return;
    if (!((target === surface && onPlane(event)) || anywhere(event, target, stage))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("keydown", onKey, { signal, capture: true });
  surface.addEventListener("blur", () => {
    stage.editor.keyboard = false;
    stage.hover(undefined);
  });
}

/** @param {Stage} stage @param {number} factor */
function scaleLambda(stage, factor) {
  const { config, store } = stage;
  if (!config.controls.some((entry) => entry.field === "lam" && applies(entry, stage))) return;
  const [lam, [low, high]] = [store.get("lam"), /** @type {Pair} */ (store.fields.lam.slider)];
  store.change({ lam: clamp(lam * factor, Math.min(low, lam), Math.max(high, lam)) });
}

/** Whether the key was ours. @param {KeyboardEvent} event @param {HTMLElement} target @param {Stage} stage */
function anywhere(event, target, stage) {
  const { player, store } = stage;
  if (target.matches("input:not([type=range], [type=checkbox], [type=radio])")) return false;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  /** @type {Record<string, false | (() => void)>} */
  let actions = {
    z: () => (event.shiftKey ? store.redo() : store.undo()),
    y: () => store.redo(),
  };
  // Many layouts type these with Option or AltGr, which Windows reports as Ctrl and Alt.
  const composed = "[]".includes(key) && (event.altKey || event.getModifierState("AltGraph"));
  if (composed || (!event.ctrlKey && !event.metaKey)) {
    // Keys that the focused control has a use for are left to it.
    const free = !target.matches("input, select");
    const pressable = "button, summary, a, select, input:not([type=range])";
    actions = {
      " ": !target.matches(pressable) && (() => player.toggle()),
      ArrowRight: free && (() => player.stepBy(1)),
      ArrowLeft: free && (() => player.stepBy(-1)),
      PageDown: () => stage.turnPage(1),
      PageUp: () => stage.turnPage(-1),
      Home: free && (() => player.seek(0)),
      End: free && (() => player.seek(1)),
      "+": () => stage.zoom(1.4),
      "=": () => stage.zoom(1.4),
      "-": () => stage.zoom(1 / 1.4),
      0: () => stage.fit(),
      p: !target.matches("select") && (() => stage.present(!store.get("present"))),
      "[": () => scaleLambda(stage, 0.5),
      "]": () => scaleLambda(stage, 2),
      Escape: () => stage.escape(),
    };
  }
  const act = (composed || !event.altKey) && actions[key];
  if (act) act();
  return Boolean(act);
}

/** @param {Stage} stage @returns {(event: KeyboardEvent) => boolean} whether the key was the cursor's */
function cursorKeys(stage) {
  const { editor } = stage;
  /** @type {import("./editor.js").Hold | undefined} */
  let held;
  let visited = -1;

  /** @param {KeyboardEvent} event @param {Pair} at @returns {Pair | false} where the cursor is now */
  function act({ key, shiftKey }, at) {
    const { camera, store } = stage;
    if (key in ARROWS) {
      const stride = shiftKey ? 5 : 25;
      const [x, y] = at.map((start, axis) => start + stride * ARROWS[key][axis]);
      at = [clamp(x, 0, camera.width), clamp(y, 0, camera.height)];
      if (held) editor.move(held, at, held);
      if (editor.tool === "pan") stage.look(camera.moved(1, at, editor.at));
      return editor.tool === "pan" ? (editor.at ?? at) : at;
    }
    switch (key.toLowerCase()) {
      case "enter":
        editor.suitTool();
        if (!held) editor.apply(at, REACH, shiftKey, {});
        held = undefined;
        return at;
      case "g":
        held = held ? undefined : editor.holdAt(at, REACH);
        return at;
      case "n":
        held = undefined;
        visited = (visited + (shiftKey ? store.rows.length - 1 : 1)) % store.rows.length || 0;
        return store.rows.length ? camera.toScreen(store.rows.at(visited) ?? at) : at;
      case "f":
      case "delete":
      case "backspace":
        held = undefined;
        editor.apply(at, REACH, false, {}, /^f$/i.test(key) ? "flip" : "erase");
        return at;
    }
    return false;
  }

  return (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const { camera } = stage;
    /** @type {Pair | false | undefined} */
    let at;
    if (!editor.keyboard || !editor.at) {
      held = undefined;
      at = event.key === "Enter" && [camera.width / 2, camera.height / 2];
    } else if (event.key !== "Escape") at = act(event, editor.at);
    if (at === false) return false;
    editor.keyboard = Boolean(at);
    stage.hover(at);
    if (at) {
      const [x, y] = camera.toRounded(at).map((value) => format(value, 12));
      const index = editor.nearest(at, REACH);
      const point =
        index < 0 ? "" : `, on point ${index + 1} of class ${stage.store.rows[index][2]}`;
      stage.notices.announce(`${held ? "Holding" : "Cursor"} at ${x}, ${y}${point}`);
    }
    return true;
  };
}
