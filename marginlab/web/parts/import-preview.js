// The first rows of an imported table as they were read, with each column's role under its name.

import { el, setHidden } from "../dom.js";

export class Preview {
  #head = el("thead");
  #body = el("tbody");
  #rows = "";
  element = el(
    "div",
    { class: "preview table scroller", role: "region", "aria-label": "Preview", tabindex: 0 },
    el("table", {}, this.#head, this.#body),
  );

  /** @param {string[][]} preview @param {string[]} roles */
  show([headings = [], ...rows], roles) {
    setHidden(this.element, !rows.length);
    const cells = headings.map((text, k) =>
      el(
        "th",
        { scope: "col", "data-role": roles[k - 1] },
        text,
        el("small", {}, roles[k - 1] ?? ""),
      ),
    );
    this.#head.replaceChildren(el("tr", {}, ...cells));
    // There may be ten thousand cells, and no choice but the encoding changes them.
    if (this.#rows === JSON.stringify(rows)) return;
    this.#rows = JSON.stringify(rows);
    this.#body.replaceChildren(
      ...rows.map((row) => el("tr", {}, ...row.map((cell) => el("td", {}, cell)))),
    );
  }
}
