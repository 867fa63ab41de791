// Dialogs, and the one that lists the keys and symbols.

import { button, el } from "../dom.js";
import { SHORTCUTS } from "../input/keys.js";
import { icon } from "./icons.js";

/** @param {HTMLElement} root @param {string} title @param {...(Node | string)} content */
export function openDialog(root, title, ...content) {
  const close = button("Close", () => dialog.close(), icon("close"));
  const onclick = (/** @type {Event} */ event) => event.target === dialog && dialog.close();
  const body = el("div", { tabindex: 0 }, el("header", {}, el("h2", {}, title), close), ...content);
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove(), onclick },
    body,
  );
  root.appendChild(dialog).showModal();
}

/** @param {import("../stage.js").Stage} stage */
export function openHelp({ root, config }) {
  /** @type {(title: string, entries: [string, string][]) => HTMLElement} */
  const list = (title, entries) => {
    const rows = entries.flatMap(([term, meaning]) => [el("dt", {}, term), el("dd", {}, meaning)]);
    return el("div", {}, el("h3", {}, title), el("dl", {}, ...rows));
  };
  const lists = [list("Symbols", Object.entries(config.glossary)), list("Keys", SHORTCUTS)];
  openDialog(root, "Keys and symbols", el("div", { class: "lists" }, ...lists));
}
