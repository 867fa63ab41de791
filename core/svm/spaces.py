"""The training points as a kernel sees them: by explicit features or by the kernel alone."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from core.geometry.principal import in_span
from core.kernels import Kernel, Linear, Polynomial
from core.kernels.monomials import monomials
from core.model import KernelModel, LiftedModel, LinearModel, Model, PolynomialModel
from core.problem import EPS, Floats, Indices, InvalidInput, finite, frozen
from core.svm.rows import FeatureRows, GramRows, KernelRows, MonomialRows, rows_of
from core.svm.systems import FeatureSystem, GramSystem, LargeGramSystem, System, with_constant

# One triangle of their Gram matrix takes 0.6 GB.
MAX_KERNEL_POINTS = 12_000
# Up to here one Gram matrix serves a whole path. One RBF fit on moons breaks even near 400 points.
_WHOLE_GRAM = 500
# Past this many, a working set's Gram matrix would take over 72 MB, and is not kept.
_HELD_GRAM = 3000
# Up to this many features in all, a table of their sizes is small enough to keep.
_HELD_SIZES = 1_000_000


class Solution(NamedTuple):
    """The weights cᵢyᵢ, w in the space's own coordinates, and the scores w·φ(xᵢ).

    `updated` is the total size of the updates to the scores since they were last summed afresh.
    """

    weights: Floats
    w: Floats
    scores: Floats
    updated: float = 0.0


class Solved(NamedTuple):
    """The optimum for a C."""

    solution: Solution
    C: float


class Space(ABC):
    """`lengths` are the ‖φ(xᵢ)‖. A `whole` space puts all its points into one Newton system."""

    # Past this, cᵢ would be so large that rounding leaves nothing of f.
    largest_c = math.inf
    rows: GramRows

    def __init__(
        self, X: Floats, kernel: Kernel, squares: Floats, dimension: int, *, whole: bool
    ) -> None:
        self.X, self.kernel, self.dimension, self.whole = X, kernel, dimension, whole
        self.lengths: Floats = np.sqrt(np.abs(finite(squares)))
        self.longest = float(self.lengths.max())
        # It scales the least ridge and the largest c, so a point at the origin must not make it 0.
        self.shortest = max(float(self.lengths.min()), 1e-8 * self.longest, 1e-100)

    def score_bound(self, weights: Floats) -> float:
        """The most that a score could be if no terms cancelled."""
        return float(np.abs(weights) @ self.lengths) * self.longest

    def offset_error(self, solution: Solution) -> float:
        """The further error in f when the model evaluates it, far from the origin."""
        return 0.0

    def scaled(self, solution: Solution, factor: float) -> Solution:
        weights, w, scores, updated = solution
        return Solution(factor * weights, factor * w, factor * scores, factor * updated)

    def zero(self) -> Solution:
        return Solution(np.zeros(len(self.X)), np.zeros(self.dimension), np.zeros(len(self.X)))

    def solution_for(self, weights: Floats, scores: Floats) -> Solution:
        return Solution(weights, weights, scores)

    @abstractmethod
    def system(self, members: Indices) -> System: ...

    @abstractmethod
    def advance(self, solution: Solution, weights: Floats, moved: Floats) -> Solution:
        """The solution with new weights, where Newton's method moved w by `moved`."""

    @abstractmethod
    def noise(self, solution: Solution) -> Floats:
        """How much rounding error each score may hold."""

    @abstractmethod
    def negligible_score(self, solution: Solution) -> float:
        """If no score is larger than this, w is 0 but for rounding."""

    @abstractmethod
    def norms(self, solution: Solution) -> tuple[float, float, float]:
        """‖w‖², the dual's ‖Σ aᵢφ(xᵢ)‖², and how far rounding may have moved them apart."""

    @abstractmethod
    def model(self, solution: Solution, b: float) -> tuple[Model, float]:
        """The model for scores − b, and its b as measured from the scores after rounding."""


