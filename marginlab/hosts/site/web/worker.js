// What a web worker runs: Pyodide, with ../pyodide/worker.py in it. Each message gets one reply,
// after any news of its headway.

/** @type {any} */ let pyodide;
/** @type {any} */ let worker;

addEventListener("message", ({ data }) => answer(data).catch(reportError));

/** @param {{start?: Blob[], add?: Blob, job?: string, body?: string}} message */
async function answer({ start, add, job, body }) {
  if (start) return postMessage(await startPython(start));
  if (add) save(pyodide.FS, await filesIn(add));
  const reply = job ? worker.start(job, body) : worker.reply();
  const [kind, payload] = reply.toJs();
  reply.destroy();
  const memory = pyodide._module.HEAP8.length;
  postMessage({ kind, payload, memory }, { transfer: [payload.buffer] });
}

/** @param {Blob[]} archives */
async function startPython(archives) {
  const [runtime, modules] = await Promise.all(archives.map(filesIn));
  const script = (/** @type {string} */ name) =>
    import(URL.createObjectURL(new Blob([runtime[name]], { type: "text/javascript" })));
  const [loader, emscripten] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(script));
  // Pyodide fetches its own files by name. They are here, or among the modules.
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) =>
    new Response(runtime[String(url).split("/").at(-1) ?? ""], { headers });
  // If its WebAssembly is refused, Pyodide only warns, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiate(...given);
    instance.catch(reportError);
    return instance;
  };
  pyodide = await loader.loadPyodide({
    indexURL: new URL(".", location.href).href,
    createPyodideModule: emscripten.default,
    lockFileContents: new TextDecoder().decode(runtime["lock.json"]),
    env: { PYTHONPATH: "/lib/modules", PYTHONOPTIMIZE: "2" },
    fsInit: async (/** @type {any} */ FS) => save(FS, modules),
  });
  const tell = (/** @type {string} */ headway) => postMessage({ headway });
  worker = pyodide.pyimport("marginlab.hosts.site.pyodide.worker").Worker(tell);
}

/** @param {Blob} archive @returns {Promise<Record<string, Uint8Array<ArrayBuffer>>>} */
async function filesIn(archive) {
  const bytes = new Uint8Array(await archive.arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.fromEntries(
    index.map(([path, length]) => [path, bytes.subarray(end, (end += length))]),
  );
}

/** @param {any} FS Emscripten's file system @param {Record<string, Uint8Array>} files */
function save(FS, files) {
  for (const [path, content] of Object.entries(files)) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content, { canOwn: true });
  }
}
