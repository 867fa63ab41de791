// One Python in a web worker, which works on one request at a time.

// Shorter work is cheaper to finish than a new Python is to start.
const GRACE_MS = 1000;
// WebAssembly never gives memory back, so a Python that has grown this large is ended.
const MOST_BYTES = 400e6;
const CRASHED =
  "Python stopped, most likely for want of memory. Your points are safe; undo the last change.";

/** @typedef {{kind: string, payload: Uint8Array, memory: number}} Reply */

export class Python {
  isEnded = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #archive;
  /** Gives up on the reply that is awaited. @type {(error: unknown) => void} */ #fail = () => {};
  /** @type {Sending["onHeadway"]} */ #onHeadway;

  /** @param {(name: string) => Promise<Blob>} archive gives one that a job turns out to need */
  constructor(archive) {
    this.#archive = archive;
    this.#worker.onerror = (event) => {
      event.preventDefault();
      console.warn(event.message);
      this.#end(new Error(CRASHED));
    };
  }

  /** @param {Blob[]} archives */
  start(archives) {
    return this.#ask({ start: archives });
  }

  /**
   * With no shared memory, a job can only be stopped between its replies, or with its worker.
   * @param {string} job @param {string} body @param {(part: any) => void} receive @param {Sending} [how]
   */
  async run(job, body, receive, { signal, onHeadway } = {}) {
    this.#onHeadway = onHeadway;
    let timer = 0;
    const endSoon = () => (timer = window.setTimeout(() => this.#end(signal?.reason), GRACE_MS));
    signal?.addEventListener("abort", endSoon);
    try {
      let reply = await this.#ask({ job, body });
      for (;;) {
        const { kind, payload, memory } = reply;
        const text = new TextDecoder().decode(payload);
        const isOver = signal?.aborted || (kind !== "more" && kind !== "needs");
        if (isOver && memory > MOST_BYTES) this.#end();
        signal?.throwIfAborted();
        if (kind === "refused" || kind === "failed") throw new Error(text);
        if (text && kind !== "needs") receive(JSON.parse(text));
        if (isOver) return;
        reply = await this.#ask(
          kind === "needs" ? { add: await this.#archive(text), job, body } : {},
        );
      }
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", endSoon);
    }
  }

  /** @param {object} message @returns {Promise<Reply>} */
  #ask(message) {
    return new Promise((resolve, reject) => {
      if (this.isEnded) reject(new Error(CRASHED));
      this.#fail = reject;
      this.#worker.onmessage = ({ data }) =>
        data?.headway ? this.#onHeadway?.(JSON.parse(data.headway)) : resolve(data);
      this.#worker.postMessage(message);
    });
  }

  /** @param {unknown} [reason] */
  #end(reason) {
    this.isEnded = true;
    this.#worker.terminate();
    this.#fail(reason);
  }
}