class FeatureSpace(Space):
    """Features are centred, which changes only b and saves the digits of far data."""

    def __init__(self, X: Floats, kernel: Kernel, features: Floats) -> None:
        # The one copy of the features: a column for each point, and a last row for the constant.
        n, d = features.shape
        self.columns = np.empty((d + 1, n))
        centred = self.columns[:-1]
        # In parts that fit the cache, as transposing is slow. Taking the first point out first
        # centres a constant feature to exactly zero.
        for start in range(0, n, count := 1 + 50_000 // d):
            part = slice(start, start + count)
            np.subtract(features[part].T, features[0, :, None], out=centred[:, part])
        centred -= (mean := centred.sum(axis=1) / n)[:, None]
        self.origin, self.features = features[0] + mean, centred.T
        super().__init__(X, kernel, np.einsum("ij,ij->j", centred, centred), d, whole=True)
        self.columns[-1] = self.lengths.sum() / n
        self._held_sizes = np.abs(centred) if centred.size <= _HELD_SIZES else None
        # Newton's method gets the points' coordinates in their own span. The proof doesn't.
        self.span, coordinates = in_span(self.features)
        if self.span is not None:
            self.columns = with_constant(coordinates, self.lengths)
        self.rows = FeatureRows(coordinates)

    def system(self, members: Indices) -> System:
        system = FeatureSystem(self.columns, self.lengths)
        return system if len(members) == len(self.X) else system.among(members)

    def _sizes(self) -> Iterator[tuple[slice, Floats]]:
        """The sizes that the features' rounding errors go by, a row for each of some axes."""
        if self._held_sizes is not None:
            yield slice(None), self._held_sizes
            return
        for start in range(0, self.dimension, count := 1 + _HELD_SIZES // len(self.X)):
            yield (axes := slice(start, start + count)), np.abs(self.features.T[axes])

    def solution_for(self, weights: Floats, scores: Floats) -> Solution:
        return Solution(weights, weights @ self.features, scores)

    def advance(self, solution: Solution, weights: Floats, moved: Floats) -> Solution:
        w = solution.w + (moved if self.span is None else self.span @ moved)
        return Solution(weights, w, self.features @ w)

    def noise(self, solution: Solution) -> Floats:
        errors = 2 * EPS * np.abs(solution.w)
        return np.asarray(sum(errors[axes] @ sizes for axes, sizes in self._sizes()))

    def offset_error(self, solution: Solution) -> float:
        return 2 * EPS * float(np.abs(solution.w) @ np.abs(self.origin))

    def negligible_score(self, solution: Solution) -> float:
        # The tolerance of the optimality conditions, which can't tell such a w from 0.
        return 1e-11 * min(1, self.score_bound(solution.weights))

    def norms(self, solution: Solution) -> tuple[float, float, float]:
        dual_w = solution.weights @ self.features
        errors = EPS * np.abs(solution.weights)
        error = np.concatenate([sizes @ errors for _, sizes in self._sizes()])
        norm_error = error @ (2 * np.abs(dual_w) + error)
        return float(solution.w @ solution.w), float(dual_w @ dual_w), float(norm_error)

    def model(self, solution: Solution, b: float) -> tuple[Model, float]:
        w = frozen(solution.w + 0.0)
        if self.offset_error(solution) < 100 * EPS:
            return LinearModel(w, b + float(w @ self.origin)), b
        # Far from the origin, rounding moves the model's b by enough to matter to the gap.
        shift = sum(Fraction(u) * Fraction(v) for u, v in zip(finite(w), self.origin, strict=True))
        rounded = float(Fraction(b) + shift)
        return LinearModel(w, rounded), float(Fraction(rounded) - shift)


class MonomialSpace(FeatureSpace):
    def __init__(self, X: Floats, kernel: Polynomial) -> None:
        self.exponents, factors = kernel.expansion(X.shape[1])
        self.scales = np.sqrt(factors)
        features = monomials(X, self.exponents)
        features *= self.scales
        super().__init__(X, kernel, finite(features))
        # Unlike coordinates, monomials are rounded before they are centred.
        sizes = np.abs(features.T)
        sizes[~self.exponents.any(axis=1)] = 0
        for axes, centred in self._sizes():
            sizes[axes] += centred
        self._held_sizes, self.rows = sizes, MonomialRows(self.features, X, kernel)

    def model(self, solution: Solution, b: float) -> tuple[Model, float]:
        support, weights = _support(self.X, solution.weights)
        shifted, coefficients = b + float(solution.w @ self.origin), solution.w * self.scales
        return PolynomialModel(
            self.kernel, support, weights, shifted, self.exponents, frozen(coefficients)
        ), b


class LiftedSpace(FeatureSpace):
    def model(self, solution: Solution, b: float) -> tuple[Model, float]:
        flat, b = super().model(solution, b)
        support, weights = _support(self.X, solution.weights)
        return LiftedModel(self.kernel, support, weights, flat.b, frozen(solution.w + 0.0)), b


class KernelSpace(Space):
    def __init__(self, X: Floats, kernel: Kernel) -> None:
        if len(X) > MAX_KERNEL_POINTS:
            raise InvalidInput(
                f"There are {len(X):,} points; this kernel takes up to {MAX_KERNEL_POINTS:,}."
            )
        super().__init__(X, kernel, kernel.diagonal(X), len(X), whole=len(X) <= _WHOLE_GRAM)
        self.gram = None
        if self.whole:
            self.rows = rows = KernelRows(X, kernel)
            self.gram = rows.whole()
        else:
            self.rows = rows_of(X, kernel)
        # Scores then add up to 1e12, which leaves f about four digits.
        self.largest_c = 1e12 / len(X) / self.shortest**2

    def system(self, members: Indices) -> System:
        if self.gram is not None and len(members) == len(self.X):
            return GramSystem(self.gram, self.lengths, self.shortest**2)
        lengths, unit = self.lengths[members], self.shortest**2
        if len(members) > _HELD_GRAM:
            return LargeGramSystem(self.rows, members, len(self.X), lengths, unit)
        return GramSystem(self.rows.block(members, members), lengths, unit)

    def advance(self, solution: Solution, weights: Floats, moved: Floats) -> Solution:
        if self.gram is not None:
            return Solution(weights, weights, self.gram @ weights)
        change = weights - solution.weights
        updated = solution.updated + self.score_bound(change)
        # Updating is quicker than summing afresh, and as accurate while the updates are small.
        if updated > self.score_bound(weights) / 2:
            return Solution(weights, weights, self.rows.times(weights))
        return Solution(weights, weights, solution.scores + self.rows.times(change), updated)

    def noise(self, solution: Solution) -> Floats:
        return self.kernel.rounding * float(np.abs(solution.weights) @ self.lengths) * self.lengths

    def negligible_score(self, solution: Solution) -> float:
        return 2 * EPS * self.score_bound(solution.weights)

    def norms(self, solution: Solution) -> tuple[float, float, float]:
        square = max(0.0, float(solution.weights @ solution.scores))
        # The error counts twice: once in D, and once for the ‖w‖² in J.
        return square, square, 2 * float(np.abs(solution.weights) @ self.noise(solution))

    def model(self, solution: Solution, b: float) -> tuple[Model, float]:
        return KernelModel(self.kernel, *_support(self.X, solution.weights), b), b


def space_of(X: Floats, kernel: Kernel) -> Space:
    if isinstance(kernel, Linear):
        return FeatureSpace(X, kernel, X)
    if isinstance(kernel, Polynomial) and kernel.has_few_features(*X.shape):
        return MonomialSpace(X, kernel)
    if (features := kernel.lift(X)) is not None:
        return LiftedSpace(X, kernel, finite(features))
    return KernelSpace(X, kernel)


def _support(X: Floats, weights: Floats) -> tuple[Floats, Floats]:
    support = weights.nonzero()[0]
    return frozen(X[support]), frozen(weights[support])
