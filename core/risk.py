"""How good decision values f are for labels y. A point with f = 0 counts as a mistake."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.problem import Floats, Indices, InvalidInput, Mask, as_count, frozen, labelled
from core.seeds import random_stream


@dataclass(frozen=True)
class Confusion:
    true_positives: int
    false_negatives: int
    false_positives: int
    true_negatives: int


@dataclass(frozen=True, eq=False)
class Roc:
    """The rates when f ≥ a falling threshold is called positive, from (0, 0) to (1, 1)."""

    false_positive_rate: Floats
    true_positive_rate: Floats
    auc: float


def misclassified(margins: Floats, up_to: Floats | float = 0.0) -> Mask:
    """Which of the yᵢf(xᵢ) are errors: those on the wrong side, and those on the boundary.

    `up_to` moves the limit from 0, to allow for rounding error or for another sign(0).
    """
    return margins <= up_to


def error(y: ArrayLike, f: ArrayLike) -> float:
    """The share of points with y·f ≤ 0."""
    y, f = _paired(y, f)
    return int(np.count_nonzero(misclassified(y * f))) / len(y)


def confusion(y: ArrayLike, f: ArrayLike) -> Confusion:
    y, f = _paired(y, f)
    wrong = misclassified(y * f)
    positives, negatives = wrong[y > 0], wrong[y < 0]
    misses, false_alarms = int(positives.sum()), int(negatives.sum())
    return Confusion(len(positives) - misses, misses, false_alarms, len(negatives) - false_alarms)


def roc(y: ArrayLike, f: ArrayLike) -> Roc:
    """Points with equal f pass the threshold together, so a tie counts half in the area."""
    y, f = _paired(y, f, both_classes=True)
    thresholds = np.append(np.inf, np.unique(f)[::-1])

    def rate(values: Floats) -> Floats:
        return frozen(1 - np.sort(values).searchsorted(thresholds) / len(values))

    false, true = rate(f[y < 0]), rate(f[y > 0])
    return Roc(false, true, float(np.trapezoid(true, false)))


def majority_error(y: ArrayLike, test_y: ArrayLike | None = None) -> float:
    """The error of always answering y's commoner label (+1 in a tie), on `test_y` or on y."""
    answer = 1.0 if _labels(y).sum() >= 0 else -1.0
    return float((_labels(y if test_y is None else test_y) != answer).mean())


def stratified_folds(y: ArrayLike, folds: int = 5, seed: int = 0) -> list[tuple[Indices, Indices]]:
    """The training and test indices of each fold, with each class shared out evenly.

    Every fold tests both classes, so a class with fewer points than `folds` makes fewer folds.
    """
    y = _labels(y)
    smaller = int(min((y > 0).sum(), (y < 0).sum()))
    if smaller < 2:
        raise InvalidInput(
            f"Cross-validation needs at least 2 points of each class, but one class has {smaller}."
        )
    folds = min(as_count(folds, "folds", low=2), smaller)
    shuffled = random_stream(seed).permutation(len(y))
    fold_of = np.empty(len(y), dtype=np.intp)
    fold_of[shuffled[y[shuffled].argsort(kind="stable")]] = np.arange(len(y)) % folds
    return [(np.flatnonzero(fold_of != k), np.flatnonzero(fold_of == k)) for k in range(folds)]


def _paired(y: ArrayLike, f: ArrayLike, *, both_classes: bool = False) -> tuple[Floats, Floats]:
    if np.ndim(f) != 1:
        raise InvalidInput("There must be one label and one decision value for each point.")
    column, labels = labelled(np.reshape(f, (-1, 1)), y, both_classes=both_classes)
    return labels, column[:, 0]


def _labels(y: ArrayLike) -> Floats:
    return _paired(y, np.zeros(np.size(y)))[0]
