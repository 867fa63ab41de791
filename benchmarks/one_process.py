"""The chores and the stepping solvers with no host around them: their time and their memory."""

import time
import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from threadpoolctl import threadpool_limits

import core
from benchmarks.chores import Chore, Made, chores
from core.datasets import make_dataset
from marginlab.service import respond

Work = Callable[[], object]
STEPS = 1000
SOLVERS: dict[Callable[..., Any], dict[str, Any]] = {
    core.pla: {},
    core.pocket: {},
    core.kernel_perceptron: {"kernel": core.RBF(1)},
    core.subgradient: {"lam": 1e-4},
    core.coordinate_ascent: {"lam": 1e-4, "kernel": core.RBF(1)},
    core.smo: {"lam": 1e-4, "kernel": core.RBF(1)},
}


def posted(chore: Chore, n: int, seed: int) -> Work:
    body = chore.body(n, seed).encode()

    def work() -> None:
        ((kind, payload),) = deque(respond(chore.job, body), maxlen=1)
        if kind != "last":
            raise RuntimeError(payload.decode())

    return work


def stepped(solver: Callable[..., Any], n: int, seed: int) -> Work:
    X, y = make_dataset("moons", n, noise=0.5, seed=seed)
    return lambda: deque(islice(solver(X, y, **SOLVERS[solver]), STEPS), maxlen=1)


def measured(prepare: Made[Work], n: int, seed: int) -> tuple[float, float]:
    """Milliseconds, and the peak megabytes that another run allocates."""
    traced, timed = prepare(n, seed + 1), prepare(n, seed)
    tracemalloc.start()
    traced()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    start = time.perf_counter()
    timed()
    return 1000 * (time.perf_counter() - start), peak / 2**20


def run(seed: int) -> Iterator[dict[str, object]]:
    works = [(each.name, each.n, partial(posted, each)) for each in chores() if each.n]
    for solver in SOLVERS:
        works.append((f"`{solver.__name__}`, up to {STEPS:,} steps", 200, partial(stepped, solver)))
    with threadpool_limits(1):
        for name, n, prepare in works:
            figures = (*measured(prepare, n, seed), *measured(prepare, 10 * n, seed))
            titles = ("ms", "MB", "ms at 10n", "MB at 10n")
            yield {"Work": name, "n": n, **dict(zip(titles, figures, strict=True))}
