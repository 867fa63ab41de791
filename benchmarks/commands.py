"""The command line's subcommands as whole processes, at the usual size and at ten times that."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.chores import Made
from benchmarks.harness import ROOT, environment
from marginlab.lessons.flow import handed_in
from marginlab.lessons.shelf import library
from marginlab.scene.points import Points

Files = dict[str, bytes]
_SCRIPT = f"""
import atexit, resource, runpy, sys
sys.path.insert(0, {str(ROOT)!r})
atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss))
runpy.run_module("marginlab", run_name="__main__")
"""


def csv(points: Made[Points]) -> Made[Files]:
    return lambda n, seed: {"points.csv": inputs.csv_of(points(n, seed))}


def trace(n: int, seed: int) -> Files:
    points, rows = inputs.wrong_trace(n, seed)
    return {"points.csv": inputs.csv_of(points), "trace.csv": rows.encode()}


def hand_ins(n: int, seed: int) -> Files:
    files = (handed_in(inputs.coursework(len(library()), seed + k)) for k in range(n))
    return {file["name"]: file["text"].encode() for file in files}


FLAT = csv(lambda n, seed: inputs.table(n, 2, seed))
WIDE = csv(lambda d, seed: inputs.table(100, d, seed))
# The arguments, what n counts unless it is points, the usual n, and the files to work on.
COMMANDS: list[tuple[str, str, int, Made[Files]]] = [
    ("fit points.csv", "", 10_000, FLAT),
    ("fit points.csv --model pocket", "", 10_000, FLAT),
    ("fit points.csv --model averaged", "", 1000, FLAT),
    ("fit points.csv --kernel rbf", "", 1000, FLAT),
    ("fit points.csv --map x1^2,x1*x2,x2", "", 1000, FLAT),
    ("fit points.csv --hard", ", in fractions", 10, csv(inputs.on_paper)),
    ("fit points.csv", ", 100 × n features", 500, WIDE),
    ("fit points.csv --kernel rbf", ", three classes", 1000, csv(inputs.blobs)),
    ("fit points.csv --kernel rbf --C 0.1,1,10 --gamma 0.1,1,10 --folds 5", "", 50, FLAT),
    ("check points.csv --w 1,1 --b 0", "", 20, FLAT),
    ("check points.csv --trace trace.csv", ", n rows", 20, trace),
    ("exercise svm --out sheets --count {n}", "", 30, lambda *_: {}),
    ("exercise pla --out sheets --count {n}", "", 30, lambda *_: {}),
    ("grade .", ", n hand-ins of every lesson", 30, hand_ins),
]


def commanded(arguments: str, files: Files) -> tuple[float, float]:
    """The milliseconds from its start, and its peak resident megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        # Through a shell's fork, so that the peak isn't inherited from this process.
        command = [
            "sh",
            "-c",
            '"$@"; exit',
            "sh",
            sys.executable,
            "-c",
            _SCRIPT,
            *arguments.split(),
        ]
        start = time.perf_counter()
        said = subprocess.run(
            command, cwd=folder, env=environment(), capture_output=True, check=True
        ).stdout
        return 1000 * (time.perf_counter() - start), int(said.split()[-1]) / 1024


def run(seed: int) -> Iterator[dict[str, object]]:
    for arguments, remark, n, files in COMMANDS:
        usual, large = (commanded(arguments.format(n=k), files(k, seed)) for k in (n, 10 * n))
        shown = arguments.replace(" points.csv", "").format(n="n")
        figures = zip(("ms", "MB", "ms at 10n", "MB at 10n"), (*usual, *large), strict=True)
        yield {"Command": f"`{shown}`{remark}", "n": n, **dict(figures)}
