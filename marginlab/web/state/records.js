// A student's answers and work, which the browser keeps across reloads and restarts.

const PREFIX = "marginlab:";

/** One item a name, so that two lessons in one course page don't overwrite each other. */
export class Records {
  /** Serves for this visit where storage is blocked or full. @type {Map<string, unknown>} */
  #unsaved = new Map();

  /** @param {string} name @returns {any} */
  get(name) {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    return (
      unlessBlocked(() => JSON.parse(localStorage.getItem(PREFIX + name) ?? "null")) ?? undefined
    );
  }

  /** @param {string} name @param {unknown} value undefined forgets it */
  set(name, value) {
    this.#unsaved.set(name, value);
    unlessBlocked(() => {
      if (value === undefined) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, JSON.stringify(value));
      this.#unsaved.delete(name);
    });
  }
}

/** Even a look at blocked storage throws. @template T @param {() => T} use */
export function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
