// The links between pages. Following one loads no new document, so the Pythons stay.

import { setAttribute } from "../../../web/dom.js";
import { splitQuery } from "../../web/address.js";

export class Navigation {
  #links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("nav a"))];
  #onPage;

  /** @param {(page: string) => void} onPage */
  constructor(onPage) {
    this.#onPage = onPage;
    // A host that shows no folder's page by itself needs the file's name in every link.
    const file = location.pathname.endsWith("/index.html") ? "index.html" : "";
    for (const link of document.querySelectorAll("a")) link.setAttribute("href", link.href);
    for (const link of this.#links) {
      link.href += file;
      link.onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        if (event.detail) link.blur(); // so that the space bar is the player's
        this.goTo(link.dataset.page ?? "");
      };
    }
    // Under a <base>, Plotly would tie its clip paths to an address that then changes.
    document.querySelector("base")?.remove();
    document.documentElement.classList.toggle("is-embedded", splitQuery().embedding.length > 0);
    addEventListener("popstate", () => this.#show(history.state.page));
  }

  /** Shows the page that the document was written for. */
  begin() {
    const { page = "" } = document.documentElement.dataset;
    history.replaceState({ page }, "");
    this.#show(page);
  }

  /** @param {string} page */
  goTo(page) {
    if (page === history.state.page) return;
    const link = this.#links.find((each) => each.dataset.page === page);
    const { embedding } = splitQuery();
    const query = embedding.length ? `?${new URLSearchParams(embedding)}` : "";
    history.pushState({ page }, "", link?.href + query);
    scrollTo(0, 0);
    this.#show(page);
  }

  /** @param {string} page */
  #show(page) {
    for (const link of this.#links) {
      const isCurrent = link.dataset.page === page;
      setAttribute(link, "aria-current", isCurrent && "page");
      if (!isCurrent) continue;
      document.title = `${link.textContent} · Marginlab`;
      link.parentElement?.scrollTo(link.offsetLeft - innerWidth / 2, 0);
    }
    this.#onPage(page);
  }
}
