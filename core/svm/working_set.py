"""Give Newton's method a good start and the points that matter, until all meet their conditions.

"Empirical" means what it does in newton.py: such a number sets only the speed, and not by much.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np

from core.problem import Floats, Indices
from core.svm.admm import estimate
from core.svm.box import BoxConstraint
from core.svm.cholesky import low_rank
from core.svm.conditions import Conditions, conditions, feasible
from core.svm.newton import Start, minimise
from core.svm.spaces import Solution, Solved, Space
from core.svm.systems import FeatureSystem, with_constant

# A step costs n·rank², so past this, or past n/6, the factor saves little over the true kernel.
_MAX_RANK = 512
# A guard only: rounds that make no progress end the fit sooner.
_MAX_ROUNDS = 30
# Points added to every working set, as a small count foresees too few that will move. Empirical.
_SPARE = 30
# With more axes than this, a low-rank factor is seldom near enough to be worth trying.
_FEW_AXES = 3
# With fewer dimensions of w than this, Newton's steps cost no more than ADMM's start. Empirical.
_MANY_DIMENSIONS = 100


def attempts(space: Space, y: Floats, C: float, last: Solved | None) -> Iterator[Solution]:
    """The optimum from one start after another, the quickest first, until the caller proves one."""
    if not space.longest:
        yield _on_one_spot(space, y, C)
        return
    # With few axes, few weights are free, and a kernel's K is near a matrix of low rank.
    is_flat = space.X.shape[1] <= _FEW_AXES
    is_warm = last is not None and _free_count(last) >= _MANY_DIMENSIONS
    starts = [_from_estimate(space, y, C, last if is_warm else None), _from_factor(space, y, C)]
    if is_flat and not is_warm:
        starts = [] if space.whole else starts[::-1]
    is_tried = False
    for solution in chain(*starts):
        is_tried = True
        yield solution
    # With a kernel on many points, this one is too slow to follow another.
    if space.whole or not is_tried:
        start, everyone = _cold_start(space, y, C), np.arange(len(y))
        yield _rounds(space, y, C, space.zero(), start, everyone, shrinking=True)


def carried(space: Space, y: Floats, C: float, last: Solved) -> Solution | None:
    """The last optimum as it is, or scaled to the new bound, if that is the optimum still."""
    solution, box = last.solution, BoxConstraint.of(y, C)
    if (at_bound := np.abs(solution.weights) == last.C).any():
        if _free_count(last) > 1 or math.inf == C:
            return None
        solution = space.scaled(solution, C / last.C)
        solution.weights[at_bound] = y[at_bound] * C
    is_inside = np.abs(solution.weights).max() <= C
    return solution if is_inside and conditions(space, y, box, solution).met else None


def _free_count(solved: Solved) -> int:
    c = np.abs(solved.solution.weights)
    return int(np.count_nonzero((c > 0) & (c < solved.C)))


def _from_estimate(space: Space, y: Floats, C: float, last: Solved | None) -> Iterator[Solution]:
    if space.dimension < _MANY_DIMENSIONS or not (near := estimate(space, y, C, last)):
        return
    box, solution, (residuals, free, excess, _) = BoxConstraint.of(y, C), near.solution, near.state
    needed = free | (excess > 0) | (solution.weights != near.clipped)
    distances = np.where(needed, 0, np.abs(residuals))

    def within(distance: float) -> Indices:
        # Copies of the free points are on the margin too, but needn't all join them.
        count = min(np.count_nonzero(distances <= distance), 2 * np.count_nonzero(needed))
        return space.rows.hold(_smallest(np.where(needed, -1, distances), _SPARE + int(count)))

    # If the right points are free, one step with next to no ridge ends the fit.
    start = Start(solution.weights, residuals, near.clipped, free, 1e-10 / near.size)
    if near.settled:
        with suppress(np.linalg.LinAlgError):
            found = _improve(space, box, solution, start, within(0), tolerance=1e-12, max_steps=3)
            if conditions(space, y, box, found).met:
                yield found
    start = start._replace(ridge=(1e-3 if near.settled else 0.1) / near.size)
    yield _rounds(space, y, C, solution, start, within(0.02))


def _from_factor(space: Space, y: Floats, C: float) -> Iterator[Solution]:
    if space.whole or (low := _low_rank_factor(space, C)) is None:
        return
    # Copies of a few points have an exact factor, and would all be free in a working set.
    factor, is_exact = low
    box, start = BoxConstraint.of(y, C), _cold_start(space, y, C)
    # The factor's optimum is cheap, and tells most points which side of the margin is theirs.
    system = FeatureSystem(with_constant(factor, space.lengths), space.lengths)
    weights, w = minimise(system, box, 0, start, 1e-13 if is_exact else 0.01, shrinking=True)
    weights = feasible(space, box, weights)
    guess = conditions(space, y, box, Solution(weights, weights, factor @ w))
    solution = space.advance(space.zero(), weights, weights)
    residuals, _, _, met = conditions(space, y, box, solution)
    if met:
        yield solution
    factor_error = float(np.abs(residuals - guess.residuals).max())
    distances = np.abs(guess.residuals)
    # Points within a few of the factor's errors of the margin may yet change sides. Empirical.
    members = _smallest(distances, _SPARE + int(np.count_nonzero(distances <= 3 * factor_error)))
    start = Start(weights, residuals, weights, guess.free, start.ridge * min(1, factor_error))
    yield _rounds(space, y, C, solution, start, members)


def resume(space: Space, y: Floats, C: float, solution: Solution, old_C: float) -> Solution:
    """The optimum, from that for a nearby C."""
    if not space.longest:
        return _on_one_spot(space, y, C)
    box, (residuals, free, _, _) = (
        BoxConstraint.of(y, C),
        conditions(space, y, BoxConstraint.of(y, old_C), solution),
    )
    at_bound = np.abs(solution.weights) == old_C
    centre = box.clip(np.where(at_bound, y * C, solution.weights))
    members = np.arange(len(y))
    if not space.whole:
        # A small change of C frees about as many points again, some of them from the bound.
        count = _SPARE + 2 * int(np.count_nonzero(free)) + int(np.count_nonzero(at_bound)) // 10
        members = _smallest(np.abs(residuals), count)
        if at_bound.any():
            # Scaling takes the points outside the working set to their new bound at no cost.
            solution = space.scaled(solution, C / old_C)
            solution.weights[at_bound] = centre[at_bound]
            residuals = y + C / old_C * (residuals - y)
    # A near start can skip the first stages. Empirical.
    start = Start(solution.weights, residuals, centre, free, _first_ridge(space, C) / 30)
    return _rounds(space, y, C, solution, start, members)


def _rounds(
    space: Space,
    y: Floats,
    C: float,
    solution: Solution,
    start: Start,
    members: Indices,
    *,
    shrinking: bool = False,
) -> Solution:
    """Optimise the members' weights, check every point, and repeat while that makes progress."""
    box = BoxConstraint.of(y, C)
    best, least, idle = solution, math.inf, 0
    for _ in range(_MAX_ROUNDS):
        try:
            solution = _improve(space, box, solution, start, members, shrinking=shrinking)
        except np.linalg.LinAlgError:
            break
        state = conditions(space, y, box, solution)
        if state.met:
            return solution
        worst = float(state.excess.max())
        idle = 0 if worst < least / 2 else idle + 1
        if worst < least:
            best, least = solution, worst
        # With every point in the set, no progress means rounding. A part gets time to grow.
        if idle > (1 if len(members) == len(y) else 8) or not math.isfinite(worst):
            break
        members, shrinking = _widened(state, len(members)), False
        ridge = _first_ridge(space, C) * min(1, worst)
        start = Start(solution.weights, state.residuals, solution.weights, state.free, ridge)
    return best


