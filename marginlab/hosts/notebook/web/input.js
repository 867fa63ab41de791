// Keys and clicks in the lab are the lab's, and don't reach the notebook's shortcuts and menus.

const KEPT = ["keydown", "keyup", "keypress", "copy", "cut", "paste", "contextmenu", "dblclick"];

/** @param {HTMLElement} root the lab's element @param {AbortSignal} signal */
export function keepInput(root, signal) {
  for (const type of KEPT)
    root.addEventListener(type, (event) => savesNotebook(event) || event.stopPropagation());
  // The lab's buttons take no focus from a mouse, so the next key would go to a cell's code.
  root.tabIndex = -1;
  const takeFocus = () => root.matches(":focus-within") || root.focus({ preventScroll: true });
  root.addEventListener("mousedown", takeFocus);
  // A click beside a cell's code takes no focus either, and the next key is for the notebook.
  const giveUpFocus = (/** @type {Event} */ event) => {
    const focused = /** @type {ShadowRoot} */ (root.getRootNode()).activeElement;
    if (focused instanceof HTMLElement && !event.composedPath().includes(root)) focused.blur();
  };
  addEventListener("mousedown", giveUpFocus, { capture: true, signal });
}

/** @param {Event} event */
function savesNotebook(event) {
  return event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey) && event.key === "s";
}
