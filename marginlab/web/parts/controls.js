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
  const hide = store.get("hide");
  if (field && (hide.includes(field) || hide.includes(store.fields[field].twin))) return false;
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
      setHidden(element, String(value) === String(usual) || !applies(entry, store, fixed));
      if (element.hidden) return;
      const spelled = () =>
        options?.[value] ??
        [value]
          .flat()
          .map((each) => format(each))
          .join(", ");
      const state = name in fixed ? "not on this page" : value !== true && spelled();
      setText(text, state ? `${label}: ${state}` : label);
    };
    return { element, update };
  });
  const elements = parts.map((part) => part.element);
  return { elements, update: () => parts.forEach((part) => part.update()) };
}

/** @param {Control} entry @param {ControlUses} uses @returns {Part} */
function control(entry, uses) {
  const { store, player, fixed, write } = uses;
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
    const isMoot = field.kind === "offer" && !player.picture?.options[name];
    setHidden(element, isMoot || !applies(entry, store, fixed));
    if (element.hidden) return;
    show(shownValue(name, uses));
    write(note, player.picture?.notes[name] ?? "");
  };
  return { element, update };
}

/** Python works out what follows from the scene, such as λ while C is held. @param {string} name @param {ControlUses} uses */
function shownValue(name, { store, player, isFresh }) {
  const { picture, frame } = player;
  const { twin } = store.fields[name];
  const own = twin && twin in store.scene ? undefined : store.get(name);
  return (isFresh() ? frame?.shows[name] : undefined) ?? own ?? picture?.defaults[name] ?? NaN;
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

  offer({ label }, set, { player, isFresh }, name) {
    const onchange = () => set(select.value || undefined);
    const select = el("select", { "aria-label": label, onchange });
    let listed = "";
    return {
      parts: [el("span", { "aria-hidden": "true" }, label), select],
      show() {
        const { values, titles, chosen } = /** @type {Picture} */ (player.picture).options[name];
        if (listed && !isFresh()) return;
        if (listed !== JSON.stringify([values, titles]))
          select.replaceChildren(...values.map((value, k) => el("option", { value }, titles[k])));
        listed = JSON.stringify([values, titles]);
        if (select.value !== chosen) select.value = chosen;
      },
    };
  },

  number(field, set, uses, name) {
    const { label, unit, twin } = field;
    const typed = typedSetting(name, uses);
    typed.element.ariaLabel = `${label}, typed`;
    const slider = field.slider && sliderFor(field, field.slider, set);
    const other = twin ? typedSetting(twin, uses) : undefined;
    const otherName = el("span");
    if (twin) uses.write(otherName, `$${uses.store.fields[twin].label}$`);
    return {
      parts: [
        el("span", { "aria-hidden": "true" }, label),
        ...(slider ? [slider.element] : []),
        typed.element,
        ...(other ? [el("label", {}, otherName, other.element)] : []),
      ],
      show(value) {
        typed.show(unit * value);
        slider?.show(value);
        if (!twin || !other) return;
        other.show(uses.store.fields[twin].unit * shownValue(twin, uses));
        const twinIsHeld = twin in uses.store.scene || uses.store.get(name) === null;
        typed.element.classList.toggle("follows", twinIsHeld);
        other.element.classList.toggle("follows", !twinIsHeld);
      },
    };
  },

  numbers(field, set, { notices }) {
    const take = (/** @type {string} */ text) => {
      const words = text
        .replace(/^\s*[([]|[)\]]\s*$/g, "")
        .split(/[\s,;]+/)
        .filter(Boolean);
      const values = words.map((word) => parseNumber(word) / field.unit);
      const place = values.findIndex((value) => !(Math.abs(value) <= 1e90));
      if (place >= 0)
        notices.say(`${field.label}: entry ${place + 1}, “${words[place]}”, is not a number.`);
      else if (field.positive && values.some((value) => value < 1e-15 || value > 1e15))
        notices.say("Each value must be above 0, from 1e-15 to 1e15.");
      else if (values.length && values.length < field.fewest)
        notices.say(`${field.label} takes ${field.fewest} numbers.`);
      else if (values.length > field.most)
        notices.say(`${field.label} takes up to ${field.most} numbers.`);
      else set(values.length ? values : undefined);
    };
    const { parts, show } = textBox(field, take);
    return {
      parts,
      show: (values) =>
        show(
          (values || []).map((/** @type {number} */ x) => asTyped(field.unit * x, 12)).join(", "),
        ),
    };
  },

  word: (field, set, { notices }) =>
    textBox(field, (text) => {
      if (text.length <= field.most) set(text.trim() ? text : undefined);
      else notices.say(`That is over the limit of ${field.most.toLocaleString("en")} characters.`);
    }),
};

/** A number's box, in the notation's unit. One with no default may be emptied. @param {string} name @param {ControlUses} uses */
function typedSetting(name, { store, notices }) {
  const { label, low, high, whole, unit, example } = store.fields[name];
  const box = numberBox("", (typed) => {
    const value = typed / unit;
    if (example && !box.element.value.trim()) return store.change({ [name]: undefined });
    if (value >= low && value <= high && (!whole || Number.isInteger(value)))
      return store.change({ [name]: value });
    const kind = whole ? "a whole number" : "a number";
    notices.say(`${label} must be ${kind} from ${format(unit * low)} to ${format(unit * high)}.`);
  });
  box.element.removeAttribute("aria-label");
  box.element.placeholder = example;
  return box;
}

/** What is typed stays until it is changed elsewhere. @param {Field} field @param {(text: string) => void} take @returns {Widget} */
function textBox({ label, example, lines }, take) {
  const look = {
    "aria-label": label.replace(/ =$/, ""),
    placeholder: example,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  };
  const onchange = () => take(box.value);
  // Enter makes a new line in a table, so a paste is taken at once.
  const oninput = (/** @type {InputEvent} */ { inputType }) =>
    ["insertFromPaste", "insertLineBreak"].includes(inputType) && onchange();
  const box =
    lines > 1
      ? el("textarea", { ...look, rows: lines, onchange, oninput })
      : el("input", { ...look, type: "text", onchange });
  /** @type {string | undefined} */
  let shown;
  return {
    parts: [el("span", { "aria-hidden": "true" }, label), box],
    show(text) {
      if (text !== shown && text !== box.value) box.value = text;
      shown = text;
    },
  };
}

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
    if (Object.is(value, shown)) return;
    shown = value;
    if (!typing) spell();
  };
  return { element, show };
}

/** @param {Field} field @param {Pair} range @param {Setter} set */
function sliderFor({ label, log, whole, unit }, range, set) {
  const [low, high] = log ? range.map(Math.log10) : range;
  const stops = whole && !log ? high - low : SLIDER_STOPS;
  let gesture = {};
  let shown = NaN;
  const oninput = () => {
    const place = low + (element.valueAsNumber / stops) * (high - low);
    const value = log ? 10 ** place : place;
    const places = Math.max(0, Math.ceil(-Math.log10((high - low) / stops)));
    shown = whole ? Math.round(value) : Number(log ? value.toPrecision(3) : value.toFixed(places));
    element.ariaValueText = format(unit * shown);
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
    element.ariaValueText = format(unit * value);
  };
  return { element, show };
}
