// Tables, a page of rows at a time: the steps of a run, and the points themselves.

import { numbers } from "../arrays.js";
import { button, clamp, el, format, parseNumber, setAttribute, setText } from "../dom.js";
import { answerTo } from "../state/api.js";
import { controls, numberBox } from "./controls.js";
import { icon } from "./icons.js";

/** @typedef {import("../stage.js").Stage} Stage */

const PAGE_ROWS = 40;
const RECIPE = ["n", "noise", "margin", "seed"];

/** @param {Column} column @param {number} i */
export function cellText({ values, names }, i) {
  if (Array.isArray(values)) return values[i] ?? "";
  const value = numbers(values)[i];
  return value === undefined ? "" : (names?.[value] ?? format(value));
}

/** A table whose rows are made once and then filled in, so that typing in one isn't disturbed. */
class Table {
  #head = el("tr");
  body = el("tbody");
  #range = el("span");
  /** @type {((i: number) => void)[]} */ #fillers = [];
  #titles = "";
  page = 0;

  /** @param {string} label @param {() => void} refresh @param {(width: number) => {row: HTMLElement, fill: (i: number) => void}} makeRow */
  constructor(label, refresh, makeRow) {
    this.makeRow = makeRow;
    const turn = (/** @type {number} */ by) => () => {
      this.page += by;
      refresh();
    };
    const [earlier, later] = [
      button("Earlier rows", turn(-1), icon("back")),
      button("Later rows", turn(1), icon("step")),
    ];
    this.pager = el("div", { class: "pager" }, earlier, this.#range, later);
    const table = el("table", {}, el("thead", {}, this.#head), this.body);
    this.scroller = el(
      "div",
      { class: "scroller", tabindex: 0, role: "region", "aria-label": label },
      table,
    );
    this.element = el("div", { class: "table" }, this.scroller, this.pager);
  }

  /** @param {string[]} titles @param {number} count */
  show(titles, count) {
    if (this.#titles !== String(titles)) {
      this.#titles = String(titles);
      this.#head.replaceChildren(...titles.map((title) => el("th", { scope: "col" }, title)));
      this.body.replaceChildren();
      this.#fillers = [];
    }
    this.page = clamp(this.page, 0, Math.max(0, Math.ceil(count / PAGE_ROWS) - 1));
    const first = this.page * PAGE_ROWS;
    const length = Math.min(PAGE_ROWS, count - first);
    while (this.#fillers.length < length) {
      const { row, fill } = this.makeRow(titles.length);
      this.body.append(row);
      this.#fillers.push(fill);
    }
    for (const _ of this.#fillers.splice(length)) this.body.lastChild?.remove();
    this.#fillers.forEach((fill, k) => fill(first + k));
    this.pager.hidden = count <= PAGE_ROWS;
    setText(this.#range, `${first + 1}–${first + length} of ${count.toLocaleString("en")}`);
  }
}

/** Rows that are steps follow the player, and lead it when clicked. @param {Stage} stage @param {Block} block */
export function stepTable({ player }, block) {
  /** @type {number | undefined} */
  let followed;
  const table = new Table(
    block.label,
    () => update(block),
    (width) => {
      const cells = Array.from({ length: width }, () => el("td"));
      let step = 0;
      const row = el(
        "tr",
        { onclick: () => block.steps.length && player.seekStep(step) },
        ...cells,
      );
      const fill = (/** @type {number} */ i) => {
        step = block.steps[i];
        cells.forEach((cell, k) => setText(cell, cellText(block.columns[k], i)));
        setAttribute(row, "aria-current", step !== undefined && step === player.frame?.t);
      };
      return { row, fill };
    },
  );

  /** @param {Block} latest */
  function update(latest) {
    block = latest;
    const t = player.frame?.t;
    const index = t === followed ? -1 : block.steps.indexOf(t ?? -1);
    followed = t;
    if (index >= 0) table.page = Math.floor(index / PAGE_ROWS);
    const { values } = block.columns[0];
    const count = (Array.isArray(values) ? values : numbers(values)).length;
    table.show(
      block.columns.map((column) => column.title),
      count,
    );
    const row = index >= 0 && table.body.rows[index % PAGE_ROWS];
    if (row) table.scroller.scrollTop = row.offsetTop - table.scroller.clientHeight / 2;
  }
  return { element: table.element, update };
}

/** The points, to type in exactly, beside what the model says of each. @param {Stage} stage */
export function pointTable(stage) {
  const { store, editor, player, notices } = stage;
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
        setAttribute(box.element, "aria-label", `${stage.axes[axis]} of point ${i + 1}`);
      });
      setText(label, row[2] > 0 ? "+1" : "−1");
      setAttribute(label, "class", `class ${row[2] > 0 ? "positive" : "negative"}`);
      setAttribute(erase, "aria-label", `Erase point ${i + 1}`);
      cells.forEach((cell, k) => setText(cell, cellText(extras()[k], i)));
    };
    return { row: el("tr", {}, number, ...inputs, ...cells, el("td", {}, erase)), fill };
  });

  /** A typed point may lie outside the view. @param {Row[]} rows */
  function setRows(rows) {
    editor.setRows(rows);
    if (!stage.camera.holds(store.rows)) stage.fit();
  }

  const boxes = ["x₁", "x₂"].map((name) => {
    const onkeydown = (/** @type {KeyboardEvent} */ { key, shiftKey }) => {
      if (key !== "Enter") return;
      const empty = boxes.find((box) => !box.value.trim());
      if (empty) empty.focus();
      else add(shiftKey ? -editor.label : editor.label);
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
      classes: store.scene.classes ?? store.shown.kept.classes,
    };
    try {
      const { rows, notice } = await answerTo(`${stage.config.api}/paste`, request);
      append(rows);
      if (!store.locked) notices.say(notice, 12);
    } catch (error) {
      notices.say(/** @type {Error} */ (error).message, 0);
    }
  }
  const adders = [button("Add as +1", () => add(1)), button("Add as −1", () => add(-1))];
  const adder = el(
    "div",
    { class: "cluster" },
    ...boxes,
    ...adders,
    el("small", {}, "or paste rows"),
    table.pager,
  );
  const recipe = controls(
    RECIPE.map((field) => /** @type {Control} */ ({ field, when: {} })),
    stage,
  );

  function update() {
    recipe.element.hidden = Boolean(store.scene.points);
    recipe.update();
    const titles = ["i", ...stage.axes, "y", ...extras().map((column) => column.title), "erase"];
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
