"""Choosing C and γ from lists of values, by the errors on points that were held out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.experiments.partial import MAX_RUNS, Partial, positive_values
from core.kernels import LINEAR, Kernel
from core.multiclass.model import Labels, classified, sides_of
from core.multiclass.svm import fit_multiclass
from core.objective import lambda_for
from core.problem import Floats, Indices, InvalidInput, Mask, as_count, as_points, frozen
from core.risk import misclassified
from core.rounding import without_noise
from core.scaling import Standardizer
from core.seeds import random_stream
from core.svm import fit_svm


class Setting(NamedTuple):
    """What `fit_svm` and `fit_multiclass` take under these names. One of λ and C is None."""

    lam: float | None
    kernel: Kernel
    C: float | None

    def lambda_on(self, n: int) -> float:
        return self.lam or lambda_for(n, self.C or 0)


@dataclass(frozen=True, eq=False)
class GridSearch(Partial):
    """`errors` of the `held_out` points, for as many of the `settings` as are finished.

    Those run from the smallest C, or the largest λ, and for each from the smallest γ. `proved` says
    if all of a setting's fits were proved optimal. `done` and `total` count settings times folds.
    """

    settings: tuple[Setting, ...]
    errors: Indices
    proved: Mask
    held_out: int

    @property
    def best(self) -> Setting:
        """The first with the fewest errors. So a tie goes to the smoothest model."""
        return self.settings[self.errors.argmin()]

    @property
    def tied(self) -> int:
        """How many settings have the fewest errors."""
        return int(np.count_nonzero(self.errors == self.errors.min()))


def grid_search(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel = LINEAR,
    *,
    C: Iterable[float] | None = None,
    lam: Iterable[float] | None = None,
    gamma: Iterable[float] | None = None,
    against: int | tuple[ArrayLike, ArrayLike] = 5,
    multiclass: str = "ovo",
    standardize: bool = False,
    seed: int | None = None,
) -> Iterator[GridSearch]:
    """Try each C, or each λ, with each γ. The labels may be of any classes.

    `against` is a number of folds, or validation points (X, y). With `standardize`, each fit scales
    the features by its own training points. A `seed` shuffles the points before they are dealt.
    """
    X, classes, indices = classified(X, y)
    settings = _settings(kernel, C, lam, gamma)
    sides_of(multiclass, len(classes))
    if isinstance(against, tuple):
        Z, labels = as_points(against[0], "The validation X"), _among(classes, against[1])
        if Z.shape != (len(labels), X.shape[1]):
            raise InvalidInput(f"Each validation point needs {X.shape[1]} features and a label.")
        # Fold −1 is never held out.
        fold_of = np.repeat([-1, 0], [len(X), len(Z)])
        X, indices = np.vstack([X, Z]), np.append(indices, labels)
    else:
        fold_of = fold_numbers(indices, against, seed)
    folds = int(fold_of.max()) + 1
    if (total := folds * len(settings)) > MAX_RUNS:
        raise InvalidInput(
            f"{len(settings):,} settings in {folds:,} folds are {total:,} fits; the limit is "
            f"{MAX_RUNS:,}. Use fewer values or fewer folds."
        )

    def tried(setting: Setting, held: Mask) -> tuple[int, bool]:
        train, test = X[~held], X[held]
        if standardize:
            train, test = map(Standardizer.fit(train), (train, test))
        scheme = multiclass if len(classes) > 2 else None
        return fit_errors(train, indices[~held], test, indices[held], setting, scheme)

    def results() -> Iterator[GridSearch]:
        errors, proved = np.zeros(len(settings), np.intp), np.ones(len(settings), bool)
        held_out = int(np.count_nonzero(fold_of >= 0))
        for done, (k, fold) in enumerate(product(range(len(settings)), range(folds)), 1):
            wrong, is_optimal = tried(settings[k], fold_of == fold)
            errors[k] += wrong
            proved[k] &= is_optimal
            whole = slice(done // folds)
            yield GridSearch(
                done, total, settings, frozen(errors[whole]), frozen(proved[whole]), held_out
            )

    return results()


def fold_numbers(y: ArrayLike, folds: int, seed: int | None = None) -> Indices:
    """Each point's fold. All folds have as near the same share of each class as can be.

    Without a seed these are scikit-learn's StratifiedKFold: a class's first points are in fold 0.
    """
    _, first, indices = np.unique(np.asarray(y), return_index=True, return_inverse=True)
    n = len(indices)
    if as_count(folds, "folds", low=2) > n:
        raise InvalidInput(f"There are {n:,} points, so there can't be {folds:,} folds.")
    # Dealing the points class by class tells how many of each class a fold gets.
    dealt, fold_of = first[indices].argsort(kind="stable"), np.empty(n, np.intp)
    fold_of[dealt] = np.arange(n) % folds
    stream = None if seed is None else random_stream(seed)
    for k in range(len(first)):
        own = np.sort(fold_of[indices == k])
        fold_of[indices == k] = stream.permutation(own) if stream else own
    return fold_of


def _settings(
    kernel: Kernel,
    C: Iterable[float] | None,
    lam: Iterable[float] | None,
    gamma: Iterable[float] | None,
) -> tuple[Setting, ...]:
    kernels = [kernel]
    if gamma is not None:
        if "gamma" not in kernel.parameters():
            raise InvalidInput(f"The {kernel.title.lower()} kernel has no γ; choose one that has.")
        kernels = [replace(kernel, **{"gamma": each}) for each in _rising(gamma, "γ")]  # noqa: PIE804
    if C is not None and lam is None:
        return tuple(Setting(None, each, value) for value in _rising(C, "C") for each in kernels)
    if lam is not None and C is None:
        falling = reversed(_rising(lam, "λ"))
        return tuple(Setting(value, each, None) for value in falling for each in kernels)
    raise InvalidInput("Give a list of values for either C or lam.")


def _rising(values: Iterable[float], name: str) -> list[float]:
    return sorted(set(positive_values(values if np.iterable(values) else [values], name)))


def _among(classes: Labels, y: ArrayLike) -> Indices:
    """Each label's index into the classes. One that isn't there can never be predicted."""
    known = {label: k for k, label in enumerate(classes.tolist())}
    labels = [known.get(label, -1) for label in np.ravel(y).tolist()]
    if max(labels, default=0) < 0:
        raise InvalidInput("No validation point has a class of the training points.")
    return np.array(labels, dtype=np.intp)


def fit_errors(
    X: Floats, y: Indices, Z: Floats, truth: Indices, setting: Setting, scheme: str | None
) -> tuple[int, bool]:
    """How many of Z the fit on X gets wrong, and if it is proved. Two classes need no scheme."""
    if y.min() == y.max():  # the other class was held out whole
        return int(np.count_nonzero(truth != y[0])), True
    if scheme:
        many = fit_multiclass(X, y, **setting._asdict(), multiclass=scheme)
        return int(np.count_nonzero(many.model.predict(Z) != truth)), many.status == "optimal"
    fit = fit_svm(X, y == y.max(), **setting._asdict())
    f = without_noise(fit.model, X, fit.margins).decision(Z)
    signs = (truth == y.max()) * 1.0 - (truth == y.min())
    return int(misclassified(signs * f).sum()), fit.status == "optimal"