def _improve(
    space: Space,
    box: BoxConstraint,
    solution: Solution,
    start: Start,
    members: Indices,
    **options: Any,
) -> Solution:
    weights = solution.weights.copy()
    weights[members] = 0
    weights[members], moved = minimise(
        space.system(members), box.among(members), -weights.sum(), start.among(members), **options
    )
    return space.advance(solution, feasible(space, box, weights), moved)


def _cold_start(space: Space, y: Floats, C: float) -> Start:
    """All weights are 0, and only a sample is free, as the first step needn't be a good one."""
    # A step is cubic in the free points with a Gram matrix, and linear with features. Empirical.
    sample = 75 if space.whole and space.dimension == len(y) else 600
    zero, free = np.zeros(len(y)), np.arange(len(y)) % (1 + len(y) // sample) == 0
    return Start(zero, y, zero, free, _first_ridge(space, C))


def _first_ridge(space: Space, C: float) -> float:
    """Large enough that the first stages are easy, against C and the kernel's scale. Empirical."""
    return 0.1 / C + 0.015 * float(space.lengths @ space.lengths) / len(space.X)


def _low_rank_factor(space: Space, C: float) -> tuple[Floats, bool] | None:
    """A low-rank factor that moves f by much less than the margin, and whether it is exact."""
    n, scale = len(space.X), space.longest**2
    # n errors of random sign, each weighed by up to C, move f by about C·√n times their size.
    wanted = min(max(1 / (C * math.sqrt(n)), 1e-11 * scale), 1e-2 * scale)
    factor, error = low_rank(space.rows, space.lengths**2, wanted, min(_MAX_RANK, n // 6))
    # A factor that misses by far more would pick the wrong points.
    return (factor, error <= 1e-14 * scale) if error <= 100 * wanted else None


def _widened(state: Conditions, count: int) -> Indices:
    """The free points, the violators, and half as many again from near the margin."""
    needed = state.free | (state.excess > 0)
    count = max(count, _SPARE + 3 * int(np.count_nonzero(needed)) // 2)
    return _smallest(np.where(needed, 0, np.abs(state.residuals)), count)


def _smallest(values: Floats, count: int) -> Indices:
    if count >= len(values):
        return np.arange(len(values))
    return np.argpartition(values, count)[:count]


def _on_one_spot(space: Space, y: Floats, C: float) -> Solution:
    """w is 0. The smaller class is at the bound, and the larger one shares the same total."""
    sizes = np.where(y > 0, np.count_nonzero(y > 0), np.count_nonzero(y < 0))
    return space.zero()._replace(weights=y * C * (sizes.min() / sizes))
