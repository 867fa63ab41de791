"""The linear system of a Newton step, from a Gram matrix or from explicit features.

The clipped points' weights change by a given amount. The free points' change δ and that of b solve

    ridge·δ + Δf = residuals  at the free points,      Σδ = missing.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from core.kernels import Kernel
from core.problem import EPS, Floats, Indices
from core.svm.cholesky import solve_gram


class Step(NamedTuple):
    """The changes in the weights, in f at every point and in w, with ‖Δw‖²."""

    weights: Floats
    decision: Floats
    w: Floats
    square: float


class System(ABC):
    """`lengths` are the ‖φ(xᵢ)‖, and w has `dimension` coordinates."""

    rounding: float

    def __init__(self, lengths: Floats, dimension: int, least_ridge: float) -> None:
        self.lengths = lengths
        self.longest = float(self.lengths.max())
        self.dimension = dimension
        self.least_ridge = least_ridge

    @abstractmethod
    def step(
        self, free: Indices, change: Floats, residuals: Floats, missing: float, ridge: float
    ) -> Step:
        """`change` is zero at the free points, and δ is written into it."""


class GramSystem(System):
    """w is held as its weights on the φ(xᵢ)."""

    rounding = EPS / 4

    def __init__(self, K: Floats, lengths: Floats, unit: float) -> None:
        super().__init__(lengths, len(K), 16 * EPS * unit)
        self.K, self.unit = K, unit

    def step(
        self, free: Indices, change: Floats, residuals: Floats, missing: float, ridge: float
    ) -> Step:
        m, rows = len(free), self.K.take(free, axis=0)
        matrix, right = np.empty((m + 1, m + 1)), np.empty(m + 1)
        matrix[:m, :m] = rows.take(free, axis=1)
        matrix[m] = matrix[:, m] = self.unit
        diagonal = matrix.ravel()[:: m + 2]
        diagonal += np.maximum(ridge, 16 * EPS * diagonal)
        diagonal[m] = 0
        right[:m], right[m] = residuals - rows @ change, missing * self.unit
        solution = np.linalg.solve(matrix.T, right)
        change[free] = solution[:m]
        scores = self.K @ change
        return Step(change, scores + solution[m] * self.unit, change, float(change @ scores))


class LargeGramSystem(System):
    """The same, for too many points to hold K: its entries are computed when they are needed."""

    rounding = EPS / 4

    def __init__(self, kernel: Kernel, X: Floats, lengths: Floats, unit: float) -> None:
        super().__init__(lengths, len(X), len(X) * EPS * unit)
        self.kernel, self.X = kernel, X

    def step(
        self, free: Indices, change: Floats, residuals: Floats, missing: float, ridge: float
    ) -> Step:
        X, changed = self.X, change.nonzero()[0]
        scores = self.kernel.sums(X[changed], change[changed], X)
        right = np.column_stack([residuals - scores[free], np.ones(len(free))])
        spread, per_shift = solve_gram(self.kernel, X[free], ridge, right).T
        shift = (spread.sum() - missing) / per_shift.sum()
        change[free] = spread - shift * per_shift
        clipped = np.delete(np.arange(len(X)), free)
        scores[clipped] += self.kernel.sums(X[free], change[free], X[clipped])
        scores[free] = residuals - ridge * change[free] - shift
        return Step(change, scores + shift, change, float(change @ scores))


class FeatureSystem(System):
    """w is held as a vector, which stays accurate when Σ aᵢφ(xᵢ) cancels all its digits."""

    rounding = 0.0

    def __init__(self, features: Floats, lengths: Floats) -> None:
        super().__init__(lengths, features.shape[1], 1e-28 * lengths.max() ** 2)
        self.features = features

    def step(
        self, free: Indices, change: Floats, residuals: Floats, missing: float, ridge: float
    ) -> Step:
        # Measuring from the free points' mean takes b and the sum out of the system.
        m, rows = len(free), self.features.take(free, axis=0)
        mean, level = np.full(m, 1 / m) @ rows, residuals.sum() / m
        rows -= mean
        pull = change @ self.features + missing * mean
        spread, w = _ridge_regression(rows, residuals - level, pull, ridge)
        change[free] = spread + (missing - spread.sum()) / m
        decision = self.features @ w + (level - ridge * missing / m - mean @ w)
        return Step(change, decision, w, float(w @ w))


def _ridge_regression(
    rows: Floats, targets: Floats, pull: Floats, ridge: float
) -> tuple[Floats, Floats]:
    """δ and w, where ridge·δ + rows·w = targets and w = pull + δ·rows."""
    m, d = rows.shape
    if d <= m + 200 and ridge > 1e-9 * np.vdot(rows, rows):
        normal = rows.T @ rows
        normal.ravel()[:: d + 1] += ridge
        w = np.asarray(np.linalg.solve(normal, targets @ rows + ridge * pull), dtype=np.float64)
        return (targets - rows @ w) / ridge, w
    # The normal equations would lose too many digits here.
    U, S, V = np.linalg.svd(rows, full_matrices=False)
    along, pull_along, damping = targets @ U, V @ pull, S * S + ridge
    spread = U @ ((along - S * pull_along) / damping)
    w = ((S * along + ridge * pull_along) / damping) @ V
    if m > d:
        spread += _outside(targets - U @ along, U) / ridge
    elif m < d:
        w += _outside(pull - pull_along @ V, V.T)
    return spread, w


def _outside(vector: Floats, basis: Floats) -> Floats:
    """Project out the basis a second time, as the first leaves its rounding error there."""
    return vector - basis @ (vector @ basis)
