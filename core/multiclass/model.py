"""How binary classifiers make one decision among many classes."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.model import Model
from core.printing import summary
from core.problem import Floats, Indices, InvalidInput, as_points, frozen

SCHEMES = {"ovo": "One against one", "ovr": "One against the rest"}
# One against one then makes 1,225 fits.
MAX_CLASSES = 50

Labels = NDArray[Any]


class Sides(NamedTuple):
    """The indices of a classifier's classes +1 and −1. None stands for the rest."""

    positive: int
    negative: int | None


@cache
def sides_of(scheme: str, count: int) -> tuple[Sides, ...]:
    if scheme not in SCHEMES:
        raise InvalidInput(f"multiclass must be one of {', '.join(SCHEMES)}, not {scheme!r}.")
    if scheme == "ovo":
        return tuple(Sides(i, j) for i, j in combinations(range(count), 2))
    return tuple(Sides(i, None) for i in range(count))


@dataclass(frozen=True, eq=False)
class MulticlassModel:
    """A binary model for each of its `sides`. The class with the highest score wins.

    One against one, the scores are votes. One against the rest, they are decision values.
    A tie goes to the first of the `classes`, as in LIBSVM.
    """

    scheme: str
    classes: Labels
    models: tuple[Model, ...]

    def __repr__(self) -> str:
        return summary(self, **self.figures())

    def figures(self) -> dict[str, object]:
        return {"scheme": self.scheme, "classes": self.classes}

    @property
    def sides(self) -> tuple[Sides, ...]:
        return sides_of(self.scheme, len(self.classes))

    def decision(self, Z: ArrayLike) -> Floats:
        """Each classifier's f (a column) at each row of Z."""
        return np.array([model.decision(Z) for model in self.models]).T

    def scores(self, decisions: Floats) -> Floats:
        """Each class's score (a column), for each row of `decisions`."""
        if self.scheme == "ovr":
            return decisions
        votes = np.zeros((len(self.classes), len(decisions)))
        for (i, j), f in zip(self.sides, decisions.T, strict=True):
            votes[i] += f > 0
            votes[j] += f <= 0
        return votes.T

    def predict(self, Z: ArrayLike) -> Labels:
        """The class of each row of Z."""
        # In parts, as there may be a thousand decision values for each point.
        points = as_points(Z, "Z")
        parts = np.array_split(points, 1 + len(points) * len(self.models) // 2**22)
        winners = [self.scores(self.decision(part)).argmax(axis=1) for part in parts]
        return self.classes[np.concatenate(winners)]


def classified(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Labels, Indices]:
    """The checked points, their classes in sorted order, and each point's index into those."""
    points = as_points(X)
    try:
        labels = np.asarray(y)
        classes, indices = np.unique(labels, return_inverse=True)
    except TypeError, ValueError:
        raise InvalidInput("The labels must all be numbers, or all be text.") from None
    if labels.shape != (len(points),):
        raise InvalidInput(f"There are {len(points)} points, but y has the shape {labels.shape}.")
    if (missing := labels != labels).any():
        raise InvalidInput(f"Point {int(missing.argmax()) + 1} has no label.")
    if len(classes) < 2:
        raise InvalidInput("All points have the same label; two classes or more are needed.")
    if len(classes) > MAX_CLASSES:
        raise InvalidInput(f"There are {len(classes):,} classes; the limit is {MAX_CLASSES}.")
    return points, frozen(classes), frozen(indices)


def confusion_matrix(true: Indices, called: Indices, count: int) -> Indices:
    """Entry [i, j] counts the points of class i that are called j, for classes 0 to count − 1."""
    return np.bincount(true * count + called, minlength=count**2).reshape(count, count)
