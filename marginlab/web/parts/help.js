// The dialog that lists the keys and symbols.

import { el } from "../dom.js";
import { SHORTCUTS } from "../input/keys.js";
import { openDialog } from "./dialog.js";

/** @param {HTMLElement} root @param {Record<string, string>} glossary */
export function openHelp(root, glossary) {
  /** @type {(title: string, entries: [string, string][]) => HTMLElement} */
  const list = (title, entries) => {
    const rows = entries.flatMap(([term, meaning]) => [el("dt", {}, term), el("dd", {}, meaning)]);
    return el("div", {}, el("h3", {}, title), el("dl", {}, ...rows));
  };
  const lists = [list("Symbols", Object.entries(glossary)), list("Keys", SHORTCUTS)];
  openDialog(root, "Keys and symbols", el("div", { class: "lists" }, ...lists));
}
