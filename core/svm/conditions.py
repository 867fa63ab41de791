"""The optimality (KKT) conditions: no weight that can move would gain by moving."""

from typing import NamedTuple

import numpy as np

from core.problem import EPS, Floats, InvalidInput, Mask
from core.svm.box import BoxConstraint
from core.svm.spaces import Solution, Space

# An error in f adds about as much to J, so this is kept a thousand times under the gap.
TOLERANCE = 1e-11


class Conditions(NamedTuple):
    """`residuals` are y − f, and `excess` is how far each point is from meeting its condition."""

    residuals: Floats
    free: Mask
    excess: Floats
    met: bool


def conditions(space: Space, y: Floats, box: BoxConstraint, solution: Solution) -> Conditions:
    can_rise, can_fall = solution.weights < box.high, solution.weights > box.low
    free, kinks = can_rise & can_fall, solution.scores - y
    if len(on_margin := kinks[free]):
        b = on_margin.sum() / len(on_margin)
    elif not (can_rise.any() and can_fall.any()):  # only weights that have overflowed do neither
        raise InvalidInput(
            "The multipliers grow too large for floating point. Scale the points up."
        )
    else:
        b = (kinks[can_rise].min() + kinks[can_fall].max()) / 2
    # In this order, scores far smaller than 1 keep their digits.
    residuals = (y + b) - solution.scores
    allowed = TOLERANCE * min(1, space.score_bound(solution.weights)) + space.noise(solution)
    rise = np.where(can_rise, residuals, -np.inf) - allowed
    fall = np.where(can_fall, -residuals, -np.inf) - allowed
    # Another b would trade one for the other, so only their sum counts.
    met = bool(rise.max() + fall.max() <= 0)
    return Conditions(residuals, free, np.maximum(np.maximum(rise, fall), 0), met)


def feasible(space: Space, box: BoxConstraint, weights: Floats) -> Floats:
    """Put weights that are within rounding of a bound on it, and restore Σa = 0."""
    below, above = weights - box.low, box.high - weights
    room, largest = np.minimum(below, above), np.abs(weights).max()
    # Only a move that is tiny beside the weights, and changes f by well under TOLERANCE.
    negligible = (1e-12 + 8 * EPS * space.score_bound(weights)) / space.longest
    at_bound = (room <= 1e-10 * largest) & (room * space.lengths <= negligible)
    weights = np.where(at_bound, np.where(below < above, box.low, box.high), weights)
    room[at_bound] = 0
    surplus, total_room = weights.sum(), room.sum()
    if abs(surplus) < total_room:
        weights -= room * (surplus / total_room)
    elif abs(surplus) > 8 * EPS * np.abs(weights).sum():
        heavy = np.sign(weights) == np.sign(surplus)
        weights[heavy] *= max(0, 1 - surplus / weights[heavy].sum())
    return weights
