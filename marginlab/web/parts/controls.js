// Controls, built from the descriptions in marginlab/scene/table.py.

import { button, el, setHidden, setText } from "../dom.js";
import { asTyped, clamp, format, parseNumber } from "../numerals.js";
import { icon } from "./icons.js";

/** @typedef {Uses<"store" | "player" | "notices" | "write" | "isFresh"> & {fixed: Scene}} ControlUses */
/** @typedef {(value: any, gesture?: unknown) => void} Setter */
/** @typedef {{parts: HTMLElement[], show: (value: any) => void}} Widget */

const SLIDER_STOPS = 400;

/** @param {Control[]} entries @param {ControlUses} uses @returns {Part} */
export function controls(entries, uses) {
  const parts = entries.map((entry) => control(entry, uses));
  const element = el("div", { class: "controls" }, ...parts.map((part) => part.element));
  return { element, update: () => parts.forEach((part) => part.update()) };
}

/** Whether a control has any effect on this page, with the scene as it is. @param {Control} entry @param {Store} store @param {Scene} fixed the fields that the page overrules */
export function applies({ field, when }, store, fixed) {
  if (field && store.get("hide").includes(field)) return false;
  const conditions = [when, field ? store.fields[field].when : {}].flatMap(Object.entries);
  return conditions.every(([name, values]) =>
    values.includes(name === "tab" ? store.tab : (fixed[name] ?? store.get(name))),
  );
}

/**
 * A button for each setting that is off its default and has no control in sight. It says so, and
 * takes the setting back.
 * @param {Control[]} entries @param {Store} store @param {Scene} fixed
 */
export function reminders(entries, store, fixed) {
  const parts = entries.map((entry) => {
    const name = entry.field ?? "";
    const { label, options, default: usual } = store.fields[name];
    const [text, element] = [el("span"), button("", () => store.change({ [name]: undefined }))];
    Object.assign(element, { className: "reminder", title: "Take this setting back" });
    element.append(text, icon("close"));
    const update = () => {
      const value = store.get(name);
      setHidden(element, value === usual || !applies(entry, store, fixed));
      if (element.hidden) return;
      const state = name in fixed ? "not on this page" : (options?.[value] ?? format(value));
      setText(text, `${label}: ${state}`);
    };
    return { element, update };
  });
  const elements = parts.map((part) => part.element);
  return { elements, update: () => parts.forEach((part) => part.update()) };
}

/** @param {Control} entry @param {ControlUses} uses @returns {Part} */
function control(entry, uses) {
  const { store, player, fixed, write, isFresh } = uses;
  const name = entry.field;
  if (!name) {
    const element = button(entry.label, () => store.change(entry.set));
    // A button that only resets fields shows while there is something to reset.
    const useful = () =>
      Object.entries(entry.set).some(([key, value]) => value !== null || key in store.scene);
    return {
      element,
      update: () => setHidden(element, !applies(entry, store, fixed) || !useful()),
    };
  }
  const field = store.fields[name];
  /** @type {Setter} */
  const set = (value, gesture) => store.change({ [name]: value }, gesture);
  const { parts, show } = WIDGETS[field.kind](field, set, uses, name);
  const note = el("span", { class: "note" });
  const kind = field.slider ? "slider" : field.kind;
  const element = el(
    "div",
    { class: `control ${kind}${field.log && !field.whole ? " fine" : ""}`, title: field.help },
    ...parts,
    note,
  );

  const update = () => {
    const { picture, frame } = player;
    setHidden(element, !applies(entry, store, fixed));
    if (element.hidden) return;
    show(
      (isFresh() ? frame?.shows[name] : undefined) ??
        store.get(name) ??
        picture?.defaults[name] ??
        NaN,
    );
    write(note, picture?.notes[name] ?? "");
  };
  return { element, update };
}

