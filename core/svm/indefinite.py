"""Kernels whose Gram matrix may not be positive semi-definite, so that D may not be concave."""

import numpy as np

from core.kernels import Kernel
from core.problem import EPS, Floats
from core.svm.box import BoxConstraint
from core.svm.pairs import steepest_to_raise, update_pair

# The check factorises the whole Gram matrix, which takes 72 MB at this size.
MAX_CHECKED = 3000
# Without a box the dual may rise for ever, so a hard margin gets a C that is large beside 1.
HARD_MARGIN_C = 1000.0
# A pair's slope is in units of the margin, so what is left at this one can't be seen.
_FLAT = 1e-6
# There is no proof to wait for, so a slow ascent is cut off.
_MAX_PAIRS = 20_000


def is_psd(X: Floats, kernel: Kernel) -> bool | None:
    """None if there are too many points to check them all, and those checked showed no fault."""
    if kernel.always_psd:
        return True
    # A fault in some of the points is a fault in all, and a few points nearly always show it.
    for count in (50, MAX_CHECKED):
        some = X[:: 1 + (len(X) - 1) // count]
        K = kernel(some, some)
        # Rounding can take an eigenvalue of 0 this far below it.
        K.ravel()[:: len(K) + 1] += 4 * len(K) * EPS * np.abs(K).max() + 1e-300
        try:
            np.linalg.cholesky(K)
        except np.linalg.LinAlgError:
            return False
        if len(some) == len(X):
            return True
    return None


def local_maximum(X: Floats, y: Floats, C: float, kernel: Kernel) -> Floats:
    """Weights cᵢyᵢ at a local maximum of D, by SMO's steps on the maximal violating pair.

    Newton's method needs a convex problem. These steps only need each to go uphill.
    """
    box = BoxConstraint.of(y, C if np.isfinite(C) else HARD_MARGIN_C)
    weights, slopes = np.zeros(len(y)), y.copy()
    for _step in range(_MAX_PAIRS):
        i = steepest_to_raise(weights, slopes, box)
        j = int(np.where(weights > box.low, slopes, np.inf).argmin())
        if not (slope := slopes[i] - slopes[j]) > _FLAT:
            break
        pair = kernel(X.take((i, j), axis=0), X)
        row = pair[0] - pair[1]
        curvature = row[i] - row[j]
        move, _, _ = update_pair(weights, box, i, j, slope / curvature if curvature > 0 else np.inf)
        slopes -= move * row
    return weights
