"""The perceptrons' running sums, which carry a bound on their rounding error.

A score within that bound of 0 is 0, as on paper, so that a run makes the textbook's updates.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from core.kernels import DistanceKernel
from core.problem import EPS, Floats, Mask
from core.rounding import snapped
from core.solvers.gram import Gram

# A generous count of the roundings in one kernel value, which grow with the degree or exponent.
_KERNEL_ROUNDINGS = 32.0
# So many coordinates are split in about the time of one.
_AT_ONCE = 400


class WeightSum:
    """w̃ as a sum of terms y x̃. Adding one gives a new sum, so a step can keep its own.

    Its `parts` are three rows that one addition keeps up: the terms' leading digits, whose sum
    rounds nothing, their other digits, and their sizes. So millions of terms lose no more than
    their own rounding. `slack` is a rough bound on the error of w̃·x̃ at any point.
    """

    def __init__(self, parts: Floats, slack: float) -> None:
        self.parts, self.slack = parts, slack
        self.total: Floats = parts[0] + parts[1]

    def __add__(self, other: WeightSum) -> WeightSum:
        return WeightSum(self.parts + other.parts, self.slack + other.slack)

    def __sub__(self, other: WeightSum) -> WeightSum:
        return WeightSum(self.parts + other.parts * [[-1], [-1], [1]], self.slack + other.slack)

    @cached_property
    def value(self) -> Floats:
        return snapped(self.total, EPS * self.parts[2])

    @cached_property
    def dot_error(self) -> Floats:
        """Times the sizes of a point's coordinates, this bounds the error of w̃·x̃."""
        return np.asarray(EPS * (self.parts[2] + (len(self.total) + 1) * np.abs(self.total)))

    def dot_each(self, points: Floats) -> Floats:
        """w̃·p for each row p."""
        products: Floats = points.dot(self.total)
        sizes = np.abs(products)
        if sizes[sizes.argmin()] > self.slack:
            return products
        return snapped(points.dot(self.value), np.abs(points).dot(self.dot_error))

    def dot(self, point: Floats) -> float:
        return float(self.dot_each(point[None])[0])


class Terms(dict[int, WeightSum]):
    """Each of the points as a sum of one term, made when it is first needed, and the `start`."""

    def __init__(self, points: Floats, start: Floats, bias: bool) -> None:
        self._points, self._is_rounded = points, np.ones(len(start))
        if bias and not start[-1]:
            self._is_rounded[-1] = 0  # the constant's weight stays a whole number
        self._largest = np.maximum(points.max(axis=0), -points.min(axis=0))
        # Whole multiples of this add up exactly, for 2²⁷ terms.
        exponents = np.frexp(np.maximum(self._largest, np.abs(start)))[1]
        self._unit = np.ldexp(1.0, np.maximum(exponents - 26, -1000))
        self._height = 1 + _AT_ONCE // len(start)
        self._blocks: dict[int, tuple[Floats, list[float]]] = {}
        (parts,), (slack,) = self._split(start[None])
        self.start = WeightSum(parts, slack)

    def __missing__(self, i: int) -> WeightSum:
        block, place = divmod(i, self._height)
        if block not in self._blocks:
            self._blocks[block] = self._split(self._points[i - place :][: self._height])
        parts, slacks = self._blocks[block]
        return self.setdefault(i, WeightSum(parts[place], slacks[place]))

    def _split(self, terms: Floats) -> tuple[Floats, list[float]]:
        leading, sizes = np.rint(terms / self._unit) * self._unit, np.abs(terms)
        slacks = 2 * (terms.shape[1] + 2) * EPS * sizes.dot(self._largest)
        # Twice the sizes, as a term may have been rounded more than once.
        parts = np.stack([leading, terms - leading, 2 * sizes * self._is_rounded], axis=1)
        return parts, slacks.tolist()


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
