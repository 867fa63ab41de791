"""SMO's step on the weights cᵢyᵢ: raise one and lower another, which keeps their sum 0.

D's slope along weight i is yᵢ − w·φ(xᵢ). Along a pair D is a parabola, with the slope
slopeᵢ − slopeⱼ and the curvature ‖φ(xᵢ) − φ(xⱼ)‖², so its top is at their quotient.
"""

import numpy as np

from core.problem import EPS, Floats
from core.svm.box import BoxConstraint

# A weight is the sum of many moves, so one that should meet its bound can miss by some roundings.
_WITHIN_ROUNDING = 1 + 64 * EPS


def steepest_to_raise(weights: Floats, slopes: Floats, box: BoxConstraint) -> int:
    return int(np.where(weights < box.high, slopes, -np.inf).argmax())


def update_pair(
    weights: Floats, box: BoxConstraint, i: int, j: int, best_move: float
) -> tuple[float, float, float]:
    """Raise weight i and lower weight j in place, by as much of `best_move` as the box allows.

    Returns that move, and the change in each weight once it is rounded.
    """
    old_i, old_j, high, low = weights[i], weights[j], box.high[i], box.low[j]
    room_i, room_j = high - old_i, old_j - low
    move = min(best_move, room_i, room_j)
    weights[i] = new_i = high if room_i <= move * _WITHIN_ROUNDING else old_i + move
    weights[j] = new_j = low if room_j <= move * _WITHIN_ROUNDING else old_j - move
    return move, new_i - old_i, new_j - old_j
