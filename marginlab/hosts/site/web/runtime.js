// Starts Pythons, from archives that are downloaded once for all of them.

import { download } from "./archives.js";
import { Python } from "./python.js";

const AT_START = ["pyodide", "start"];
const NOT_DOWNLOADED = "Python could not be downloaded. Your points are kept.";
const NOT_STARTED = "Python could not start in this browser. Your points are kept.";
const PART_NOT_DOWNLOADED =
  "A part of the lab could not be downloaded. Check the connection, and try again.";

export class Runtime {
  /** @type {Map<string, Promise<Blob>>} */ #archives = new Map();
  /** @type {Record<string, number>} */ #received = {};
  #sizes;
  #status;
  #hasStarted = false;

  /** @param {Record<string, number>} sizes of the archives @param {import("./status.js").Status} status */
  constructor(sizes, status) {
    this.#sizes = sizes;
    this.#status = status;
  }

  /** After a failure this waits for the user to try again, so that no request is dropped. */
  async start() {
    for (;;) {
      let problem = NOT_DOWNLOADED;
      try {
        this.#report();
        const archives = await Promise.all(AT_START.map((name) => this.#archive(name)));
        problem = navigator.onLine ? NOT_STARTED : NOT_DOWNLOADED;
        const python = new Python((name) => this.#later(name));
        await python.start(archives);
        this.#hasStarted = true;
        this.#status.hide();
        return python;
      } catch (error) {
        console.warn(error);
        await this.#status.untilRetry(problem);
      }
    }
  }

  /** @param {string} name */
  #later(name) {
    return this.#archive(name).catch(() => Promise.reject(new Error(PART_NOT_DOWNLOADED)));
  }

  /** @param {string} name */
  #archive(name) {
    let archive = this.#archives.get(name);
    if (!archive) {
      archive = download(name, (bytes) => {
        this.#received[name] = bytes;
        this.#report();
      });
      this.#archives.set(name, archive);
      archive.catch(() => this.#archives.delete(name));
    }
    return archive;
  }

  #report() {
    if (this.#hasStarted) return;
    const [received, size] = [this.#received, this.#sizes].map((bytes) =>
      AT_START.reduce((sum, name) => sum + (bytes[name] ?? 0), 0),
    );
    this.#status.progress(received < size ? "Loading Python" : "Starting Python", received / size);
  }
}
