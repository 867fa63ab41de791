"""Projected coordinate ascent on the dual.

Move each cᵢ in turn along 1 − yᵢf(xᵢ), then project c onto the nearest feasible vector. The
projection shifts the other cⱼ too, so D need not rise at every step, and SMO needs far fewer.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from core.kernels import LINEAR, Kernel
from core.problem import Floats, Indices, Mask
from core.solvers.dual import STALLED, Dual, DualStep
from core.solvers.progress import DIVERGED, EXPLODED, Overshoot, as_rate
from core.steps import Solver

# Under 2, past which steps overshoot. This and _BEST_B_WEIGHT are empirical: on 40-point data sets
# at λ = 0.01, the gap after 1,000 steps was smaller than with a few times more or less.
_RELAXATION = 1.6
_BEST_B_WEIGHT = 0.01
# A curvature under this is 0 but for rounding, and a step of 1/curvature would overflow.
_FLAT = 1e-200


def coordinate_ascent(
    X: ArrayLike, y: ArrayLike, lam: float, kernel: Kernel = LINEAR, *, rate: float = 1.0
) -> Solver[DualStep]:
    """Each step touches the one point it moves. A cᵢ that is held by its bound loses its turn."""
    rate = as_rate(rate)
    return _coordinate_ascent(Dual(X, y, lam, kernel), rate)


def nearest_feasible(v: Floats, y: Floats, C: float) -> Floats:
    """The c nearest to v with 0 ≤ cᵢ ≤ C and Σ cᵢyᵢ = 0: clip(v − μy, 0, C) for the right μ.

    As μ grows, each cᵢyᵢ falls at slope 1 between two kinks, and so their sum falls through 0.
    """
    # No cᵢ of the answer exceeds this, and the hard margin needs a finite C for its kinks.
    C = min(C, 2 * float(np.abs(v).sum()))
    # Points that no step has moved share their kinks, so a large set has few that differ.
    starts, counts = _distinct(y * v - C * (y > 0))
    kinks = np.concatenate([starts, starts + C])
    order = kinks.argsort()
    kinks, falling = kinks[order], np.concatenate([counts, -counts])[order].cumsum()
    fallen = (falling[:-1] * (kinks[1:] - kinks[:-1])).cumsum()
    piece = min(int(fallen.searchsorted(C * np.count_nonzero(y > 0))), len(fallen) - 1)
    mu = kinks[piece : piece + 2].mean()
    # The sum is linear on this piece, so one Newton step lands on its zero.
    mu += (v - mu * y).clip(0, C) @ y / max(falling[piece], 1)
    c: Floats = (v - mu * y).clip(0, C)
    return c


def _distinct(values: Floats) -> tuple[Floats, Indices]:
    """Each value once, with its count. It sorts in place, and takes half of `np.unique`'s time."""
    values.sort()
    (edges,) = np.concatenate([[True], values[1:] != values[:-1], [True]]).nonzero()
    return values[edges[:-1]], edges[1:] - edges[:-1]


def _coordinate_ascent(dual: Dual, rate: float) -> Solver[DualStep]:
    y, n = dual.y, len(dual.y)
    c, scores = np.zeros((2, n))
    step = dual.step(0, c, scores, [], 0)
    yield step
    if dual.obstacle:
        return dual.obstacle

    curvatures = _curvatures(dual)
    if curvatures.max() < _FLAT:
        return STALLED
    sizes, diverged = rate * (_RELAXATION / np.maximum(curvatures, _FLAT)), _divergence_test(n)
    i, idle, best_b = -1, 0, dual.intercept(scores)
    while not (stop := dual.verdict(step)):
        slopes = 1 - y * (scores - _current_b(dual, c, scores, best_b))
        turn = _next_after(i, (slopes > 0) & (c < dual.C) | (slopes <= 0) & (c > 0))
        if turn is None or idle > n:
            return STALLED
        i, before, c = turn, c, c.copy()

        c[i] += sizes[i] * slopes[i]  # cᵢ ← cᵢ + η (1 − yᵢf(xᵢ))
        c = nearest_feasible(c, y, dual.C)
        scores = dual.gram.times(c * y)
        best_b = dual.intercept(scores)

        changed = int(np.count_nonzero(c != before))
        idle = 0 if changed else idle + 1
        work = step.work + n * (1 if dual.gram.linear else changed)
        step = dual.step(step.t + 1, c, scores, [i], work, best_b)
        yield step
        if diverged(step):
            return DIVERGED
    return stop


def _next_after(i: int, movable: Mask) -> int | None:
    (indices,) = movable.nonzero()
    return int(indices[indices.searchsorted(i + 1) % len(indices)]) if indices.size else None


def _divergence_test(n: int) -> Callable[[DualStep], bool]:
    overshoot, best = Overshoot(n), 0.0

    def diverged(step: DualStep) -> bool:
        nonlocal best
        D = float(step.c.sum()) - step.norm**2 / 2
        best = max(best, D)
        # The projection sets a sound run back a little, so only losing a fifth of D is a bad step.
        return EXPLODED * (1 + best) < -D or overshoot.lasts(bad_step=0.8 * best > D)

    return diverged


def _curvatures(dual: Dual) -> Floats:
    """About the curvature of D along each cᵢ, when the other points share the opposite move."""
    n = len(dual.y)
    towards_mean = dual.gram.times(np.full(n, 1 / n))
    from_mean = np.maximum(dual.gram.diagonal - 2 * towards_mean + towards_mean.mean(), 0)
    # Where D is nearly flat, steps that cross the whole box would only trade one bound for another.
    # With this floor, a slope of 1 crosses about half of it.
    curvatures: Floats = np.maximum(from_mean + from_mean.mean(), 3 / dual.C)
    return curvatures


def _current_b(dual: Dual, c: Floats, scores: Floats, best_b: float) -> float:
    """The mean of b = w·φ(xᵢ) − yᵢ over free cᵢ, weighted by how far each is from its bounds.

    The best b for this w jumps from point to point, and following it makes the run zigzag. It
    gets a small weight, so that it takes over where no cᵢ is free.
    """
    freedom, small = c * (1 - c / dual.C), _BEST_B_WEIGHT * float(c.max()) or 1.0
    total = freedom @ (scores - dual.y) + small * best_b
    return float(total / (freedom.sum() + small))
