// The import dialog. marginlab/service/importing.py decides what it asks and says.

import { el, setAttribute, setHidden, setText } from "../dom.js";
import { openDialog } from "./dialog.js";
import { Fields } from "./import-fields.js";
import { Preview } from "./import-preview.js";
import { FilePicker, PasteBox, takeDrops } from "./import-sources.js";

/**
 * @typedef {object} Form
 * @property {Record<string, unknown>} choices
 * @property {import("./import-fields.js").Field[]} fields
 * @property {number} most_bytes
 * @property {string} formats
 * @property {string[][]} preview
 * @property {string[]} roles
 * @property {string[]} left_out
 * @property {string[]} notes
 * @property {string} tally
 * @property {string} error
 * @property {Record<string, any>} [scene]
 * @property {string} notice
 */

/**
 * @param {HTMLElement} root
 * @param {object} lab
 * @param {(job: string, request: object, signal?: AbortSignal) => Promise<any>} lab.ask
 * @param {(points: { scene: Record<string, any>, notice: string }) => void} lab.accept
 */
export function openImport(root, { ask, accept }) {
  /** @type {Form["choices"]} */
  let choices = {};
  let mostBytes = 0;
  let fileName = "";
  let latest = new AbortController();

  const formats = el("small");
  const train = new FilePicker("Choose a file", formats, () => {
    // A mended file comes back under its name, and keeps its choices.
    if (train.file?.name !== fileName) choices = {};
    fileName = train.file?.name ?? "";
    useSource(train);
  });
  const pasted = new PasteBox(refresh);
  /** @type {FilePicker | PasteBox} */
  let source = train;
  const uploadTab = press("Upload a file", () => useSource(train));
  const pasteTab = press("Paste", () => useSource(pasted));
  const testHint = el("small", {}, "Optional, with the same columns");
  const test = new FilePicker("Test file", testHint, refresh);
  const validationHint = el("small", {}, "Optional, to choose C and γ by");
  const validation = new FilePicker("Validation file", validationHint, refresh);
  const fields = new Fields((name, value) => {
    choices = { ...choices, [name]: value };
    refresh();
  });
  const preview = new Preview();
  const notes = el("div", { class: "notes" });
  const details = el(
    "div",
    { class: "details", hidden: true },
    el("div", {}, fields.element, test.element, validation.element),
    el("div", {}, notes, preview.element),
  );
  const problem = el("p", { role: "alert" });
  const tally = el("p", { role: "status" });
  const retry = press("Try again", refresh);
  const use = press("Use these points", () => !tally.textContent || refresh(true));
  use.className = "primary";
  setAttribute(use, "aria-disabled", true); // unlike `disabled`, this leaves it the focus
  retry.hidden = true;

  const tabs = el("div", { class: "group" }, uploadTab, pasteTab);
  const body = el("div", { class: "body" }, tabs, train.element, pasted.element, details);
  const footer = el("footer", {}, problem, tally, retry, use);
  // A form of its own keeps these radio buttons apart from any others on the page.
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  const dialog = openDialog(root, "Import your points", el("form", { onsubmit }, body, footer));
  dialog.classList.add("import");
  dialog.addEventListener("close", () => latest.abort());
  // A click outside, as at the end of a drag over the pasted text, must not discard the work.
  dialog.addEventListener(
    "click",
    (event) => event.target === dialog && event.stopPropagation(),
    true,
  );
  takeDrops(dialog, (file, target) =>
    ([test, validation].find((each) => each.element.contains(target)) ?? train).take(file),
  );
  useSource(train);

  /** @param {FilePicker | PasteBox} chosen */
  function useSource(chosen) {
    source = chosen;
    setAttribute(uploadTab, "aria-pressed", source === train);
    setAttribute(pasteTab, "aria-pressed", source === pasted);
    setHidden(train.element, source !== train);
    setHidden(pasted.element, source !== pasted);
    if (source === pasted) pasted.element.focus();
    refresh();
  }

  async function refresh(accepting = false) {
    latest.abort();
    latest = new AbortController();
    const { signal } = latest;
    setAttribute(details, "aria-busy", true);
    try {
      // The empty form tells how large a file may be sent.
      mostBytes ||= (await ask("import", {}, signal)).most_bytes;
      const files = {
        train: await source.upload(mostBytes),
        test: await test.upload(mostBytes),
        validation: await validation.upload(mostBytes),
      };
      signal.throwIfAborted();
      /** @type {Form} */
      const form = await ask("import", { ...files, choices, accept: accepting }, signal);
      signal.throwIfAborted();
      if (form.scene) {
        dialog.close();
        accept({ scene: form.scene, notice: form.notice });
      } else show(form);
    } catch (error) {
      if (signal.aborted) return;
      conclude("", /** @type {Error} */ (error).message);
      setHidden(retry, false);
    }
  }

  /** @param {Form} form */
  function show(form) {
    choices = form.choices;
    setText(formats, `or drop one here: ${form.formats}`);
    setHidden(details, !form.fields.length);
    fields.show(form.fields);
    preview.show(form.preview, form.roles);
    const leftOut = form.left_out.map((text) => el("p", { class: "left-out" }, text));
    notes.replaceChildren(...leftOut, el("p", {}, form.notes.join(" ")));
    conclude(form.tally, form.error);
    if (retry.matches(":focus")) use.focus();
    setHidden(retry, true);
  }

  /** @param {string} points what would be taken @param {string} fault */
  function conclude(points, fault) {
    setText(tally, points);
    setText(problem, fault);
    setAttribute(use, "aria-disabled", !points);
    setAttribute(details, "aria-busy", false);
  }
}

/** @param {string} label @param {() => unknown} action */
function press(label, action) {
  return el("button", { type: "button", onclick: () => action() }, label);
}
