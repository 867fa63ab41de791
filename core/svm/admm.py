"""A start for Newton's method where a kernel has many free weights, by ADMM; see docs/solver.md.

Each of Newton's steps needs a new factor of K. The alternating direction method of multipliers
keeps one factor for all its steps, and soon finds which weights are free. It is slow to gain
digits, so single precision is enough for it. It holds the weights twice, until the two agree:

    clipped = clip(unclipped)                                  is in the box,
    weights = the best ones near 2·clipped − unclipped         have the right sum,
    unclipped ← unclipped + relaxation·(weights − clipped).

It runs in rounds, each on the free points and on some of those that break their conditions.
"Empirical" means what it does in newton.py.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.problem import Floats, Indices, Mask
from core.progress import report
from core.svm.box import BoxConstraint
from core.svm.cholesky import Cholesky
from core.svm.conditions import Conditions, conditions
from core.svm.spaces import Solution, Solved, Space

# A guard only: a fit takes about log₂(support vectors) rounds.
_MAX_ROUNDS = 30
# The first round's points. Later ones add as many as have a weight. Empirical.
_FIRST = 160
# Up to here, a first round on all the points is quicker. Empirical.
_ALL_AT_ONCE = 500
# A point with a smaller residual than this may yet change sides. Empirical.
_NEAR_MARGIN = 0.07
# Past this weight times k(x, x), the ridge that suits ADMM is lost in single precision.
_LARGEST_SIZE = 1e4
_RELAXATION = 1.8
# The tolerance on the residuals and the most steps: while many points still join, and after that.
_ROUGH, _FINE = (0.05, 12), (5e-4, 60)
_GOLDEN = (5**0.5 - 1) / 2


Singles = NDArray[np.float32]


class Estimate(NamedTuple):
    """The `solution` has weights that sum to 0, and the `clipped` ones are in the box.

    `state` is that of the clipped weights, with the solution's residuals. `size` is the mean of
    those that aren't 0. If it is `settled`, every point seems to be on its side of the margin.
    """

    solution: Solution
    clipped: Floats
    state: Conditions
    size: float
    settled: bool = False


def estimate(space: Space, y: Floats, C: float, last: Solved | None) -> Estimate | None:
    """It goes on from the `last` optimum. None where Newton's method is better left to itself."""
    try:
        return _rounds(space, y, C, last)
    except np.linalg.LinAlgError:  # single precision is not enough
        return None


def _first(space: Space, y: Floats, C: float, last: Solved | None, typical: float) -> Estimate:
    if last is None:
        zero, state = space.zero(), Conditions(y, np.zeros(len(y), bool), np.ones(len(y)), False)
        return Estimate(zero, zero.weights, state, min(C, 2 / typical))
    solution, has_weight = last.solution, last.solution.weights != 0
    state = conditions(space, y, BoxConstraint.of(y, last.C), solution)._replace(free=has_weight)
    clipped = BoxConstraint.of(y, C).clip(solution.weights)
    return Estimate(solution, clipped, state, float(np.abs(clipped[has_weight]).mean()))


