// Where the import dialog's points come from: a file, picked or dropped, or pasted text.

import { el, setHidden, setText } from "../dom.js";

const TYPING_PAUSE_MS = 300;

export class FilePicker {
  /** @type {File | undefined} */
  file;
  /** @type {Promise<string> | undefined} */
  #base64;
  #name = el("b");
  #remove;
  #onchange;

  /** @param {string} label @param {HTMLElement} hint @param {() => void} onchange */
  constructor(label, hint, onchange) {
    this.#onchange = onchange;
    const picked = () => {
      if (input.files?.length) this.take(input.files[0]);
      input.value = ""; // so that the same file, once mended, can be picked again
    };
    const input = el("input", { type: "file", hidden: true, onchange: picked });
    const pick = el("button", { type: "button", onclick: () => input.click() }, label);
    const onclick = () => {
      pick.focus();
      this.take(undefined);
    };
    this.#remove = el("button", { type: "button", hidden: true, onclick }, "Remove");
    this.element = el("div", { class: "picker" }, input, pick, this.#name, hint, this.#remove);
  }

  /** @param {File | undefined} file */
  take(file) {
    this.file = file;
    this.#base64 = undefined;
    setText(this.#name, file?.name ?? "");
    setHidden(this.#remove, !file);
    this.#onchange();
  }

  /** The file as marginlab/service/uploads.py takes it. @param {number} mostBytes */
  async upload(mostBytes) {
    if (!this.file) return undefined;
    const { name, size } = this.file;
    if (size > mostBytes) return { size };
    this.#base64 ??= base64Of(this.file);
    return { name, data: await this.#base64 };
  }
}

/** @param {File} file @returns {Promise<string>} */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`“${file.name}” can't be opened. Is it a folder?`));
    reader.readAsDataURL(file);
  });
}

export class PasteBox {
  #timer = 0;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.element = el("textarea", {
      "aria-label": "One point a row, with its label",
      placeholder: "One point a row, with its label:\nx, y, label\n3, 3, yes\n1, 1, no",
      rows: 4,
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      oninput: () => {
        clearTimeout(this.#timer);
        this.#timer = window.setTimeout(onchange, TYPING_PAUSE_MS);
      },
    });
  }

  /** @param {number} mostBytes */
  upload(mostBytes) {
    clearTimeout(this.#timer); // what has been typed goes with this request
    const text = this.element.value;
    const { size } = new Blob([text]);
    if (size > mostBytes) return { size };
    return text.trim() ? { text } : undefined;
  }
}

/** @param {HTMLElement} zone @param {(file: File, target: Node) => void} take */
export function takeDrops(zone, take) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Neither the browser nor the stage behind the dialog should open the file.
      event.preventDefault();
      event.stopPropagation();
      zone.classList.toggle("dropping", type === "dragover");
      const [file] = event.dataTransfer.files;
      if (type === "drop" && file) take(file, /** @type {Node} */ (event.target));
    });
}
