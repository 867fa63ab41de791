"""The SVM's empirical risk against its expected risk, over λ, over n, and over λ and γ.

`against` says how the expected risk is estimated: a `Distribution` gives fresh samples, a pair
(X, y) is a test set, and a number asks for that many folds of stratified cross-validation.
With `standardize`, each fit scales the features by its own training points alone.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import call

import numpy as np
from numpy.typing import ArrayLike

from core.datasets import Distribution
from core.experiments.partial import Partial, Row, positive_values, run_seeds, tabulate
from core.experiments.splits import Split, drawn
from core.kernels import LINEAR, Kernel
from core.model import KernelModel
from core.objective import hinge
from core.problem import Floats, Indices, InvalidInput, Mask, as_count, as_number, frozen, labelled
from core.risk import error, majority_error, stratified_folds
from core.seeds import random_stream
from core.svm import Fit, fit_svm, lambda_path

Against = Distribution | tuple[Floats, Floats] | int
# 48 MB for each split.
_SHARED_VALUES = 6_000_000


@dataclass(frozen=True, eq=False)
class Risks(Partial):
    """Each row is a mean over `fits` models, and is `proved` if every one was proved optimal.

    `baseline` is the test error of the training majority's label, and `bayes_error` is None
    where the distribution is unknown.
    """

    train_error: Floats
    train_hinge: Floats
    test_error: Floats
    test_hinge: Floats
    baseline: Floats
    proved: Mask
    fits: int
    bayes_error: float | None


@dataclass(frozen=True, eq=False)
class RiskCurve(Risks):
    """`at` holds each row's λ, or its n."""

    at: Floats


@dataclass(frozen=True, eq=False)
class ValidationMap(Risks):
    """A row for each cell: every λ at the first γ, then at the second, and so on."""

    lams: Floats
    gammas: Floats

    @property
    def errors(self) -> Floats:
        """The test error at gammas[j] and lams[i] is entry [j, i], or NaN if it isn't done."""
        cells = np.append(self.test_error, np.full(self.total - self.done, np.nan))
        return cells.reshape(len(self.gammas), len(self.lams))

    @property
    def best(self) -> tuple[float, float]:
        """The λ and γ with the least error so far; the lesser hinge loss settles a tie."""
        # Rounded, so that means of the same counts in another order still tie.
        cell = int(np.lexsort((self.test_hinge, self.test_error.round(12)))[0])
        row, column = divmod(cell, len(self.lams))
        return float(self.lams[column]), float(self.gammas[row])


def risk_over_lambda(
    X: ArrayLike,
    y: ArrayLike,
    lams: Iterable[float],
    kernel: Kernel = LINEAR,
    *,
    against: Against = 5,
    standardize: bool = False,
    hold_C: bool = False,
    seed: int = 0,
) -> Iterator[RiskCurve]:
    """With `hold_C`, here and below, each fit has the C that its λ gives on all of X."""
    lams = positive_values(lams, "λ")
    splits = _scaled(_splits(X, y, against, seed), standardize)
    path = _path(splits, lams, kernel, np.size(y) if hold_C else None)
    rows = ({"at": lam, **row} for lam, row in zip(lams, path, strict=True))
    return tabulate(RiskCurve, len(lams), rows, fits=len(splits), bayes_error=_bayes(against))


def risk_over_n(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    kernel: Kernel = LINEAR,
    *,
    sizes: Iterable[int] | None = None,
    repeats: int = 10,
    against: Against = 5,
    standardize: bool = False,
    hold_C: bool = False,
    seed: int = 0,
) -> Iterator[RiskCurve]:
    """A learning curve, averaged over `repeats` training sets of each size.

    A distribution gives new training sets, up to 400 points by default. Otherwise they are
    stratified subsets of the training points, or of each fold's in turn.
    """
    lam, seeds = as_number(lam, "λ", low=0, strict=True), run_seeds(seed, repeats)
    given = _splits(X, y, against, seed)
    fresh = isinstance(against, Distribution)
    most = 400 if fresh else min(len(split.y) for split in given)
    if sizes is None:
        sizes = np.unique(np.geomspace(min(4, most), most, 10).round().astype(int))
    counts = [as_count(size, "n", low=2) for size in sizes]
    if max(positive_values(counts, "n")) > most and not fresh:
        raise InvalidInput(f"There are only {most} points to train on, not {max(counts)}.")

    def row(n: int) -> Row:
        if isinstance(against, Distribution):
            splits = [drawn(against, n, seed) for seed in seeds]
        else:
            splits = [_subset(given[k % len(given)], n, seed) for k, seed in enumerate(seeds)]
        splits, share = _scaled(splits, standardize), np.size(y) / n if hold_C else 1
        fits = [fit_svm(split.X, split.y, lam * share, kernel) for split in splits]
        decisions = [
            fit.model.decision(each.test_X) for fit, each in zip(fits, splits, strict=True)
        ]
        return {"at": float(n), **_mean_risks(splits, fits, decisions)}

    rows = map(row, counts)
    return tabulate(RiskCurve, len(counts), rows, fits=repeats, bayes_error=_bayes(against))


