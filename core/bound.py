"""The perceptron's convergence bound, T ≤ R²/ρ²."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.problem import Floats, Indices, InvalidInput, augmented, labelled
from core.separability import best_separator


@dataclass(frozen=True, eq=False)
class Bound:
    radius: float
    rho: float
    updates: float
    separator: Floats
    farthest: Indices
    nearest: Indices


def mistake_bound(X: ArrayLike, y: ArrayLike, *, separator: ArrayLike | None = None) -> Bound:
    X, y = labelled(X, y)
    w = best_separator(X, y) if separator is None else np.asarray(separator, dtype=float)
    w = w / np.linalg.norm(w)
    lengths, heights = np.linalg.norm(augmented(X), axis=1), y * (augmented(X) @ w)
    R, rho = float(lengths.max()), float(heights.min())
    if rho <= 0:
        raise InvalidInput("This line does not separate the classes.")
    farthest = np.flatnonzero(lengths >= R * (1 - 1e-12))
    return Bound(R, rho, (R / rho) ** 2, w, farthest, np.flatnonzero(heights <= rho + 1e-12 * R))
