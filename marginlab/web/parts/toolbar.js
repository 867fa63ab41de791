// The row above the plane: class, tools, history, data and sharing.

import { dress, labelOf } from "../classes.js";
import { button, el, setAttribute, setHidden, setText } from "../dom.js";
import { Records } from "../state/records.js";
import { icon } from "./icons.js";

const TOOLS = /** @type {const} */ ({
  add: "Add and drag points",
  spray: "Spray points",
  flip: "Flip a label",
  erase: "Erase points",
  pan: "Move the view",
  pick: "Pick a point",
  probe: "Probe f(z)",
});

/** A typed offset, for the notation that gives it the other sign. @param {string} text */
function negative(text) {
  const [, sign, rest] = /^\s*([-−+]?)(.*)$/s.exec(text) ?? [];
  if (/[^eE][-−+]/.test(rest)) return `-(${text})`;
  return sign && sign !== "+" ? rest : `-${rest}`;
}

/**
 * @param {Uses<"config" | "store" | "player" | "editor" | "repaint">} uses
 * @param {{share: HTMLElement, onImport: () => void, onHelp: () => void}} menus
 * @returns {Part}
 */
export function toolbar({ config, store, player, editor, repaint }, { share, onImport, onHelp }) {
  /** @type {(label: string, part: string, ...children: Node[]) => HTMLElement} */
  const group = (label, part, ...children) =>
    el(
      "div",
      { class: "group", role: "group", "aria-label": label, "data-part": part },
      ...children,
    );
  /** @param {Partial<import("../input/editor.js").Editor>} choice */
  const choose = (choice) => {
    Object.assign(editor, choice);
    repaint();
  };

  const classes = config.shapes.slice(0, config.all_classes ? undefined : 2).map((_, index) => {
    const element = button("", () =>
      choose({ label: labelOf(index), tool: editor.tool === "spray" ? "spray" : "add" }),
    );
    element.className = config.all_classes ? "class icon" : "class";
    dress(element, index, config.shapes);
    return element;
  });
  const names = /** @type {(keyof typeof TOOLS)[]} */ (Object.keys(TOOLS));
  const tools = Object.fromEntries(
    names.map((tool) => [tool, button(TOOLS[tool], () => choose({ tool }), icon(tool))]),
  );
  // A finger can't point at an icon for its name. A phone has the menu, and all else the caption.
  const caption = el("span", { class: "tool-name", "data-part": "tools", "aria-hidden": "true" });
  const toolMenu = el(
    "select",
    {
      class: "tool-menu",
      "aria-label": "Tool",
      "data-part": "tools",
      onchange: () => choose({ tool: toolMenu.value }),
    },
    ...names.map((tool) => el("option", { value: tool }, TOOLS[tool].split(" ")[0])),
  );
  const undo = button("Undo", () => store.undo(), icon("undo"));
  const redo = button("Redo", () => store.redo(), icon("redo"));
  const clear = button("Clear", () => editor.clear(), icon("clear"));
  const options = Object.entries(store.fields.dataset.options);
  const dataset = el(
    "select",
    { "aria-label": "Data set", onchange: () => store.change({ dataset: dataset.value }) },
    el("option", { value: "", hidden: true }, "Your points"),
    ...options.map(([value, title]) => el("option", { value }, title)),
  );
  const notations = Object.entries(store.fields.notation.options);
  const chooseNotation = () => {
    new Records().set("notation", notation.value);
    const fields = config.notations[notation.value]?.fields ?? {};
    const turned = Object.keys(store.scene).filter(
      (name) => store.fields[name].negated !== Boolean(fields[name]?.negated),
    );
    const offsets = turned.map((name) => [name, negative(store.scene[name])]);
    store.change({ notation: notation.value, ...Object.fromEntries(offsets) });
  };
  const notation = el(
    "select",
    {
      class: "notation",
      "aria-label": "Notation",
      title: "Your course's notation",
      onchange: chooseNotation,
    },
    ...notations.map(([value, title]) => el("option", { value }, title)),
  );
  notation.value = store.scene.notation ?? notations[0][0];
  const importer = button("Import", onImport);
  const element = el(
    "div",
    { class: "toolbar" },
    group("Class of new points", "tools", ...classes),
    group("Tools", "tools", ...Object.values(tools)),
    toolMenu,
    caption,
    group("History", "tools", undo, redo, clear),
    el("div", { class: "spacer" }),
    el("div", { class: "cluster", "data-part": "data" }, dataset, importer),
    el("div", { class: "cluster", "data-part": "notation" }, notation),
    el("div", { class: "cluster", "data-part": "share" }, share),
    button("Presenter mode", () => store.change({ present: true }), icon("present")),
    button("Keys and symbols", onHelp, icon("help")),
  );

  let urged = false;
  function update() {
    const { picture } = player;
    if (picture) {
      setHidden(tools.pick, !picture.pick);
      setAttribute(tools.pick, "title", picture.pick?.label ?? "");
      setHidden(tools.probe, !picture.probe);
      // Not while points are being placed, of which the first also makes the page ask for a pick.
      if (picture.pick?.urgent && !urged && !store.editing) editor.tool = "pick";
      urged = Boolean(picture.pick?.urgent);
      if (tools[editor.tool].hidden) editor.tool = "add";
    }
    classes.forEach((each, i) => {
      // Six names would not fit, and the plane lists them.
      if (config.all_classes)
        for (const name of ["aria-label", "title"])
          setAttribute(each, name, `Class ${picture?.classes[i] ?? i + 1}`);
      else setText(each, player.classes[i]);
      setAttribute(each, "aria-pressed", editor.label === labelOf(i));
    });
    for (const tool of names) setAttribute(tools[tool], "aria-pressed", editor.tool === tool);
    for (const option of toolMenu.options)
      option.hidden = option.disabled = Boolean(tools[option.value].hidden);
    if (toolMenu.value !== editor.tool) toolMenu.value = editor.tool;
    setText(caption, TOOLS[/** @type {keyof typeof TOOLS} */ (editor.tool)]);
    setAttribute(undo, "aria-disabled", !store.canUndo);
    setAttribute(redo, "aria-disabled", !store.canRedo);
    const chosen = store.scene.points ? "" : store.get("dataset");
    if (dataset.value !== chosen) dataset.value = chosen;
  }
  tools.pick.hidden = tools.probe.hidden = true;
  return { element, update };
}
