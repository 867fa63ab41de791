"""Exact fits against scikit-learn's SVC: python -m benchmarks.fits [--quick] [--seed N]

Both run in turn on noisy moons, on one BLAS thread, timed by the processor's clock. SVC has its
default tolerance, which leaves a far larger gap. Where it stalls it is cut off, so that row's
ratio is a lower bound.
"""

import argparse
import time
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn.datasets import make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from core import LINEAR, RBF, Fit, Kernel, KernelModel, Polynomial, fit_svm, lambda_path
from core.objective import upper_bound
from core.problem import Floats

KERNELS: dict[str, tuple[Kernel, dict[str, Any]]] = {
    "linear": (LINEAR, {"kernel": "linear"}),
    "cubic": (Polynomial(3, 1, 1), {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}),
    "rbf": (RBF(1), {"kernel": "rbf", "gamma": 1}),
}
LAMBDAS = (1e-2, 1e-4, 1e-6)
PATH = tuple(np.geomspace(1, 1e-6, 100))
AXIS = np.linspace(-2, 3, 128)
NOISE = 0.25
SEED = 1000
# SVC is cut off after this many iterations of one fit; sooner on a path or in a quick run.
LONG, SHORT = 10_000_000, 300_000
# A quick call is repeated for this long, and its best time counts.
REPEAT_SECONDS = 0.02

Row = dict[str, Any]
# A job returns its fits, and the peer's job returns its estimators.
Job = Callable[[Floats, Floats], list[Any]]


def fits(*, quick: bool = False, seed: int = SEED) -> list[Row]:
    limit = SHORT if quick else LONG
    sizes = (50, 200, 2000) if quick else (50, 200, 2000, 10_000)
    return [
        {"work": "fit", "kernel": name, "n": n, "lam": lam}
        | _race(partial(_fit, name, lam), partial(_svc, name, [lam], limit), n, seed, quick)
        for name, n, lam in product(KERNELS, sizes, LAMBDAS)
    ]


def fields(*, quick: bool = False, seed: int = SEED) -> list[Row]:
    limit = SHORT if quick else LONG
    return [
        {"work": "fit and field", "kernel": name, "n": 200, "lam": lam}
        | _race(partial(_field, name, lam), partial(_svc_field, name, lam, limit), 200, seed, quick)
        for name, lam in product(KERNELS, LAMBDAS)
    ]


def paths(*, quick: bool = False, seed: int = SEED) -> list[Row]:
    return [
        {"work": "path", "kernel": name, "n": n, "lam": None}
        | _race(partial(_path, name), partial(_svc, name, PATH, SHORT), n, seed, quick)
        for name, n in product(KERNELS, (200,) if quick else (200, 2000))
    ]


def run(*, quick: bool = False, seed: int = SEED) -> list[Row]:
    return [row for work in (fits, fields, paths) for row in work(quick=quick, seed=seed)]


def summary(rows: list[Row]) -> list[Row]:
    """The geometric mean of the ratios for each kind of work, over all kernels and for each."""
    means = []
    for work, kernel in product(dict.fromkeys(row["work"] for row in rows), ("all", *KERNELS)):
        group = [row for row in rows if row["work"] == work and kernel in ("all", row["kernel"])]
        means.append(
            {
                "work": work,
                "kernel": kernel,
                "ratio": geometric_mean(row["ratio"] for row in group),
                "lower_bound": any(row["lower_bound"] for row in group),
            }
        )
    return means


def _race(ours: Job, peer: Job, n: int, seed: int, quick: bool) -> Row:
    """Small samples vary most, so there are more of them."""
    seeds = range(seed, seed + (1 if quick or n > 200 else 5))
    return race(ours, peer, [make_moons(n, noise=NOISE, random_state=each) for each in seeds])


def race(ours: Job, peer: Job, samples: Iterable[tuple[Floats, Floats]]) -> Row:
    """Times are geometric means over the samples."""
    seconds, peer_seconds, gaps, cut_off = [], [], [], False
    for X, y in samples:
        with threadpool_limits(1), warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            our_time, found = best_time(partial(ours, X, y))
            peer_time, estimators = best_time(partial(peer, X, y))
        if unproved := [fit.message for fit in found if fit.status != "optimal"]:
            raise RuntimeError(unproved[0])
        seconds.append(our_time)
        peer_seconds.append(peer_time)
        gaps += [fit.gap for fit in found]
        cut_off |= any(estimator.fit_status_ for estimator in estimators)
    ms, peer_ms = 1000 * geometric_mean(seconds), 1000 * geometric_mean(peer_seconds)
    return {
        "ms": ms,
        "svc_ms": peer_ms,
        "ratio": peer_ms / ms,
        "lower_bound": cut_off,
        "gap": max(gaps),
    }


def best_time(job: Callable[[], list[Any]]) -> tuple[float, list[Any]]:
    times: list[float] = []
    while sum(times) < REPEAT_SECONDS or (len(times) < 3 and sum(times) < 1):
        start = time.process_time()
        result = job()
        times.append(time.process_time() - start)
    return min(times), result


def _fit(name: str, lam: float, X: Floats, y: Floats) -> list[Fit]:
    return [fit_svm(X, y, lam, KERNELS[name][0])]


def _field(name: str, lam: float, X: Floats, y: Floats) -> list[Fit]:
    [fit] = _fit(name, lam, X, y)
    if isinstance(fit.model, KernelModel):
        fit.model.grid(AXIS, AXIS)
    else:
        fit.model.decision(_grid_points())
    return [fit]


def _path(name: str, X: Floats, y: Floats) -> list[Fit]:
    return list(lambda_path(X, y, PATH, KERNELS[name][0]))


def _svc(name: str, lams: Iterable[float], limit: int, X: Floats, y: Floats) -> list[Any]:
    settings = KERNELS[name][1] | {"max_iter": limit}
    return [SVC(C=upper_bound(len(y), lam), **settings).fit(X, y) for lam in lams]


def _svc_field(name: str, lam: float, limit: int, X: Floats, y: Floats) -> list[Any]:
    [estimator] = _svc(name, [lam], limit, X, y)
    estimator.decision_function(_grid_points())
    return [estimator]


def _grid_points() -> Floats:
    return np.column_stack([axis.ravel() for axis in np.meshgrid(AXIS, AXIS)])


def _ratio(row: Row) -> str:
    return f"{'≥ ' * row['lower_bound']}{row['ratio']:.1f}×"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller sizes, one sample each")
    parser.add_argument("--seed", type=int, default=SEED)
    rows = run(**vars(parser.parse_args()))
    print("| Work | Kernel | n | λ | Ours (ms) | SVC (ms) | Ratio | Gap |\n" + "|---" * 8 + "|")
    for row in rows:
        lam = f"{row['lam']:g}" if row["lam"] else f"{len(PATH)} values"
        print(
            f"| {row['work']} | {row['kernel']} | {row['n']:,} | {lam} | {row['ms']:.2f} "
            f"| {row['svc_ms']:.2f} | {_ratio(row)} | {row['gap']:.0e} |"
        )
    print("\n| Work | Kernel | Geometric mean |\n|---|---|---|")
    for row in summary(rows):
        print(f"| {row['work']} | {row['kernel']} | {_ratio(row)} |")
    print("\n≥ marks a ratio where SVC was cut off before it finished.")


if __name__ == "__main__":
    main()
