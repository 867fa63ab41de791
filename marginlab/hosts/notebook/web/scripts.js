// Scripts from the kernel, each fetched once for all the widgets on the page.

// Each widget has its own copy of this module, so what they share is on the window.
/** @type {any} */
const page = window;
/** @type {Map<string, Promise<any>>} */
const loading = (page[Symbol.for("marginlab.scripts")] ??= new Map());

/**
 * The script's exports, and what else the kernel sent with it.
 * @param {Channel} channel @param {string} kernel @param {"stage" | "plotly"} name
 * @returns {Promise<any>}
 */
export async function loadScript(channel, kernel, name) {
  const key = `${kernel} ${name}`;
  const theirs = loading.get(key);
  const loaded = theirs ?? channel.ask(name).then(run);
  loading.set(key, loaded);
  try {
    return await loaded;
  } catch (error) {
    if (loading.get(key) === loaded) loading.delete(key);
    if (!theirs) throw error;
    // The view that was fetching it has been closed.
    return loadScript(channel, kernel, name);
  }
}

/** @param {{script: string}} file */
async function run({ script, ...rest }) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const exports = await import(address).finally(() => URL.revokeObjectURL(address));
  return { ...exports, ...rest };
}
