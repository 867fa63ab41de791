"""The SVM's objective J(w, b) = hinge + λ‖w‖², and what follows from it alone."""

import math

import numpy as np

from core.problem import Floats


def upper_bound(n: int, lam: float) -> float:
    """C = 1/(2nλ), the most that any cᵢ may be. The hard margin, λ = 0, sets no limit."""
    return 1 / (2 * n * lam) if lam else math.inf


def hinge(margins: Floats) -> float:
    """(1/n) Σ max(0, 1 − yᵢf(xᵢ))."""
    return float(np.maximum(0, 1 - margins).sum()) / len(margins)


def intercept_range(scores: Floats, y: Floats) -> tuple[float, float]:
    """The interval of b with the least hinge loss, given scores w·φ(xᵢ).

    Point i is on its margin at b = scoreᵢ − yᵢ. The loss has the slope −(negative points) left
    of all these kinks and gains 1 at each, so it is flat after as many kinks as negative points.
    """
    negatives = np.count_nonzero(y < 0)
    kinks = np.partition(scores - y, (negatives - 1, negatives))
    return float(kinks[negatives - 1]), float(kinks[negatives])
