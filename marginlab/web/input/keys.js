// The keyboard: the player from anywhere on the page, and a cursor on the plane.

import { indexOf } from "../classes.js";
import { clamp, format } from "../numerals.js";
import { applies } from "../parts/controls.js";

/** @type {[string, string][]} */
export const SHORTCUTS = [
  ["Space", "play or pause"],
  ["→ ←, Page Down and Up", "one step on or back; slide clickers send these"],
  ["Home, End", "the start or the end of the run"],
  ["Ctrl+Z, Ctrl+Shift+Z", "undo, redo"],
  ["Shift or right click", "a point of the other class, or of the next"],
  ["Wheel, + −, 0", "zoom, and fit the view to the points; within another page, Ctrl+wheel"],
  ["Alt and drag", "move the view"],
  ["P", "presenter mode; Esc leaves it"],
  ["T", "in presenter mode, show or hide the tabs"],
  ["[ ]", "halve or double the penalty's slider, also in presenter mode"],
  ["Enter, on the plane", "show the cursor; arrows move it, with Shift in small steps"],
  ["Enter, Shift+Enter", "use the tool at the cursor, for the chosen class or the other"],
  ["N, Shift+N", "cursor to the next or the previous point"],
  ["G", "grab the point or handle at the cursor, or drop it"],
  ["F, Delete", "flip or erase the point at the cursor"],
];

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const REACH = 16;

/**
 * `surface` is the plane, if it takes edits. `hold` hears whether the cursor holds something.
 * @typedef {Uses<"element" | "config" | "editor" | "viewpoint" | "store" | "player" | "notices" | "hover">
 *   & {surface?: HTMLElement, hold: (holding: boolean) => void, turnPage: (direction: 1 | -1) => void}} KeyUses
 */

/** @param {HTMLElement | Document} scope @param {AbortSignal} signal @param {KeyUses} uses */
export function listenToKeys(scope, signal, uses) {
  const { surface, editor, hover, hold } = uses;
  const onPlane = cursorKeys(uses);
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const isFree = !target.closest("dialog, [role=dialog], [role=menu], textarea");
    const other = () => (target === surface && onPlane(event)) || anywhere(event, target, uses);
    if (!(clicker(event, uses) || (isFree && other()))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  scope.addEventListener("keydown", /** @type {EventListener} */ (onKey), {
    signal,
    capture: true,
  });
  surface?.addEventListener("blur", () => {
    if (editor.keyboard) hold(false);
    editor.keyboard = false;
    hover(undefined);
  });
}

/** A slide clicker's keys work wherever the focus is. @param {KeyboardEvent} event @param {KeyUses} uses */
function clicker({ key, ctrlKey, metaKey, altKey }, { config, store, turnPage }) {
  if (!["PageDown", "PageUp"].includes(key) || ctrlKey || metaKey || altKey) return false;
  // A student scrolls with them, which must not spend their first answer.
  if (config.withheld && !store.get("present")) return false;
  turnPage(key === "PageDown" ? 1 : -1);
  return true;
}

/** Closes an open menu, or else leaves presenter mode. @param {KeyUses} uses */
function stepOut({ element, store }) {
  const open = element.querySelector("details[open]");
  open?.removeAttribute("open");
  open?.querySelector("summary")?.focus();
  if (!open && store.get("present")) store.change({ present: undefined });
}

/** Scales the page's λ or C. Of the two, the one that is held stays so. @param {KeyUses} uses @param {number} factor */
function scalePenalty({ config, store }, factor) {
  const shown = config.controls.find(
    (entry) => entry.field && store.fields[entry.field].twin && applies(entry, store, config.fixed),
  )?.field;
  if (!shown || store.get("hide").includes("controls")) return;
  const held = store.scene.C ? "C" : "lam";
  const [value, [low, high]] = [store.get(held), /** @type {Pair} */ (store.fields[held].slider)];
  const scaled = held === shown ? value * factor : value / factor;
  store.change({ [held]: clamp(scaled, Math.min(low, value), Math.max(high, value)) });
}

/** Whether the key was ours. @param {KeyboardEvent} event @param {HTMLElement} target @param {KeyUses} uses */
function anywhere(event, target, uses) {
  const { config, player, store, viewpoint } = uses;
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
    const plays = !config.withheld;
    const free = plays && !target.matches("input, select");
    // Some clickers send these, and a menu has the up and down arrows too.
    const steps = plays && (!target.matches("input") || store.get("present"));
    const pressable = "button, summary, a, select, input:not([type=range])";
    actions = {
      " ": plays && !target.matches(pressable) && (() => player.toggle()),
      ArrowRight: steps && (() => player.stepBy(1)),
      ArrowLeft: steps && (() => player.stepBy(-1)),
      Home: free && (() => player.seek(0)),
      End: free && (() => player.seek(1)),
      "+": () => viewpoint.zoom(1.4),
      "=": () => viewpoint.zoom(1.4),
      "-": () => viewpoint.zoom(1 / 1.4),
      0: () => viewpoint.fit(),
      p:
        !target.matches("select") &&
        (() => store.change({ present: !store.get("present") || undefined })),
      t:
        store.get("present") &&
        (() => store.change({ present_tab: !store.get("present_tab") || undefined })),
      "[": () => scalePenalty(uses, 0.5),
      "]": () => scalePenalty(uses, 2),
      Escape: () => stepOut(uses),
    };
  }
  const act = (composed || !event.altKey) && actions[key];
  if (act) act();
  return Boolean(act);
}

/** @param {KeyUses} uses @returns {(event: KeyboardEvent) => boolean} whether the key was the cursor's */
function cursorKeys({ editor, viewpoint, store, player, notices, hover, hold }) {
  /** @type {import("./editor.js").Hold | undefined} */
  let held;
  let visited = -1;

  /** @param {KeyboardEvent} event @param {Pair} at @returns {Pair | false} where the cursor is now */
  function act({ key, shiftKey }, at) {
    const { camera } = viewpoint;
    if (key in ARROWS) {
      const stride = shiftKey ? 5 : 25;
      const [x, y] = at.map((start, axis) => start + stride * ARROWS[key][axis]);
      at = [clamp(x, 0, camera.width), clamp(y, 0, camera.height)];
      if (held) editor.move(held, at, held);
      if (editor.tool === "pan") viewpoint.look(camera.moved(1, at, editor.at));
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
    const { camera } = viewpoint;
    /** @type {Pair | false | undefined} */
    let at;
    if (!editor.keyboard || !editor.at) {
      held = undefined;
      at = event.key === "Enter" && [camera.width / 2, camera.height / 2];
    } else if (event.key !== "Escape") at = act(event, editor.at);
    if (at === false) return false;
    editor.keyboard = Boolean(at);
    hold(Boolean(at && held));
    hover(at);
    if (at) {
      const [x, y] = camera.toRounded(at).map((value) => format(value, 12));
      const index = editor.nearest(at, REACH);
      const name = player.classes[indexOf(store.rows[index]?.[2])];
      const point = index < 0 ? "" : `, on point ${index + 1} of class ${name}`;
      notices.announce(`${held ? "Holding" : "Cursor"} at ${x}, ${y}${point}`);
    }
    return true;
  };
}
