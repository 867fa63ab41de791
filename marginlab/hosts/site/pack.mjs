// Runs pyodide/packing.py in Node.js: node pack.mjs PYODIDE PACKAGES OUT

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, packages, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")).href);
// Without the columns for its tracebacks, bytecode compresses to a quarter less.
const env = { PYTHONPATH: "/packages", PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" };
try {
  const python = await loadPyodide({ env });
  for (const [name, folder] of Object.entries({ pyodide, packages, out }))
    python.mountNodeFS(`/${name}`, folder);
  python.runPython(`
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path_importer_cache.clear()
from marginlab.hosts.site.pyodide.packing import pack

pack(Path("/pyodide"), Path("/packages"), Path("/out"))
`);
} catch (error) {
  console.error(String(error)); // Node.js would print Pyodide's one long line of source
  process.exitCode = 1;
}
