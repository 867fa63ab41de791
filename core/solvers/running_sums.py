"""The perceptrons' running sums, which carry a bound on their rounding error.

A score within that bound of 0 is 0, as on paper, so that a run makes the textbook's updates.
"""

from collections.abc import Sequence

import numpy as np

from core.kernels import DistanceKernel
from core.problem import EPS, Floats, Mask
from core.rounding import snapped
from core.solvers.gram import Gram

# A generous count of the roundings in one kernel value, which grow with the degree or exponent.
_KERNEL_ROUNDINGS = 32.0


class WeightSum:
    """w̃ as a sum of terms y x̃. Adding one gives a new sum, so a step can keep its own.

    `error` bounds how far each entry of `value` is from the sum on paper.
    """

    def __init__(self, value: Floats, error: Floats, unit_error: Floats) -> None:
        self.value, self.error, self._unit_error = value, error, unit_error
        self._sizes = np.abs(value)
        self.dot_error = error + len(value) * EPS * self._sizes

    @classmethod
    def starting_at(cls, start: Floats, bias: bool) -> WeightSum:
        unit_error = np.full(len(start), EPS)
        if bias and not start[-1]:
            unit_error[-1] = 0  # the constant's weight stays a whole number, and rounds nothing
        return cls(start, 2 * EPS * np.abs(start), unit_error)

    def __add__(self, term: Floats) -> WeightSum:
        error = self.error + self._unit_error * (self._sizes + np.abs(term))
        return WeightSum(snapped(self.value + term, error), error, self._unit_error)

    def dot_each(self, points: Floats, sizes: Floats) -> Floats:
        """w̃·p for each row p. `sizes` is |points|, which the caller need only work out once."""
        return snapped(points.dot(self.value), sizes.dot(self.dot_error))

    def dot(self, point: Floats) -> float:
        product = float(point[None].dot(self.value)[0])
        return product if abs(product) > np.abs(point).dot(self.dot_error) else 0.0


def highest(sums: Sequence[WeightSum], points: Floats, sizes: Floats) -> Mask:
    """For each w̃ (a row) and each point (a column), whether no other w̃ scores more on paper."""
    scores = np.array([w.value for w in sums]) @ points.T
    errors = np.array([w.dot_error for w in sums]) @ sizes.T
    return np.asarray(scores + errors >= (scores - errors).max(axis=0))


class KernelSums:
    """Σ aᵢyᵢ k(xᵢ, x) at every training point x."""

    def __init__(self, gram: Gram, y: Floats) -> None:
        self._gram, self._y = gram, y
        self._values, self._errors = np.zeros((2, len(y)))
        # A kernel of x·z can cancel, so its rounding goes by ‖φ(x)‖‖φ(z)‖ and not by its own size.
        self._cancels = not isinstance(gram.kernel, DistanceKernel)
        self._lengths = np.sqrt(np.abs(gram.diagonal))

    def add(self, i: int) -> None:
        """Add yᵢ k(xᵢ, x)."""
        column = self._gram.column(i)
        self._values += self._y[i] * column
        sizes = self._lengths[i] * self._lengths if self._cancels else column
        self._errors += EPS * (np.abs(self._values) + _KERNEL_ROUNDINGS * sizes)

    def margins(self, b: float) -> Floats:
        """y·f(x) at every point."""
        return snapped(self._y * (self._values - b), self._errors)
