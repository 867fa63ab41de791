// A dialog over the lab.

import { button, el } from "../dom.js";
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
  return dialog;
}
