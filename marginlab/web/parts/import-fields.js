// Draws the fields that marginlab/service/fields.py describes.

import { el } from "../dom.js";

/**
 * @typedef {object} Field
 * @property {"select" | "radios" | "checkboxes" | "checkbox" | "text"} kind
 * @property {string} name
 * @property {string} label
 * @property {any} [value]
 * @property {[unknown, string][]} options each value with its text
 * @property {string} hint
 *
 * @typedef {{ element: HTMLElement, show: (value: any) => void }} Widget
 * @typedef {(field: Field, choose: (value: unknown) => void) => Widget} Maker
 */

const FEW_OPTIONS = 6;

/** @type {Record<Field["kind"], Maker>} */
const MAKERS = {
  select({ label, options }, choose) {
    const onchange = () => choose(options[select.selectedIndex][0]);
    const items = options.map(([, text]) => el("option", {}, text));
    const select = el("select", { "aria-label": label, onchange }, ...items);
    return {
      element: el("label", {}, el("span", {}, label), select),
      show(value) {
        select.selectedIndex = options.findIndex(([option]) => option === value);
      },
    };
  },

  radios({ name, label, options }, choose) {
    const inputs = options.map(([value]) =>
      el("input", { type: "radio", name, onchange: () => choose(value) }),
    );
    return {
      element: fieldset(label, options, inputs),
      show(value) {
        for (const [k, input] of inputs.entries()) input.checked = options[k][0] === value;
      },
    };
  },

  checkboxes({ label, options }, choose) {
    const values = options.map(([value]) => value);
    const onchange = () => choose(values.filter((_, k) => inputs[k].checked));
    const inputs = options.map(() => el("input", { type: "checkbox", onchange }));
    const element = fieldset(label, options, inputs);
    /** @param {unknown[]} chosen */
    function show(chosen) {
      for (const [k, input] of inputs.entries()) input.checked = chosen.includes(values[k]);
    }
    /** @param {string} text @param {unknown[]} chosen */
    function shortcut(text, chosen) {
      const onclick = () => {
        show(chosen);
        choose(chosen);
      };
      return el("button", { type: "button", onclick }, text);
    }
    if (options.length > FEW_OPTIONS) element.append(shortcut("All", values), shortcut("None", []));
    return { element, show };
  },

  checkbox({ label, hint }, choose) {
    const input = el("input", { type: "checkbox", onchange: () => choose(input.checked) });
    return {
      element: el("div", {}, el("label", { class: "tick" }, input, label), el("small", {}, hint)),
      show(value) {
        input.checked = value;
      },
    };
  },

  text({ label, hint }, choose) {
    const plain = { autocapitalize: "off", spellcheck: "false", placeholder: hint };
    const input = el("input", { type: "text", ...plain, onchange: () => choose(input.value) });
    return {
      element: el("label", {}, el("span", {}, label), input),
      show(value) {
        if (!input.matches(":focus")) input.value = value;
      },
    };
  },
};

/** @param {string} label @param {Field["options"]} options @param {HTMLInputElement[]} inputs */
function fieldset(label, options, inputs) {
  const ticks = inputs.map((input, k) => el("label", { class: "tick" }, input, options[k][1]));
  return el("fieldset", {}, el("legend", {}, label), el("div", { class: "ticks" }, ...ticks));
}

export class Fields {
  element = el("div", { class: "fields" });
  /** @type {Map<string, Widget>} */
  #widgets = new Map();
  #choose;

  /** @param {(name: string, value: unknown) => void} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /** A field keeps its element while only its value changes, and so its focus. @param {Field[]} fields */
  show(fields) {
    const before = this.#widgets;
    const focused = this.element.querySelector(":scope > :focus-within")?.getAttribute("data-name");
    this.#widgets = new Map();
    for (const field of fields) {
      const key = JSON.stringify([field.name, field.options]);
      const widget =
        before.get(key) ?? MAKERS[field.kind](field, (value) => this.#choose(field.name, value));
      widget.element.dataset.name = field.name;
      widget.show(field.value ?? null);
      this.#widgets.set(key, widget);
    }
    for (const [key, { element }] of before) if (!this.#widgets.has(key)) element.remove();
    for (const [k, { element }] of [...this.#widgets.values()].entries()) {
      if (element.parentNode) continue;
      this.element.insertBefore(element, this.element.children[k] ?? null);
      const input = /** @type {HTMLElement | null} */ (element.querySelector("input, select"));
      if (element.dataset.name === focused) input?.focus();
    }
  }
}
