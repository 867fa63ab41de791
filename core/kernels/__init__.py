"""The kernels. Each is defined once; the app builds its controls from `KERNELS`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from itertools import product
from typing import ClassVar

import numpy as np

from core.kernels.distances import NEGLIGIBLE, Exponents, decay, summed_over_axes
from core.kernels.gauss import gauss_sums
from core.kernels.monomials import monomials, multinomial, polynomial_grid
from core.problem import EPS, Floats, Indices, InvalidInput, as_count, as_number, finite

# At this degree, x·z of about 1,200 already overflows.
MAX_DEGREE = 100
# Kernel matrices are made in tiles that fit the processor's cache.
_ROWS, _TILE = 128, 65536

RowWriter = Callable[[Floats, Floats], object]
"""Writes k(x, z) for each x of its first argument into a row of its second."""


@dataclass(frozen=True)
class Parameter:
    """A kernel parameter, with the range worth exploring on a slider."""

    symbol: str
    low: float
    high: float
    log: bool = False
    whole: bool = False


PARAMETERS = {
    "gamma": Parameter("γ", 0.001, 100, log=True),
    "degree": Parameter("degree", 1, 10, whole=True),
    "coef0": Parameter("coef0", -5, 5),
}


@dataclass(frozen=True)
class Kernel(ABC):
    """A new kernel needs a title, a formula, its parameters as fields, and `_values`."""

    title: ClassVar[str]
    formula: ClassVar[str]
    # If not, a `grid` has NaN where the kernel has no value.
    defined_everywhere: ClassVar[bool] = True

    def __post_init__(self) -> None:
        for name in self.parameters():
            value, parameter = getattr(self, name), PARAMETERS[name]
            if not parameter.whole:
                value = as_number(value, name, low=0 if parameter.log else -np.inf, strict=True)
            elif (value := as_count(value, name, low=1)) > MAX_DEGREE:
                raise InvalidInput(f"{name} must be at most {MAX_DEGREE}, not {value}.")
            object.__setattr__(self, name, value)

    @classmethod
    def parameters(cls) -> tuple[str, ...]:
        return tuple(field.name for field in fields(cls))

    @property
    def always_psd(self) -> bool:
        """Whether the Gram matrix is positive semi-definite whatever the points are."""
        return False

    @np.errstate(over="ignore", invalid="ignore")
    def __call__(self, X: Floats, Z: Floats) -> Floats:
        """The matrix of k(x, z), with a row for each x in X and a column for each z in Z."""
        if len(X) * len(Z) <= _TILE:
            return finite(self._values(X, Z))
        K = np.empty((len(X), len(Z)))
        for rows, columns in _tiles(len(X), len(Z)):
            K[rows, columns] = finite(self._values(X[rows], Z[columns]))
        return K

    def against(self, Z: Floats) -> RowWriter:
        """For many calls with the same Z, so that a kernel can prepare it once."""
        return lambda X, out: np.copyto(out, self(X, Z))

    @np.errstate(over="ignore", invalid="ignore")
    def sums(self, support: Floats, weights: Floats, Z: Floats) -> Floats:
        """Σ weightsᵢ k(supportᵢ, z) for each z in Z, without holding the whole matrix."""
        total = np.zeros(len(Z))
        for rows, columns in _tiles(len(support), len(Z)):
            total[columns] += weights[rows] @ self._values(support[rows], Z[columns])
        return finite(total)

    @property
    def rounding(self) -> float:
        """The error of a computed k(x, z), relative to ‖φ(x)‖‖φ(z)‖."""
        return 2 * EPS

    @property
    def reach(self) -> float:
        """If two points differ by more along one axis, k(x, z) is far below rounding."""
        return math.inf

    def lift(self, X: Floats) -> Floats | None:
        """φ(x) for each x in X, if the kernel is defined by such a map."""
        return None

    def diagonal(self, X: Floats) -> Floats:
        """k(x, x) for each x in X."""
        # Small blocks waste little off the diagonal, yet need few calls.
        parts = np.array_split(X, 1 + len(X) // 64)
        return np.concatenate([self(part, part).diagonal() for part in parts])

    def grid(self, support: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """`sums` on a grid of the plane, with a row for each of ys."""
        Z = np.column_stack([axis.ravel() for axis in np.meshgrid(xs, ys)])
        return self.sums(support, weights, Z).reshape(len(ys), len(xs))

    @abstractmethod
    def _values(self, X: Floats, Z: Floats) -> Floats:
        """One tile of the kernel matrix."""


@dataclass(frozen=True)
class Linear(Kernel):
    title = "Linear"
    formula = "x·z"
    always_psd = True

    def grid(self, support: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        w = weights @ support
        return np.asarray(np.add.outer(w[1] * ys, w[0] * xs))

    def _values(self, X: Floats, Z: Floats) -> Floats:
        return np.asarray(X @ Z.T)


@dataclass(frozen=True)
class Polynomial(Kernel):
    title = "Polynomial"
    formula = "(γ x·z + coef0)^degree"
    degree: int = 3
    gamma: float = 1.0
    coef0: float = 1.0

    @property
    def always_psd(self) -> bool:
        return self.coef0 >= 0

    @property
    def rounding(self) -> float:
        return 2 * EPS * self.degree

    def has_few_features(self, n: int, d: int) -> bool:
        """Whether φ is real, and small enough to write out for n points of d coordinates."""
        count = math.comb(d + self.degree, d)
        # A Newton step is cubic in the count, and the table of features then takes up to 80 MB.
        return self.always_psd and count <= 500 and n * count <= 10_000_000

    @np.errstate(over="ignore", invalid="ignore")
    def diagonal(self, X: Floats) -> Floats:
        return finite(self._raised(self.gamma * np.einsum("ij,ij->i", X, X)))

    def against(self, Z: Floats) -> RowWriter:
        def write(X: Floats, out: Floats) -> None:
            for tile in np.array_split(
                np.matmul(self.gamma * X, Z.T, out=out), 1 + out.size // _TILE
            ):
                self._raised(tile)

        return write

    def expansion(self, d: int) -> tuple[Indices, Floats]:
        """Monomials m and their factors, such that k(x, z) = Σ factor · m(x) · m(z)."""
        exponents, ways = multinomial(d, self.degree)
        order = exponents.sum(axis=1)
        present = (order == self.degree) | (self.coef0 != 0)
        factors = ways * self.gamma**order * self.coef0 ** (self.degree - order)
        return exponents[present], factors[present]

    def grid(self, support: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        exponents, factors = self.expansion(2)
        coefficients = factors * (weights @ monomials(support, exponents))
        return polynomial_grid(exponents, coefficients, xs, ys)

    def _values(self, X: Floats, Z: Floats) -> Floats:
        return self._raised((self.gamma * X) @ Z.T)

    def _raised(self, products: Floats) -> Floats:
        """In place, and many times quicker than `**`, which goes through logarithms."""
        products += self.coef0
        base = products.copy()
        for _ in range(self.degree - 1):
            products *= base
        return products


@dataclass(frozen=True)
class DistanceKernel(Kernel):
    """exp(−γ Σₖ term(xₖ − zₖ)). The Gram matrix of distinct points is positive definite."""

    term: ClassVar[np.ufunc]
    always_psd = True
    gamma: float = 1.0

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))

    def grid(self, support: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        # The exponential of a sum over axes is a product, so the grid is one matrix product.
        total = np.zeros((len(ys), len(xs)))
        for start in range(0, len(support), _ROWS):
            rows = slice(start, start + _ROWS)
            across = self(support[rows, :1], xs[:, None])
            total += (self(support[rows, 1:], ys[:, None]).T * weights[rows]) @ across
        return total

    def _values(self, X: Floats, Z: Floats) -> Floats:
        total = summed_over_axes(self.term, X, Z)
        total *= -self.gamma
        return decay(total)


@dataclass(frozen=True)
class RBF(DistanceKernel):
    title = "RBF"
    formula = "exp(−γ‖x − z‖²)"
    term = np.square

    @property
    def reach(self) -> float:
        return math.sqrt(-NEGLIGIBLE / self.gamma)

    @np.errstate(over="ignore", invalid="ignore")
    def sums(self, support: Floats, weights: Floats, Z: Floats) -> Floats:
        quick = gauss_sums(support, weights, Z, self.gamma)
        return super().sums(support, weights, Z) if quick is None else finite(quick)

    def against(self, Z: Floats) -> RowWriter:
        exponents = Exponents(Z, self.gamma)
        return lambda X, out: decay(exponents(X, out))

    def _values(self, X: Floats, Z: Floats) -> Floats:
        # For few values, setting up the matrix product costs more than it saves.
        if X.size * len(Z) < _TILE // 2:
            return super()._values(X, Z)
        return decay(Exponents(Z, self.gamma)(X, np.empty((len(X), len(Z)))))


@dataclass(frozen=True)
class Laplacian(DistanceKernel):
    title = "Laplacian"
    formula = "exp(−γ‖x − z‖₁)"
    term = np.absolute

    @property
    def reach(self) -> float:
        return -NEGLIGIBLE / self.gamma


@dataclass(frozen=True)
class Sigmoid(Kernel):
    title = "Sigmoid"
    formula = "tanh(γ x·z + coef0)"
    gamma: float = 1.0
    coef0: float = 0.0

    def _values(self, X: Floats, Z: Floats) -> Floats:
        argument = (self.gamma * X) @ Z.T
        argument += self.coef0
        return np.asarray(np.tanh(argument, out=argument))


def _tiles(rows: int, columns: int) -> Iterator[tuple[slice, slice]]:
    width = _TILE // max(1, min(rows, _ROWS))
    for row, column in product(range(0, rows, _ROWS), range(0, columns, width)):
        yield slice(row, row + _ROWS), slice(column, column + width)


LINEAR = Linear()
KERNELS: dict[str, type[Kernel]] = {
    kernel.title.lower(): kernel for kernel in (Linear, Polynomial, RBF, Laplacian, Sigmoid)
}
