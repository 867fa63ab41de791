"""Two learners on the same training points, compared by test error over many runs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from core.experiments.partial import Partial, Row, run_seeds, tabulate
from core.experiments.splits import Source, Split, drawn
from core.experiments.updates import MAX_UPDATES
from core.geometry.separability import NotSeparable
from core.problem import Floats, Indices, Mask, as_count
from core.solvers.perceptron import pla, pocket
from core.steps import record
from core.svm import fit_svm


@dataclass(frozen=True, eq=False)
class PlaAgainstSvm(Partial):
    """A row for each run. PLA is not run on a sample that isn't separable.

    `pla_error` is NaN unless PLA `converged`. `svm_error` and `support_vectors` are NaN unless
    the sample has both classes and a hard margin that was proved optimal.
    """

    converged: Mask
    updates: Indices
    pla_error: Floats
    svm_error: Floats
    support_vectors: Floats

    @property
    def contests(self) -> int:
        """The runs in which both learners finished."""
        return int((self.pla_error + self.svm_error >= 0).sum())

    @property
    def svm_wins(self) -> int:
        return int((self.svm_error < self.pla_error).sum())


@dataclass(frozen=True, eq=False)
class PocketAgainstLast(Partial):
    """A row for each run. Where PLA `converged` in time, the two are the same weights."""

    converged: Mask
    pocket_error: Floats
    last_error: Floats


def pla_against_svm(
    source: Source, n: int = 100, runs: int = 1000, *, seed: int = 0, max_steps: int = MAX_UPDATES
) -> Iterator[PlaAgainstSvm]:
    """PLA, correcting random mistakes, against the hard-margin SVM."""
    as_count(n, "n", low=1)
    as_count(max_steps, "max_steps")
    svm_on = lru_cache(1)(_hard_margin)  # Given points need only one fit.

    def row(seed: int) -> Row:
        split = drawn(source, n, seed)
        separable, svm_error, support_vectors = svm_on(split)
        budget = max_steps if separable else 0
        run = record(pla(split.X, split.y, "random", seed), max_steps=budget, keep=2)
        converged = run.stop.status == "converged"
        return {
            "converged": converged,
            "updates": run.last.t,
            "pla_error": split.test_error(run.last.model) if converged else math.nan,
            "svm_error": svm_error,
            "support_vectors": support_vectors,
        }

    return tabulate(PlaAgainstSvm, runs, map(row, run_seeds(seed, runs)))


def pocket_against_last(
    source: Source, n: int = 100, runs: int = 1000, *, updates: int = 50, seed: int = 0
) -> Iterator[PocketAgainstLast]:
    """The pocket's weights against PLA's last, after correcting `updates` random mistakes."""
    as_count(n, "n", low=1)
    as_count(updates, "updates", low=1)

    def row(seed: int) -> Row:
        split = drawn(source, n, seed)
        run = record(pocket(split.X, split.y, "random", seed), max_steps=updates, keep=2)
        return {
            "converged": run.stop.status == "converged",
            "pocket_error": split.test_error(run.last.model),
            "last_error": split.test_error(run.last.current.model),
        }

    return tabulate(PocketAgainstLast, runs, map(row, run_seeds(seed, runs)))


def _hard_margin(split: Split) -> tuple[bool, float, float]:
    """Whether the training points are separable, the test error, and the support vectors."""
    if split.y.min() == split.y.max():
        return True, math.nan, math.nan
    try:
        fit = fit_svm(split.X, split.y, 0)
    except NotSeparable:
        return False, math.nan, math.nan
    if fit.status != "optimal":
        return True, math.nan, math.nan
    return True, split.test_error(fit.model), float(len(fit.support))