def validation_map(
    X: ArrayLike,
    y: ArrayLike,
    lams: Iterable[float],
    gammas: Iterable[float],
    kernel: Kernel,
    *,
    against: Against = 5,
    standardize: bool = False,
    hold_C: bool = False,
    seed: int = 0,
) -> Iterator[ValidationMap]:
    """Risks for each λ and each γ in place of the kernel's own, all on the same splits."""
    lams, gammas = positive_values(lams, "λ"), positive_values(gammas, "γ")
    if "gamma" not in kernel.parameters():
        raise InvalidInput(f"The {kernel.title.lower()} kernel has no γ; choose one that has.")
    splits = _scaled(_splits(X, y, against, seed), standardize)
    kernels = [replace(kernel, **{"gamma": gamma}) for gamma in gammas]  # noqa: PIE804
    return tabulate(
        ValidationMap,
        len(lams) * len(gammas),
        (
            row
            for kernel in kernels
            for row in _path(splits, lams, kernel, np.size(y) if hold_C else None)
        ),
        lams=frozen(np.array(lams)),
        gammas=frozen(np.array(gammas)),
        fits=len(splits),
        bayes_error=_bayes(against),
    )


def _splits(X: ArrayLike, y: ArrayLike, against: Against, seed: int) -> list[Split]:
    X, y = labelled(X, y, both_classes=True)
    if isinstance(against, Distribution):
        fresh = drawn(against, 1, seed)
        against = fresh.test_X, fresh.test_y
    if isinstance(against, tuple):
        return [Split(X, y, *against)]
    folds = stratified_folds(y, against, seed)
    return [Split(X[train], y[train], X[test], y[test]) for train, test in folds]


def _scaled(splits: list[Split], standardize: bool) -> list[Split]:
    return [split.standardized() for split in splits] if standardize else splits


def _subset(split: Split, n: int, seed: int) -> Split:
    """n of the training points, with the classes in proportion and neither left out."""
    shuffled = random_stream(seed, 3).permutation(len(split.y))
    positive, negative = shuffled[split.y[shuffled] > 0], shuffled[split.y[shuffled] < 0]
    positives = min(max(round(n * len(positive) / len(shuffled)), 1), n - 1)
    chosen: Indices = np.concatenate([positive[:positives], negative[: n - positives]])
    return replace(split, X=split.X[chosen], y=split.y[chosen])


def _path(splits: list[Split], lams: list[float], kernel: Kernel, n: int | None) -> Iterator[Row]:
    """With n, a split keeps the C that each λ gives on n points."""
    paths = [
        lambda_path(split.X, split.y, np.multiply(lams, n / len(split.y) if n else 1), kernel)
        for split in splits
    ]
    deciders = [_decider(split, kernel, len(lams)) for split in splits]
    return (
        _mean_risks(splits, fits, list(map(call, deciders, fits, strict=True)))
        for fits in zip(*paths, strict=True)
    )


def _decider(split: Split, kernel: Kernel, fits: int) -> Callable[[Fit], Floats]:
    """f at the test points. A path's fits share the kernel's values there, if those are few."""
    across = cache(lambda: kernel(split.X, split.test_X))
    is_shared = fits > 3 and len(split.X) * len(split.test_X) <= _SHARED_VALUES

    def decide(fit: Fit) -> Floats:
        if is_shared and type(fit.model) is KernelModel:
            return np.asarray((fit.c * split.y) @ across() - fit.model.b)
        return fit.model.decision(split.test_X)

    return decide


def _mean_risks(splits: list[Split], fits: Sequence[Fit], decisions: Sequence[Floats]) -> Row:
    rows = list(map(_risks, splits, fits, decisions, strict=True))
    means = {name: sum(row[name] for row in rows) / len(rows) for name in rows[0]}
    return {**means, "proved": all(fit.status == "optimal" for fit in fits)}


def _risks(split: Split, fit: Fit, f: Floats) -> dict[str, float]:
    return {
        "train_error": error(split.y, split.y * fit.margins),
        "train_hinge": fit.hinge,
        "test_error": error(split.test_y, f),
        "test_hinge": hinge(split.test_y * f),
        "baseline": majority_error(split.y, split.test_y),
    }


def _bayes(against: Against) -> float | None:
    return against.bayes_error if isinstance(against, Distribution) else None