/** @type {Record<string, (field: Field, set: Setter, uses: ControlUses, name: string) => Widget>} */
const WIDGETS = {
  switch({ label }, set) {
    const box = el("input", { type: "checkbox", role: "switch", onchange: () => set(box.checked) });
    return { parts: [el("label", {}, box, label)], show: (value) => (box.checked = value) };
  },

  choice({ label, options }, set) {
    const choices = Object.entries(options).map(([value, title]) => el("option", { value }, title));
    const select = el(
      "select",
      { "aria-label": label, onchange: () => set(select.value) },
      ...choices,
    );
    return {
      parts: [el("span", { "aria-hidden": "true" }, label), select],
      show: (value) => select.value !== value && (select.value = value),
    };
  },

  number(field, set, { player, notices, write }, name) {
    const { label, low, high, whole } = field;
    /** @type {(name: string, value: number, from: number, to: number) => boolean} */
    const allowed = (name, value, from, to) => {
      if (value >= from && value <= to && (!whole || Number.isInteger(value))) return true;
      const kind = whole ? "a whole number" : "a number";
      notices.say(`${name} must be ${kind} from ${format(from)} to ${format(to)}.`);
      return false;
    };
    const typed = numberBox(
      `${label}, typed`,
      (value) => allowed(label, value, low, high) && set(value),
    );
    const slider = field.slider && sliderFor(field, field.slider, set);
    // A second way to type the same setting, as C is for λ.
    const reciprocal = () => player.picture?.reciprocals[name];
    const twin = numberBox("", (value) => {
      const { label, product } = reciprocal() ?? { label: "", product: NaN };
      if (allowed(label, value, product / high, product / low))
        set(clamp(product / value, low, high));
    });
    const twinLabel = el("span");
    const twinPart = el("label", { hidden: true }, twinLabel, twin.element);
    twin.element.removeAttribute("aria-label");
    return {
      parts: [
        el("span", { "aria-hidden": "true" }, label),
        ...(slider ? [slider.element] : []),
        typed.element,
        twinPart,
      ],
      show(value) {
        typed.show(value);
        slider?.show(value);
        const other = reciprocal();
        setHidden(twinPart, !other);
        if (!other) return;
        write(twinLabel, `$${other.label}$`);
        twin.show(other.product / value);
      },
    };
  },
};

/**
 * A box for a typed number. While it is being typed in, it is left alone.
 * @param {string} label @param {(value: number) => void} set @param {number} [digits]
 */
export function numberBox(label, set, digits = 4) {
  let [shown, typing] = [NaN, false];
  const spell = () => {
    element.value = Number.isNaN(shown) ? "" : asTyped(shown, digits);
    element.style.setProperty("--letters", String(element.value.length));
  };
  const onchange = () => {
    typing = false;
    set(parseNumber(element.value));
    spell();
  };
  const oninput = () => (typing = true);
  const onblur = () => (typing = false);
  const element = el("input", {
    type: "text",
    "aria-label": label,
    autocomplete: "off",
    onchange,
    oninput,
    onblur,
  });
  /** @param {number} value */
  const show = (value) => {
    if (value === shown) return;
    shown = value;
    if (!typing) spell();
  };
  return { element, show };
}

/** @param {Field} field @param {Pair} range @param {Setter} set */
function sliderFor({ label, log, whole }, range, set) {
  const [low, high] = log ? range.map(Math.log10) : range;
  const stops = whole && !log ? high - low : SLIDER_STOPS;
  let gesture = {};
  let shown = NaN;
  const oninput = () => {
    const place = low + (element.valueAsNumber / stops) * (high - low);
    const value = log ? 10 ** place : place;
    const places = Math.max(0, Math.ceil(-Math.log10((high - low) / stops)));
    shown = whole ? Math.round(value) : Number(log ? value.toPrecision(3) : value.toFixed(places));
    element.ariaValueText = format(shown);
    set(clamp(shown, ...range), gesture);
  };
  const onchange = () => (gesture = {});
  const element = el("input", {
    type: "range",
    min: 0,
    max: stops,
    "aria-label": label,
    oninput,
    onchange,
  });
  /** @param {number} value */
  const show = (value) => {
    if (value === shown || Number.isNaN(value)) return;
    shown = value;
    element.valueAsNumber = (stops * ((log ? Math.log10(value) : value) - low)) / (high - low);
    element.ariaValueText = format(value);
  };
  return { element, show };
}