def _rounds(space: Space, y: Floats, C: float, last: Solved | None) -> Estimate | None:
    box, n = BoxConstraint.of(y, C), len(y)
    squares = np.maximum(space.lengths, space.shortest) ** 2
    typical = float(np.sort(squares)[n // 2])
    now, is_whole = _first(space, y, C, last, typical), n <= _ALL_AT_ONCE
    # With a small C, the weights' size is known from the start.
    is_late = (is_whole and C * typical < 6) or last is not None
    for _ in range(_MAX_ROUNDS):
        members = np.arange(n) if is_whole else _members(now, y)
        # With few features, Newton's steps on all the points cost less than a factor of these.
        if not 0 < len(members) <= 6 * space.dimension or now.size * typical > _LARGEST_SIZE:
            return None
        members = space.rows.hold(members)
        effort = _FINE if is_late else _ROUGH
        weights, clipped = _round(space, box, now, members, squares[members] / typical, *effort)
        if not (np.isfinite(weights).all() and (support := int(np.count_nonzero(clipped)))):
            return None
        solution = space.solution_for(weights, space.rows.times(weights))
        state = conditions(space, y, box, solution._replace(weights=clipped))
        size, error = float(np.abs(clipped).sum()) / support, float(state.excess[members].max())
        # A ridge that was chosen for far smaller weights leaves them short of their optimum.
        is_sound = is_late and error < 0.1 and size < 3 * now.size
        # A violation within the round's own error is none, or every copy of a point would join.
        state.excess[state.excess <= 1.01 * min(error, effort[0])] = 0
        violations = state.excess[~state.free]
        now = Estimate(solution, clipped, state, size, is_sound and not (violations > error).any())
        if now.settled:
            break
        violators = int(np.count_nonzero(violations))
        is_whole, is_late = False, violators <= support / 6
        report("Finding the support vectors", support / (support + violators))
    return now if now.settled or not space.whole else None


def _members(now: Estimate, y: Floats) -> Indices:
    """The points whose weights are likely to move, and a limited number of new ones."""
    (residuals, free, excess, _), has_weight = now.state, now.clipped != 0
    may_move = (excess > 0) | (np.abs(residuals) < _NEAR_MARGIN)
    # While f still swings far, a point that has just lost its weight would soon be back.
    swing = excess.sum() / max(1, int(np.count_nonzero(excess))) / 2
    stays = (now.solution.weights != now.clipped) & (np.abs(residuals) < swing)
    chosen: Mask = free | stays | (may_move & has_weight)
    # Violators are drawn by lots that are spread over the rows. The worst are favoured where most
    # weights are free. Where the classes overlap, they would mislead. Empirical.
    support = max(1, int(np.count_nonzero(has_weight)))
    favour = excess ** (0.6 * (np.count_nonzero(free) / support) ** 2)
    lots = np.arange(1, len(y) + 1) * _GOLDEN % 1
    priority = np.where(excess > 0, favour * lots, -np.abs(residuals))
    for side in (y > 0, y < 0):
        waiting = np.flatnonzero(side & may_move & ~has_weight)
        chosen[waiting[np.argsort(-priority[waiting])[: max(_FIRST, support) // 2]]] = True
    return np.flatnonzero(chosen)


def _round(
    space: Space,
    box: BoxConstraint,
    now: Estimate,
    members: Indices,
    squares: Floats,
    tolerance: float,
    max_steps: int,
) -> tuple[Floats, Floats]:
    """Both sets of weights after ADMM on the members, whose k(x, x) are `squares` of the usual.

    The steps work on the change in the weights, in units of `now.size`.
    """
    weights, clipped, unit = now.clipped.copy(), now.clipped.copy(), now.size
    start = weights[members] = now.solution.weights[members]
    state = now.state
    residuals, free, excess = state.residuals[members], state.free[members], state.excess[members]
    box, firmness = box.among(members), np.where(free | (excess > 0), 0, residuals)
    # The points that have left the round go to their bounds, which moves f.
    if len(left := np.flatnonzero(moves := weights - now.solution.weights)):
        residuals = residuals - moves[left] @ space.rows.block(left, members)

    # ADMM is quickest with a ridge of about 1 over a weight: less where that is free, and more
    # where it is firmly on a bound. Empirical.
    room = np.minimum(clipped[members] - box.low, box.high - clipped[members]) / unit
    ridge = 0.7 / np.maximum(1 / squares, room)
    ridge *= np.where(free, 0.25, 1 + 10 * np.minimum(np.abs(firmness), 0.5))
    # With less, single precision would lose it beside K.
    ridge = np.maximum(ridge, 1e-5 * len(members) ** 0.5 * unit * space.lengths[members] ** 2)

    def upper(block: slice) -> Singles:
        K = space.rows.strip(members, block)
        singles = np.multiply(K, unit, out=np.empty(K.shape, np.float32), casting="same_kind")
        # A constant changes nothing while the sum is fixed, and keeps K from slow underflow.
        singles += 1e-9
        return singles

    low, high, old = ((each - start) / unit for each in (*box, clipped[members]))
    vectors = np.array([ridge, residuals, low, high, old + firmness / ridge], np.float32)
    change, inside = _steps(upper, vectors, -float(weights.sum()) / unit, tolerance, max_steps)
    weights[members] += unit * change.astype(np.float64)
    between = box.clip(start + unit * inside.astype(np.float64))
    at_low, at_high = inside <= vectors[2], inside >= vectors[3]
    clipped[members] = np.where(at_low, box.low, np.where(at_high, box.high, between))
    return weights, clipped


def _steps(
    upper: Callable[[slice], Singles],
    vectors: Singles,
    total: float,
    tolerance: float,
    max_steps: int,
) -> tuple[Singles, Singles]:
    """Minimise ½ aᵀKa − residuals·a, with Σa = total and low ≤ a ≤ high."""
    ridge, residuals, low, high, unclipped = vectors
    factor, ones = Cholesky(upper, ridge), np.ones_like(ridge)
    per_total = factor.solve(ones.copy())
    per_total /= per_total.sum()
    for step in range(1, max_steps + 1):
        clipped = np.minimum(np.maximum(unclipped, low), high)
        weights = factor.solve(residuals + ridge * (clipped + clipped - unclipped))
        weights -= (weights.dot(ones) - total) * per_total
        apart = weights - clipped
        unclipped += _RELAXATION * apart
        if step % 3 == 0 and np.abs(ridge * apart).max() <= tolerance:
            break
    return weights, clipped
