"""The part of a build that must run in the site's own Python. ../pack.mjs starts it."""

import json
import sys
from pathlib import Path

from marginlab.hosts.navigation import PAGES
from marginlab.hosts.site.pyodide import archives
from marginlab.hosts.site.pyodide.examples import opening_answers
from marginlab.picture import wire


def pack(pyodide: Path, packages: Path, out: Path) -> None:
    for page in PAGES:
        archives.write(out / f"example-{page}", wire.encode(opening_answers(page)))
    # What the examples have imported is what a worker starts with.
    for name, files in archives.python_archives(packages, set(sys.modules)).items():
        archives.write(out / name, archives.joined(files))

    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    runtime = {name: (pyodide / name).read_bytes() for name in names}
    # Its list of packages names only what a CDN has.
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    runtime["lock.json"] = json.dumps({"info": info, "packages": {}}).encode()
    archives.write(out / "pyodide", archives.joined(runtime))
