"""Work that takes seconds, with a peer where there is one, on one BLAS thread."""

import json
import time
import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import core
from benchmarks.fits import Row
from core.datasets import make_dataset
from core.experiments import finished, validation_map
from core.objective import upper_bound
from core.problem import Floats
from marginlab.scene.points import Points
from marginlab.service import respond

Work = Callable[[], object]


def _table(n: int, d: int, noise: float, seed: int) -> tuple[Floats, Floats]:
    """Normal points to three decimals, labelled by a random plane through the origin."""
    stream = np.random.default_rng(seed)
    X, w = stream.normal(size=(n, d)).round(3), stream.normal(size=d)
    return X, np.sign(X @ w / np.linalg.norm(w) + noise * stream.normal(size=n))


def _proved(X: Floats, y: Floats, lam: float, kernel: core.Kernel = core.LINEAR) -> Work:
    def work() -> None:
        if (fit := core.fit_svm(X, y, lam, kernel)).status != "optimal":
            raise RuntimeError(fit.message)

    return work


def _asked(job: str, page: str, **scene: object) -> Work:
    body = json.dumps({"page": page, "scene": scene}).encode()

    def work() -> None:
        if (reply := deque(respond(job, body), maxlen=1)[0]).kind != "last":
            raise RuntimeError(reply.payload.decode())

    return work


def _maps(dataset: str, seed: int) -> tuple[Work, Work]:
    """The Risk page's grid, by five folds."""
    X, y = make_dataset(dataset, 1000, seed=seed)
    lams, gammas = np.geomspace(1, 1e-6, 13), np.geomspace(10**-2.5, 100, 10)
    grid = {"C": [upper_bound(800, lam) for lam in lams], "gamma": gammas}
    return (
        lambda: finished(validation_map(X, y, lams, gammas, core.RBF())),
        lambda: GridSearchCV(SVC(), grid, cv=5, refit=False).fit(X, y),
    )


def _jobs(seed: int) -> Iterator[tuple[str, Work, Work | None]]:
    X, y = make_dataset("moons", 10_000, seed=seed)
    peer = SVC(C=upper_bound(len(y), 1e-6), gamma=100)
    narrow = _proved(X, y, 1e-6, core.RBF(100))
    yield "RBF with γ = 100 and λ = 1e-6, on 10,000 moons", narrow, lambda: peer.fit(X, y)
    for dataset in ("moons", "overlap"):
        yield f"The λ × γ map on 1,000 points of {dataset}", *_maps(dataset, seed)
    yield "Repeats, 1,000 runs", _asked("study", "risk", dataset="overlap", tab="repeat"), None
    for n, d in ((10_000, 200), (1000, 784), (200, 5000)):
        yield f"A hard margin on {n:,} × {d:,}", _proved(*_table(n, d, 0, seed), 0), None
    race = _asked("run", "solvers", dataset="overlap", n=100_000, seed=seed)
    yield "The race of /solvers on 100,000 points", race, None
    endless = core.pla(*_table(208, 60, 3, seed))
    yield (
        "A million updates of PLA on 208 × 60",
        lambda: core.record(endless, max_steps=10**6),
        None,
    )


def _seconds(work: Work) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def times(seed: int) -> Iterator[Row]:
    with threadpool_limits(1):
        for name, work, peer in _jobs(seed):
            ours, theirs = _seconds(work), peer and _seconds(peer)
            ratio = theirs and theirs / ours
            yield {"Work": name, "s": ours, "scikit-learn (s)": theirs or "", "Ratio": ratio or ""}


def memory(seed: int) -> Iterator[Row]:
    """The peak that is allocated, beyond the table or the request itself."""
    X, y = _table(100_000, 200, 0.5, seed)
    page = _asked("still", "svm", points=Points(X, y).packed())
    for name, work in {"fit_svm": _proved(X, y, 0.01), "/svm": page}.items():
        tracemalloc.start()
        seconds = _seconds(work)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield {"Work": name, "s": seconds, "MB": peak / 1e6, "Times the data": peak / X.nbytes}
