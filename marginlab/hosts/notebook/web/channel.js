// A view's messages to and from the kernel. ../requests.py is the other end.

import { watchPauses } from "./pauses.js";

// Jupyter's server drops the connection at a message of 10 MB.
const PIECE_LENGTH = 1_000_000;
const SILENCE_MS = 4000;

/** @typedef {{id?: string, kind: string, text: string}} Message */

export class Channel {
  /** Every view of a widget hears every reply, so each has a name of its own. */
  name = Math.random().toString(36).slice(2);
  /** @type {(change: SceneChange) => void} */ onChange = () => {};
  /** @type {Map<string, (reply: Message) => void>} */ #open = new Map();
  /** Open requests that the kernel owes no reply to. @type {Set<string>} */ #paused = new Set();
  #closing = new AbortController();
  #pause = watchPauses(this.#closing.signal);
  #count = 0;
  #silence = 0;
  #model;
  #onSilence;

  /** @param {WidgetModel} model @param {(silent: boolean) => void} onSilence */
  constructor(model, onSilence) {
    this.#model = model;
    this.#onSilence = onSilence;
    model.on("msg:custom", this.#hear);
  }

  get closing() {
    return this.#closing.signal;
  }

  get closed() {
    return this.#closing.signal.aborted;
  }

  /** @type {Transport} */
  transport = (job, request, receive, how = {}) =>
    new Promise((resolve, reject) => {
      const id = `${this.name}-${this.#count++}`;
      const signals = [this.#closing.signal, ...(how.signal ? [how.signal] : [])];
      for (const signal of signals) signal.throwIfAborted();
      const end = () => {
        this.#open.delete(id);
        for (const signal of signals) signal.removeEventListener("abort", cancel);
      };
      const cancel = () => {
        end();
        reject(new DOMException("The request was cancelled.", "AbortError"));
        this.#send({ id, action: "cancel" });
      };
      for (const signal of signals) signal.addEventListener("abort", cancel);
      this.#open.set(id, ({ kind, text }) => {
        if (kind !== "more" && kind !== "headway") end();
        if (kind === "refused" || kind === "failed") return reject(new Error(text));
        if (text) (kind === "headway" ? how.onHeadway : receive)?.(JSON.parse(text));
        if (kind === "last") resolve();
        else this.#askForNext(id, job === "study" || how.spare);
      });
      this.#silence ||= this.#awaitReply();
      const pieces = inPieces(JSON.stringify(request));
      for (const text of pieces.slice(0, -1)) this.#send({ id, action: "piece", text });
      this.#send({ id, action: "ask", job, text: pieces.at(-1) });
    });

  /** A job whose answer has one part. @param {string} job @returns {Promise<any>} */
  ask(job, request = {}) {
    return new Promise((resolve, reject) => this.transport(job, request, resolve).catch(reject));
  }

  close() {
    this.#model.off("msg:custom", this.#hear);
    clearTimeout(this.#silence);
    this.#closing.abort();
  }

  /** @param {string} id @param {boolean} [givesWay] to the clicks */
  async #askForNext(id, givesWay) {
    this.#paused.add(id);
    if (givesWay) await this.#pause();
    this.#paused.delete(id);
    if (!this.#open.has(id)) return;
    this.#silence ||= this.#awaitReply();
    this.#send({ id, action: "next" });
  }

  /** JupyterLab throws once the kernel has ended, where others just never answer. @param {object} message */
  #send(message) {
    try {
      this.#model.send(message);
    } catch {
      this.#onSilence(true);
    }
  }

  /** @param {Message} message */
  #hear = (message) => {
    if (message.kind === "change") return this.onChange(JSON.parse(message.text));
    this.#open.get(message.id ?? "")?.(message);
    clearTimeout(this.#silence);
    this.#onSilence(false);
    this.#silence = this.#open.size && this.#awaitReply();
  };

  #awaitReply() {
    return window.setTimeout(() => {
      if ([...this.#open.keys()].some((id) => !this.#paused.has(id))) this.#onSilence(true);
      else this.#silence = 0;
    }, SILENCE_MS);
  }
}

/** @param {string} text */
function inPieces(text) {
  const pieces = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + PIECE_LENGTH;
    // A letter beyond 16 bits takes two places, which must stay together.
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    pieces.push(text.slice(start, end));
  }
  return pieces;
}
