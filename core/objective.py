"""The SVM's objective J(w, b) = hinge + λ‖w‖², and what follows from it alone."""

import math

import numpy as np

from core.problem import Floats, as_number


def upper_bound(n: int, lam: float) -> float:
    """C = 1/(2nλ), the most that any cᵢ may be. The hard margin, λ = 0, sets no limit."""
    return 1 / (2 * n * lam) if lam else math.inf


def lambda_for(n: int, C: float) -> float:
    """The λ that scikit-learn's and LIBSVM's C stands for. C = 1/(2nλ) is its own inverse."""
    return upper_bound(n, as_number(C, "C", low=0, strict=True))


def hinge(margins: Floats) -> float:
    """(1/n) Σ max(0, 1 − yᵢf(xᵢ))."""
    return float(np.maximum(0, 1 - margins).sum()) / len(margins)


def best_intercept(scores: Floats, y: Floats) -> tuple[float, float]:
    """The middle and half-width of the interval of b with the least hinge loss.

    Point i is on its margin at b = scoreᵢ − yᵢ. The loss has the slope −(negative points) left
    of all these kinks and gains 1 at each, so it is flat after as many kinks as negative points.
    """
    negatives, kinks = np.count_nonzero(y < 0), scores - y
    kinks.partition(negatives)
    left, right = kinks[:negatives].max(), kinks[negatives]
    if left < -0.5 and right > 0.5 and np.abs(scores).max() < 0.5:
        # The classes balance and w is short. Subtracting y would round the scores away.
        return float(scores[y > 0].max() + scores[y < 0].min()) / 2, float(right - left) / 2
    return float(left + right) / 2, float(right - left) / 2


def intercept_range(scores: Floats, y: Floats) -> tuple[float, float]:
    """The ends of that interval, given scores w·φ(xᵢ)."""
    middle, half_width = best_intercept(scores, y)
    return middle - half_width, middle + half_width
