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


class NewtonStep(NamedTuple):
    """The changes in the weights, in w and in f at every point, with ‖Δw‖²."""

    weights: Floats
    w: Floats
    decision: Floats
    square: float


class System(ABC):
    """`lengths` are the ‖φ(xᵢ)‖, and w has `dimension` coordinates.

    `rounding` is the relative error of f, and a ridge under `least_ridge` is lost in rounding.
    """

    rounding: float

    def __init__(self, lengths: Floats, dimension: int, least_ridge: float) -> None:
        self.lengths = lengths
        self.longest = float(self.lengths.max())
        self.dimension = dimension
        self.least_ridge = least_ridge

    @abstractmethod
    def step(
        self, free: Indices, change: Floats, residuals: Floats, missing: float, ridge: float
    ) -> NewtonStep:
        """`change` is zero at the free points, and δ is written into it."""


class GramSystem(System):
    """w is held as its weights on the φ(xᵢ)."""

    rounding = EPS / 4

    def __init__(self, K: Floats, lengths: Floats, unit: float) -> None:
        super().__init__(lengths, len(K), 16 * EPS * unit)
        self.K, self.unit = K, unit

    def step(
        self, free: Indices, change: Floats, residuals: Floats, missing: float, ridge: float
    ) -> NewtonStep:
        m, rows = len(free), self.K.take(free, axis=0)
        matrix, right = np.empty((m + 1, m + 1)), np.empty(m + 1)
        matrix[:m, :m] = rows.take(free, axis=1)
        matrix[m] = matrix[:, m] = self.unit
        diagonal = matrix.ravel()[:: m + 2]
        diagonal += np.maximum(ridge, 16 * EPS * diagonal)
        diagonal[m] = 0
        right[:m], right[m] = residuals - rows.dot(change), missing * self.unit
        solution = np.linalg.solve(matrix.T, right)
        change[free] = solution[:m]
        scores = self.K.dot(change)
        return NewtonStep(change, change, scores + solution[m] * self.unit, change.dot(scores))


class LargeGramSystem(System):
    """The same, for too many points to hold K: its entries are computed when they are needed."""

    rounding = EPS / 4

    def __init__(self, kernel: Kernel, X: Floats, lengths: Floats, unit: float) -> None:
        super().__init__(lengths, len(X), len(X) * EPS * unit)
        self.kernel, self.X = kernel, X

    def step(
        self, free: Indices, change: Floats, residuals: Floats, missing: float, ridge: float
    ) -> NewtonStep:
        X, changed = self.X, change.nonzero()[0]
        scores = self.kernel.sums(X[changed], change[changed], X)
        right = np.column_stack([residuals - scores[free], np.ones(len(free))])
        delta, per_shift = solve_gram(self.kernel, X[free], ridge, right).T
        shift = (delta.sum() - missing) / per_shift.sum()
        change[free] = delta - shift * per_shift
        clipped = np.delete(np.arange(len(X)), free)
        scores[clipped] += self.kernel.sums(X[free], change[free], X[clipped])
        scores[free] = residuals - ridge * change[free] - shift
        return NewtonStep(change, change, scores + shift, float(change @ scores))


class FeatureSystem(System):
    """w is held as a vector, which stays accurate when Σ aᵢφ(xᵢ) cancels all its digits."""

    rounding = 0.0

    def __init__(self, features: Floats, lengths: Floats) -> None:
        # The SVD resolves singular values to about 1e-14 of the largest, and this is the square.
        super().__init__(lengths, features.shape[1], 1e-28 * float(lengths.max()) ** 2)
        # A point is a column. The last row is a constant feature, whose weight is not penalised.
        self.constant = float(lengths.sum()) / len(lengths)
        self.columns = np.empty((self.dimension + 1, len(lengths)))
        self.columns[:-1], self.columns[-1] = features.T, self.constant

    def step(
        self, free: Indices, change: Floats, residuals: Floats, missing: float, ridge: float
    ) -> NewtonStep:
        columns, w_change = self.columns.take(free, axis=1), self.columns.dot(change)
        # The normal equations are quickest, and with such a ridge they keep 7 digits.
        if len(w_change) <= len(free) + 200 and ridge > 1e-9 * np.vdot(columns, columns):
            normal = columns.dot(columns.T)
            normal.ravel()[: -1 : len(w_change) + 1] += ridge
            w_change[-1] = -missing * self.constant
            w: Floats = np.linalg.solve(normal, columns.dot(residuals) + ridge * w_change)
            change[free] = (residuals - w.dot(columns)) / ridge
        else:
            # The normal equations would lose too many digits, or be needlessly large.
            # Measuring from the free points' mean takes b and the sum out of the system.
            m = len(free)
            mean, level = columns[:-1].sum(axis=1) / m, residuals.sum() / m
            rows, w = columns[:-1].T - mean, np.empty(len(w_change))
            delta, w[:-1] = _by_svd(rows, residuals - level, w_change[:-1] + missing * mean, ridge)
            change[free] = delta + (missing - delta.sum()) / m
            w[-1] = (level - ridge * missing / m - mean @ w[:-1]) / self.constant
        return NewtonStep(change, moved := w[:-1], w.dot(self.columns), moved.dot(moved))


def _by_svd(rows: Floats, targets: Floats, w_change: Floats, ridge: float) -> tuple[Floats, Floats]:
    """δ and w, where ridge·δ + rows·w = targets and w = w_change + δ·rows."""
    m, d = rows.shape
    U, S, V = np.linalg.svd(rows, full_matrices=False)
    along, w_along, damping = targets.dot(U), V.dot(w_change), S * S + ridge
    delta = U.dot((along - S * w_along) / damping)
    w = ((S * along + ridge * w_along) / damping).dot(V)
    if m > d:
        delta += _outside(targets - U.dot(along), U) / ridge
    elif m < d:
        w += _outside(w_change - w_along.dot(V), V.T)
    return delta, w


def _outside(vector: Floats, basis: Floats) -> Floats:
    """Project out the basis a second time, as the first leaves its rounding error there."""
    return np.asarray(vector - basis @ (vector @ basis))
