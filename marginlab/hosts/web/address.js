// Keeps a page's query in the address, so that it survives a reload and a restart of the server.

// Browsers ignore a page that rewrites its address too often.
const WRITE_MS = 350;

/** The address's query: the names that say how to embed the page, which are Streamlit's, and the rest. */
export function splitQuery() {
  const entries = [...new URLSearchParams(location.search)];
  const embedding = entries.filter(([name]) => /^embed/.test(name));
  return { embedding, own: entries.filter((entry) => !embedding.includes(entry)) };
}

export class Address {
  #path = location.pathname;
  /** These stay in the address. */ #embedding = splitQuery().embedding;
  /** @type {(() => Promise<string>) | undefined} */ #pending;
  #timer = 0;
  #page;
  #rewrite;

  /** @param {HTMLElement} page leaves the document with its page @param {(href: string) => void} rewrite */
  constructor(page, rewrite) {
    this.#page = page;
    this.#rewrite = rewrite;
  }

  get embedded() {
    return this.#embedding.length > 0;
  }

  /** @param {string} query */
  linkTo(query) {
    return `${location.origin}${this.#path}?${query}`;
  }

  /** For a query that changes often. @param {() => Promise<string>} query is asked for when it is due */
  async writeSoon(query) {
    this.#pending = this.#timer ? query : undefined;
    if (this.#timer) return;
    this.#timer = window.setTimeout(() => {
      this.#timer = 0;
      if (this.#pending) this.writeSoon(this.#pending);
    }, WRITE_MS);
    this.write(await query());
  }

  /** @param {string} query */
  write(query) {
    const embedding = this.embedded ? `&${new URLSearchParams(this.#embedding)}` : "";
    const href = this.linkTo(query) + embedding;
    if (this.#page.isConnected && location.pathname === this.#path) this.#rewrite(href);
  }
}
