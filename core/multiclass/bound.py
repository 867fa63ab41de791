"""The multiclass perceptron's bound, by Kesler's construction.

Put the classes' w̃ end to end. A point's own class beats a rival if that long vector has a positive
product with x̃ in the own class's place and −x̃ in the rival's. Each update adds one such vector, so
this is PLA with no bias on those vectors, and its verdict and its bound are theirs.
"""

import numpy as np
from numpy.typing import ArrayLike

from core.bound import mistake_bound
from core.geometry.separability import NotSeparable
from core.multiclass.model import classified
from core.problem import augmented, frozen

# The vectors of a larger problem would take seconds to decide.
_MOST_ENTRIES, _LONGEST = 2_000_000, 400


def multiclass_bound(X: ArrayLike, y: ArrayLike) -> float | None:
    """The most updates that `multiclass_perceptron` can make, or None if the problem is too large.

    Raises NotSeparable if no weights get every point right. The points with a weight show it.
    """
    X, classes, own = classified(X, y)
    points, count = augmented(X), len(classes)
    length = count * points.shape[1]
    if length > _LONGEST or len(X) * (count - 1) * length > _MOST_ENTRIES:
        return None
    rows, rivals = np.nonzero(own[:, None] != np.arange(count))
    places = np.eye(count)[own[rows]] - np.eye(count)[rivals]
    vectors = (places[:, :, None] * points[rows, None, :]).reshape(len(rows), length)
    try:
        return mistake_bound(vectors, np.ones(len(rows)), bias=False).updates
    except NotSeparable as evidence:
        weights = np.bincount(rows, evidence.weights, len(X)).astype(np.float64)
        raise NotSeparable(frozen(weights), None) from None
