// The transport to a few Pythons. Work that nobody waits for never takes the last free one, so a
// click finds one free.

// One for clicks, one for a study, and one for a run or an export beside it.
const MOST = 3;
// A new Python costs seconds and memory, so a request first waits this long for one to come free.
const PATIENCE_MS = 250;

/**
 * @typedef {Pick<import("./python.js").Python, "run" | "isEnded">} Python
 * @typedef {{rank: number, signal?: AbortSignal, take: (python: Python) => void}} Waiting
 */

export class Pool {
  /** Oldest first, as that one has warmed to the clicks. @type {Python[]} */ #pythons = [];
  /** @type {Set<Python>} */ #busy = new Set();
  /** @type {Waiting[]} */ #queue = [];
  #isStarting = false;
  #timer = 0;
  #start;

  /** @param {() => Promise<Python>} start */
  constructor(start) {
    this.#start = start;
  }

  get isReady() {
    return this.#pythons.length > 0;
  }

  /** Starts the first Python, unless there is one. */
  prepare() {
    if (!this.isReady) this.#grow();
  }

  /** @type {Transport} */
  transport = async (job, request, receive, how = {}) => {
    const { signal, spare } = how;
    const body = JSON.stringify(request);
    const python = await this.#free(job === "study" ? 2 : spare ? 1 : 0, signal);
    try {
      await python.run(job, body, receive, how);
    } finally {
      this.#busy.delete(python);
      this.#pythons = this.#pythons.filter((each) => !each.isEnded);
      this.#dispatch();
    }
  };

  /** @param {number} rank 0 if the user waits for it @param {AbortSignal} [signal] @returns {Promise<Python>} */
  #free(rank, signal) {
    return new Promise((take, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      signal?.throwIfAborted();
      this.#queue.push({ rank, signal, take });
      // Of two that are asked for together, the short one goes first.
      queueMicrotask(() => this.#dispatch());
    });
  }

  #dispatch() {
    const waiting = this.#waiting().sort((one, other) => one.rank - other.rank);
    this.#queue = waiting.filter(({ rank, take }) => {
      const free = this.#pythons.filter((python) => !this.#busy.has(python));
      const python = free[rank ? 1 : 0];
      if (!python) return true;
      this.#busy.add(python);
      take(python);
      return false;
    });
    clearTimeout(this.#timer);
    this.prepare();
    if (this.#queue.length)
      this.#timer = setTimeout(() => this.#waiting().length && this.#grow(), PATIENCE_MS);
  }

  #waiting() {
    return this.#queue.filter(({ signal }) => !signal?.aborted);
  }

  async #grow() {
    if (this.#isStarting || this.#pythons.length >= MOST) return;
    this.#isStarting = true;
    const python = await this.#start();
    this.#pythons.push(python);
    this.#isStarting = false;
    this.#dispatch();
  }
}
