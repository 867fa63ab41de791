// Tables, a page of rows at a time.

import { numbers } from "../arrays.js";
import { button, el, setAttribute, setText } from "../dom.js";
import { clamp, format } from "../numerals.js";
import { icon } from "./icons.js";

const PAGE_ROWS = 40;

/** @param {TableColumn} column @param {number} i */
export function cellText({ values, names }, i) {
  if (Array.isArray(values)) return values[i] ?? "";
  const value = numbers(values)[i];
  return value === undefined ? "" : (names?.[value] ?? format(value));
}

/** A table whose rows are made once and then filled in, so that typing in one isn't disturbed. */
export class Table {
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

/** Rows that are steps follow the player, and lead it when clicked. @param {TableBlock} block @param {Player} player */
export function stepTable(block, player) {
  /** @type {number | undefined} */
  let followed;
  const table = new Table(
    block.id,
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

  /** @param {TableBlock} latest */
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
