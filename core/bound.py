"""The perceptron's convergence bound, T ≤ R²/ρ²."""

import sys
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from core.geometry.separability import best_separator, separator_along
from core.problem import (
    EPS,
    Floats,
    Indices,
    InvalidInput,
    as_vector,
    augmented,
    finite,
    frozen,
    labelled,
)


@dataclass(frozen=True, eq=False)
class Bound:
    """R = max ‖x̃ᵢ‖, ρ = min yᵢ w_f·x̃ᵢ, and `updates` = R²/ρ².

    `separator` is the unit vector w_f, with its constant last. `farthest` and `nearest` are the
    indices of the points that set R and ρ.
    """

    radius: float
    rho: float
    updates: float
    separator: Floats
    farthest: Indices
    nearest: Indices


@np.errstate(over="ignore", invalid="ignore")
def mistake_bound(X: ArrayLike, y: ArrayLike, *, separator: ArrayLike | None = None) -> Bound:
    """The tightest bound, or the looser one that a given separator w_f = (w, w₀) proves.

    Raises NotSeparable, with the evidence, if there is no bound.
    """
    X, y = labelled(X, y)
    points = augmented(X)
    squares = finite(np.einsum("ij,ij->i", points, points))
    if separator is None:
        found = best_separator(X, y)
    elif given := separator_along(X, y, as_vector(separator, "separator", points.shape[1])):
        found = given
    else:
        raise InvalidInput("This w_f doesn't put every point strictly on its own side.")

    largest = float(squares.max())
    if (updates := Fraction(largest) * found.inverse_square) > sys.float_info.max:
        raise InvalidInput("The classes are separable, but R²/ρ² is too large for floating point.")
    w, rho = found.direction, float(found.inverse_square) ** -0.5
    rounding = 4 * EPS * len(w) * (np.abs(points) @ np.abs(w))
    # A rounded w_f is only good to about 1e-9, so points that near to ρ also count as nearest.
    return Bound(
        radius=largest**0.5,
        rho=rho,
        updates=float(updates),
        separator=frozen(w),
        farthest=frozen(np.flatnonzero(squares >= largest * (1 - 4 * EPS))),
        nearest=frozen(np.flatnonzero(y * (points @ w) <= rho * (1 + 1e-9) + rounding)),
    )
