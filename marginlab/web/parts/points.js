// The Points tab: the points as a table, to type in exactly, beside what the model says of each.

import { dress, indexOf } from "../classes.js";
import { button, el, setAttribute, setText } from "../dom.js";
import { parseNumber } from "../numerals.js";
import { numberBox } from "./controls.js";
import { icon } from "./icons.js";
import { cellText, Table } from "./tables.js";

/**
 * @param {Part} recipe the controls of a generated set
 * @param {Uses<"config" | "store" | "player" | "editor" | "viewpoint" | "notices" | "ask">} uses
 */
export function pointTable(recipe, { config, store, player, editor, viewpoint, notices, ask }) {
  const nameOf = (/** @type {number} */ label) =>
    (config.all_classes ? player.classes : ["+1", "−1"])[indexOf(label)] ?? "";
  const extras = () => player.frame?.columns ?? [];
  /** @type {(label: string, use: (value: number) => void) => ReturnType<typeof numberBox>} */
  const coordinate = (label, use) =>
    numberBox(label, (value) => (isCoordinate(value) ? use(value) : notices.say(NOT_A_NUMBER)), 15);

  const table = new Table("Points", update, (width) => {
    let index = 0;
    const boxes = [0, 1].map((axis) =>
      coordinate("", (value) =>
        setRows(store.rows.with(index, /** @type {Row} */ (store.rows[index].with(axis, value)))),
      ),
    );
    const label = button("", () => editor.flip(index));
    label.className = "class";
    const erase = button("Erase", () => editor.erase(index), icon("close"));
    const number = el("th", { scope: "row" });
    const cells = Array.from({ length: width - 5 }, () => el("td"));
    const inputs = [...boxes.map((box) => box.element), label].map((input) => el("td", {}, input));
    const fill = (/** @type {number} */ i) => {
      index = i;
      const row = store.rows[i];
      setText(number, String(i + 1));
      boxes.forEach((box, axis) => {
        box.show(row[axis]);
        box.element.readOnly = store.locked;
        setAttribute(box.element, "aria-label", `${player.axes[axis]} of point ${i + 1}`);
      });
      setText(label, nameOf(row[2]));
      dress(label, indexOf(row[2]), config.shapes);
      setAttribute(erase, "aria-label", `Erase point ${i + 1}`);
      cells.forEach((cell, k) => setText(cell, cellText(extras()[k], i)));
    };
    return { row: el("tr", {}, number, ...inputs, ...cells, el("td", {}, erase)), fill };
  });

  /** A typed point may lie outside the view. @param {Row[]} rows */
  function setRows(rows) {
    editor.setRows(rows);
    if (!viewpoint.camera.holds(store.rows)) viewpoint.fit();
  }

  const boxes = ["x₁", "x₂"].map((name) => {
    const onkeydown = (/** @type {KeyboardEvent} */ { key, shiftKey }) => {
      if (key !== "Enter") return;
      const empty = boxes.find((box) => !box.value.trim());
      if (empty) empty.focus();
      else add(shiftKey ? editor.after(editor.label) : editor.label);
    };
    const named = { "aria-label": `${name} of a new point`, placeholder: name };
    return el("input", { type: "text", autocomplete: "off", ...named, onkeydown });
  });

  /** @param {number} label */
  function add(label) {
    const [x, y] = boxes.map((box) => parseNumber(box.value));
    const wrong = boxes.find((_, axis) => !isCoordinate([x, y][axis]));
    (wrong ?? boxes[0]).focus();
    if (wrong)
      return notices.say(wrong.value.trim() ? NOT_A_NUMBER : "Type both coordinates first.");
    append([[x, y, label]]);
    for (const box of boxes) box.value = "";
  }

  /** @param {Row[]} rows */
  function append(rows) {
    setRows([...store.rows, ...rows]);
    table.page = Infinity;
  }

  /** Anything but one number is rows, for the file reader. @param {ClipboardEvent} event */
  async function onpaste(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!text.trim() || !Number.isNaN(parseNumber(text))) return;
    event.preventDefault();
    const request = {
      text,
      label: editor.label,
      classes: config.all_classes
        ? player.classes
        : (player.picture?.among?.names ?? store.named("classes")),
    };
    try {
      const { rows, notice } = await ask("paste", request);
      append(rows);
      if (!store.locked) notices.say(notice, 12);
    } catch (error) {
      notices.say(/** @type {Error} */ (error).message, 0);
    }
  }
  const labels = () => (config.all_classes ? [editor.label] : [1, -1]);
  const adders = labels().map((_, k) => button("", () => add(labels()[k])));
  const adder = el(
    "div",
    { class: "cluster" },
    ...boxes,
    ...adders,
    el("small", {}, "or paste rows"),
    table.pager,
  );

  function update() {
    recipe.element.hidden = Boolean(store.scene.points);
    recipe.update();
    labels().forEach((label, k) => setText(adders[k], `Add as ${nameOf(label)}`));
    const titles = ["i", ...player.axes, "y", ...extras().map((column) => column.title), "erase"];
    table.show(titles, store.rows.length);
  }
  return {
    element: el("div", { class: "points", onpaste }, recipe.element, table.element, adder),
    update,
  };
}

const isCoordinate = (/** @type {number} */ value) => Math.abs(value) <= 1e90;
const NOT_A_NUMBER =
  "That isn't a number. Type one like 2, -0.5, 1/3 or 1e-3, with no thousands mark.";
