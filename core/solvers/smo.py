"""Sequential minimal optimisation: maximise the dual exactly over one pair of cᵢ at a time.

The steepest cᵢ is paired with the cⱼ that gains most, to second order. SMO is slow where C is
large and the classes overlap, as it then takes many short steps to carry a cᵢ up to C.
"""

import numpy as np
from numpy.typing import ArrayLike

from core.kernels import LINEAR, Kernel
from core.problem import EPS, Floats
from core.solvers.dual import STALLED, Dual, DualStep
from core.steps import Solver
from core.svm.newton import Box

# With no gap to go by, a run ends where no pair's slope is steeper than this, as LIBSVM's does.
FLAT = 1e-3


def smo(X: ArrayLike, y: ArrayLike, lam: float, kernel: Kernel = LINEAR) -> Solver[DualStep]:
    """Each step touches two points. λ = 0 is the hard margin."""
    return _smo(Dual(X, y, lam, kernel))


def _smo(dual: Dual) -> Solver[DualStep]:
    y, gram, n = dual.y, dual.gram, len(dual.y)
    # Each cᵢyᵢ lies between these. A step raises one and lowers another, which keeps their sum 0.
    low, high = Box.of(y, dual.C)
    weights, scores = np.zeros((2, n))
    step = dual.step(0, weights, scores, [], 0)
    yield step
    # In the soft margin's box even a dual that isn't concave has a summit to climb.
    if dual.obstacle and not dual.lam:
        return dual.obstacle

    while not (stop := dual.verdict(step)):
        slopes = y - scores
        i = int(np.where(weights < high, slopes, -np.inf).argmax())
        gains = np.where(weights > low, np.maximum(slopes[i] - slopes, 0), 0)
        if gains.max() <= (FLAT if dual.obstacle else 2 * EPS * np.abs(scores).max()):
            return dual.obstacle or STALLED
        curvatures = _curvatures(dual, i)
        j = int((gains / np.sqrt(curvatures)).argmax())

        room_i, room_j = high[i] - weights[i], weights[j] - low[j]
        move = min(gains[j] / curvatures[j], room_i, room_j)
        # A cᵢ that reaches its bound, to within rounding, is set to exactly that bound.
        reach = move * (1 + 64 * EPS)
        raised = high[i] if room_i <= reach else weights[i] + move
        lowered = low[j] if room_j <= reach else weights[j] - move
        if raised == weights[i] and lowered == weights[j]:
            return dual.obstacle or STALLED
        scores += (raised - weights[i]) * gram.column(i) + (lowered - weights[j]) * gram.column(j)
        weights[i], weights[j] = raised, lowered

        t, c = step.t + 1, np.abs(weights)
        step = dual.step(t, c, scores, [i, j], 2 * n * t)
        if dual.verdict(step):
            # Running sums drift, so a verdict must also hold for scores summed afresh.
            scores = gram.times(weights)
            step = dual.step(t, c, scores, [i, j], step.work)
        yield step
    return stop


def _curvatures(dual: Dual, i: int) -> Floats:
    """‖φ(xᵢ) − φ(xⱼ)‖² for each j. Coincident points get a tiny one, and so move to a bound."""
    diagonal = dual.gram.diagonal
    least = max(EPS * abs(diagonal[i]), 1e-200)
    distances: Floats = diagonal + diagonal[i] - 2 * dual.gram.column(i)
    return np.maximum(distances, least)
