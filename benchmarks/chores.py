"""Everything else that a user can do, at its usual size and at ten times that."""

import io
import json
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import core
from core.datasets import make_dataset
from marginlab.reading import Choices, read_table, select
from marginlab.service import respond
from marginlab.views.pages import VIEWS

Row = dict[str, Any]
# Given a size, prepares the input and returns the work to time.
Chore = Callable[[int], Callable[[], object]]
STEPS = 1000


def posted(job: str, page: str, scene: dict[str, object], **more: str) -> Chore:
    def work(n: int) -> object:
        body = json.dumps({"page": page, "scene": scene | {"n": n}, **more}).encode()
        ((kind, payload),) = deque(respond(job, body), maxlen=1)
        if kind != "last":
            raise RuntimeError(payload.decode())
        return payload

    return lambda n: partial(work, n)


def stepped(solver: Callable[..., Any], seed: int, **options: object) -> Chore:
    def prepare(n: int) -> Callable[[], object]:
        X, y = make_dataset("moons", n, noise=0.5, seed=seed)
        return lambda: deque(islice(solver(X, y, **options), STEPS), maxlen=1)

    return prepare


def csv_of(n: int, seed: int) -> bytes:
    file = io.BytesIO()
    rows = np.column_stack(make_dataset("overlap", n, seed=seed))
    np.savetxt(file, rows, "%g", ",", header="a,b,label", comments="")
    return file.getvalue()


def chores(seed: int) -> Iterator[tuple[str, int, Chore]]:
    for page, view in VIEWS.items():
        scene = {**view.example, "seed": seed}
        yield f"{view.title}: an edit", 200, posted("still", page, scene)
        yield f"{view.title}: all frames", 200, posted("run", page, scene)
        for tab in view.studies:
            yield (
                f"{view.title}: {view.tabs[tab]}",
                100,
                posted("study", page, scene | {"tab": tab}),
            )
    rbf = core.RBF(1)
    solvers: dict[str, tuple[Callable[..., Any], dict[str, Any]]] = {
        "pla": (core.pla, {}),
        "pocket": (core.pocket, {}),
        "kernel_perceptron": (core.kernel_perceptron, {"kernel": rbf}),
        "subgradient": (core.subgradient, {"lam": 1e-4}),
        "coordinate_ascent": (core.coordinate_ascent, {"lam": 1e-4, "kernel": rbf}),
        "smo": (core.smo, {"lam": 1e-4, "kernel": rbf}),
    }
    for name, (solver, options) in solvers.items():
        yield f"`{name}`, up to {STEPS:,} steps", 200, stepped(solver, seed, **options)
    scene = {"dataset": "moons", "kernel": "rbf", "seed": seed}
    for what in ("scene", "points", "trace", "model", "code", "replay"):
        yield f"Export: {what}", 200, posted("export", "svm", scene, what=what)

    def imported(n: int) -> Callable[[], object]:
        file = csv_of(n, seed)
        return lambda: select(read_table(file, "points.csv"), Choices())

    yield "Import CSV", 10_000, imported


def measured(work: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds, and then in a second run the peak megabytes that it allocates."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start), peak / 2**20


def commanded(n: int, seed: int, flags: str) -> tuple[float, float]:
    """The whole process, from its start, and its peak resident megabytes."""
    script = (
        "import atexit, resource, runpy, sys\n"
        "atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss))\n"
        "runpy.run_module('marginlab', run_name='__main__')"
    )
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "points.csv").write_bytes(csv_of(n, seed))
        start = time.perf_counter()
        # Through a shell's fork, so that the peak isn't inherited from this process.
        command = ["sh", "-c", '"$@"; true', "sh", sys.executable, "-c", script, "fit", str(file)]
        said = subprocess.run([*command, *flags.split()], capture_output=True, check=True).stdout
        return 1000 * (time.perf_counter() - start), int(said.split()[-1]) / 1024


def run(seed: int) -> Iterator[Row]:
    def row(name: str, n: int, usual: tuple[float, float], large: tuple[float, float]) -> Row:
        figures = zip(("ms", "MB", "ms at 10n", "MB at 10n"), (*usual, *large), strict=True)
        return {"Work": name, "n": n, **dict(figures)}

    with threadpool_limits(1):
        for name, n, chore in chores(seed):
            yield row(name, n, measured(chore(n)), measured(chore(10 * n)))
    for flags, n in {
        "--lambda 0.01": 10_000,
        "--model pocket": 10_000,
        "--kernel rbf": 1000,
    }.items():
        usual, large = commanded(n, seed, flags), commanded(10 * n, seed, flags)
        yield row(f"`marginlab fit {flags}`", n, usual, large)
