// Keeps one whole version of the site for visits with no connection. The build puts `SITE` above.

const scope = /** @type {any} */ (self);
const ROOT = new URL("./", location.href).href;
// Other sites may share this origin, and so its caches.
const PREFIX = `marginlab ${ROOT} `;
const CACHE = PREFIX + SITE.assets;
const PATIENCE_MS = 3000;

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(keepAll());
scope.onactivate = (/** @type {any} */ event) =>
  event.waitUntil(scope.clients.claim().then(() => dropOlder(1)));
scope.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  const path = request.url.startsWith(ROOT) && request.url.slice(ROOT.length).split(/[?#]/)[0];
  if (path === false || request.method !== "GET") return;
  const page = SITE.pages.find((each) =>
    [each, `${each}index.html`, each.slice(0, -1)].includes(path),
  );
  if (page !== undefined && request.mode === "navigate") {
    event.respondWith(newestPage(request, page));
    event.waitUntil(dropOlder(0));
  } else if (path.startsWith("lab-")) {
    event.respondWith(caches.match(request.url).then((kept) => kept ?? fetch(request)));
  }
};

/** If any file fails, none is kept, and the version before stays. */
async function keepAll() {
  const pages = await Promise.all(
    SITE.pages.map(async (page) => {
      const html = await (await fetch(`${ROOT}${page}index.html`, { cache: "no-cache" })).text();
      if (!html.includes(SITE.assets)) throw new Error("The site is still being published.");
      return html;
    }),
  );
  const cache = await caches.open(CACHE);
  await cache.addAll(SITE.files.map((file) => `${ROOT}${SITE.assets}/${file}`));
  const headers = { "Content-Type": "text/html" };
  for (const [k, page] of SITE.pages.entries())
    await cache.put(ROOT + page, new Response(pages[k], { headers }));
  scope.skipWaiting();
}

/** A page names its version's files, so a new one brings them all. @param {Request} request @param {string} page */
async function newestPage(request, page) {
  const kept = await caches.match(ROOT + page, { cacheName: CACHE });
  const asked = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (!kept) return asked;
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([asked, tooLate]).catch(() => {});
  return response instanceof Response && response.status < 500 ? response : kept;
}

/** An open page may still need an older version's files. @param {number} own the pages known not to */
async function dropOlder(own) {
  if ((await scope.clients.matchAll()).length > own) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  // They come in the order of their making, and a newer one may be filling.
  await Promise.all(
    names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)),
  );
}
