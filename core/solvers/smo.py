"""Sequential minimal optimisation: maximise the dual exactly over one pair of cᵢ at a time.

The steepest cᵢ is paired with the cⱼ that gains most, to second order, as in LIBSVM. SMO is slow
where C is large and the classes overlap, as it then takes many short steps to carry a cᵢ up to C.
"""

import numpy as np
from numpy.typing import ArrayLike

from core.kernels import LINEAR, Kernel
from core.problem import EPS, Floats
from core.solvers.dual import STALLED, Dual, DualStep
from core.steps import Solver
from core.svm.box import BoxConstraint
from core.svm.pairs import steepest_to_raise, update_pair

# With no gap to go by, a run ends where no pair's slope is steeper than this, as LIBSVM's does.
FLAT = 1e-3


def smo(X: ArrayLike, y: ArrayLike, lam: float, kernel: Kernel = LINEAR) -> Solver[DualStep]:
    """Each step touches two points. λ = 0 is the hard margin."""
    return _smo(Dual(X, y, lam, kernel))


def _smo(dual: Dual) -> Solver[DualStep]:
    """`weights` holds each cᵢyᵢ, and `scores` each w·φ(xᵢ)."""
    gram, n, box = dual.gram, len(dual.y), BoxConstraint.of(dual.y, dual.C)
    weights, scores = np.zeros((2, n))
    step = dual.step(0, np.zeros(n), scores, [], 0)
    yield step
    # In the soft margin's box even a dual that isn't concave has a local maximum to go to.
    if dual.obstacle and not dual.lam:
        return dual.obstacle

    stop = dual.verdict(step)
    while not stop:
        if not (pair := _select_pair(dual, box, weights, scores)):
            return dual.obstacle or STALLED
        i, j, best_move = pair
        _, change_i, change_j = update_pair(weights, box, i, j, best_move)
        if not (change_i or change_j):
            return dual.obstacle or STALLED
        scores += change_i * gram.column(i) + change_j * gram.column(j)

        t, c = step.t + 1, np.abs(weights)
        step = dual.step(t, c, scores, [i, j], 2 * n * t)
        if stop := dual.verdict(step):
            # Running sums drift, so a verdict must also hold for scores summed afresh.
            scores = gram.times(weights)
            step = dual.step(t, c, scores, [i, j], step.work)
            stop = dual.verdict(step)
        yield step
    return stop


def _select_pair(
    dual: Dual, box: BoxConstraint, weights: Floats, scores: Floats
) -> tuple[int, int, float] | None:
    """The weight i to raise, the j to lower, and their best move; None if no pair goes uphill."""
    slopes = dual.y - scores
    i = steepest_to_raise(weights, slopes, box)
    pair_slopes = np.maximum(slopes[i] - slopes, 0) * (weights > box.low)
    if pair_slopes.max() <= (FLAT if dual.obstacle else 2 * EPS * np.abs(scores).max()):
        return None
    curvatures = _curvatures(dual, i)
    # A pair's best move raises D by slope²/(2·curvature).
    j = int((pair_slopes / np.sqrt(curvatures)).argmax())
    return i, j, pair_slopes[j] / curvatures[j]


def _curvatures(dual: Dual, i: int) -> Floats:
    """‖φ(xᵢ) − φ(xⱼ)‖² for each j. Coincident points get a tiny one, and so move to a bound."""
    diagonal = dual.gram.diagonal
    least = max(EPS * abs(diagonal[i]), 1e-200)
    distances: Floats = diagonal + diagonal[i] - 2 * dual.gram.column(i)
    return np.maximum(distances, least)
