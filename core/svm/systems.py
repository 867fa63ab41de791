"""The linear system of a Newton step, from a Gram matrix or from explicit features.

The clipped points' weights change by a given amount. The free points' change δ and that of b solve

    ridge·δ + Δf = residuals  at the free points,      Σδ = missing.
"""

from abc import ABC, abstractmethod
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from core.problem import EPS, Floats, Indices
from core.svm.cholesky import Cholesky
from core.svm.rows import GramRows

# From this many free points on, a Cholesky factor in strips is quicker than NumPy's LU.
_MANY_FREE = 200
# Up to this many, an SVD takes no longer than a few other calls of NumPy.
_FEW_FREE = 30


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
        # Until a Cholesky factor has failed, or lost more digits than LU would.
        self.is_regular = True

    def step(
        self, free: Indices, change: Floats, residuals: Floats, missing: float, ridge: float
    ) -> NewtonStep:
        if len(free) >= _MANY_FREE and self.is_regular:
            with suppress(np.linalg.LinAlgError):
                return self._by_cholesky(free, change.copy(), residuals, missing, ridge)
            self.is_regular = False
        return self._by_lu(free, change, residuals, missing, ridge)

    def _by_cholesky(
        self, free: Indices, change: Floats, residuals: Floats, missing: float, ridge: float
    ) -> NewtonStep:
        def strip(rows: slice) -> Floats:
            return self.K.take(free[rows], axis=0).take(free[rows.start :], axis=1)

        targets = residuals - self.K.dot(change)[free]
        # Copies of one point make K singular, however long that point is.
        ridges = np.maximum(ridge, len(free) * EPS * self.lengths[free] ** 2)
        change[free], shift = _balanced(Cholesky(strip, ridges), targets.copy(), missing)
        step = self._step_for(change, shift)
        errors = np.abs(ridge * change[free] + step.decision[free] - residuals)
        if not errors.max() <= 1e-6 * np.abs(targets).max() + 1e-15:
            raise np.linalg.LinAlgError
        return step

    def _step_for(self, change: Floats, shift: float) -> NewtonStep:
        scores = self.K.dot(change)
        return NewtonStep(change, change, scores + shift, change.dot(scores))

    def _by_lu(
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
        return self._step_for(change, solution[m] * self.unit)


class LargeGramSystem(System):
    """The same, for too many points to hold K: its entries are computed when they are needed."""

    rounding = EPS / 4

    def __init__(
        self, rows: GramRows, members: Indices, n: int, lengths: Floats, unit: float
    ) -> None:
        super().__init__(lengths, len(members), len(members) * EPS * unit)
        self.rows, self.members, self.n = rows, members, n

    def step(
        self, free: Indices, change: Floats, residuals: Floats, missing: float, ridge: float
    ) -> NewtonStep:
        # These have an entry for each of the n points.
        moves, targets, delta = np.zeros((3, self.n))
        moves[self.members], targets[self.members[free]] = change, residuals
        scores, ordered = self.rows.times(moves), self.rows.in_order(self.members[free])
        factor = Cholesky(partial(self.rows.strip, ordered), np.full(len(free), ridge))
        delta[ordered], shift = _balanced(factor, (targets - scores)[ordered], missing)
        change += delta[self.members]
        scores = (scores + self.rows.times(delta))[self.members]
        return NewtonStep(change, change, scores + shift, float(change @ scores))


def with_constant(features: Floats, lengths: Floats) -> Floats:
    """The columns of a `FeatureSystem`, with a constant as large as the points."""
    return np.vstack([features.T, np.full(len(lengths), lengths.sum() / len(lengths))])


class FeatureSystem(System):
    """w is held as a vector, which stays accurate when Σ aᵢφ(xᵢ) cancels all its digits."""

    rounding = 0.0

    def __init__(self, columns: Floats, lengths: Floats) -> None:
        """A point is a column. The last row is a constant feature, whose weight isn't penalised."""
        # The SVD resolves singular values to about 1e-14 of the largest, and this is the square.
        super().__init__(lengths, len(columns) - 1, 1e-28 * float(lengths.max()) ** 2)
        self.columns, self.constant = columns, float(columns[-1, 0])

    def among(self, members: Indices) -> FeatureSystem:
        return FeatureSystem(self.columns.take(members, axis=1), self.lengths[members])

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
            problem = rows, residuals - level, w_change[:-1] + missing * mean, ridge
            delta, w[:-1] = _by_inner_products(*problem) or _by_svd(*problem)
            change[free] = delta + (missing - delta.sum()) / m
            w[-1] = (level - ridge * missing / m - mean @ w[:-1]) / self.constant
        return NewtonStep(change, moved := w[:-1], w.dot(self.columns), moved.dot(moved))


def _balanced(
    factor: Cholesky[np.float64], targets: Floats, missing: float
) -> tuple[Floats, float]:
    """δ and the shift of f, where (K + ridge)·δ + shift = targets and Σδ = missing."""
    delta, per_shift = factor.solve(targets), factor.solve(np.ones(len(targets)))
    shift = (delta.sum() - missing) / per_shift.sum()
    return delta - shift * per_shift, shift


def _by_inner_products(
    rows: Floats, targets: Floats, w_change: Floats, ridge: float
) -> tuple[Floats, Floats] | None:
    """The answer of `_by_svd` in a tenth of the time, or None where rounding would spoil it."""
    m, d = rows.shape
    if not _FEW_FREE < m <= d + 1:
        return None
    # The rows and the targets sum to 0. The constant keeps K regular, and δ's sum at 0.
    K, right = rows @ rows.T, targets - rows @ w_change
    size = K.trace()
    K += size / m**2
    K.flat[:: m + 1] += max(ridge, EPS * size)
    delta = np.linalg.solve(K, right)
    w = w_change + delta @ rows
    error = np.abs(ridge * delta + rows @ w - targets).max()
    return (delta, w) if error <= 1e-10 * np.abs(targets).max() else None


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
