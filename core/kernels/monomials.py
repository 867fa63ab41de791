"""Polynomials written out as sums of monomials. Each row of `exponents` is one monomial."""

import math
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from core.problem import Floats, Indices, frozen


@lru_cache(maxsize=32)
def multinomial(d: int, degree: int) -> tuple[Indices, Floats]:
    """The exponents and coefficients of (x₁ + … + x_d + 1)^degree."""
    choices = combinations_with_replacement(range(d + 1), degree)
    counts = np.array([np.bincount(choice, minlength=d + 1) for choice in choices])
    ways = [math.factorial(degree) / math.prod(map(math.factorial, row)) for row in counts]
    return frozen(counts[:, :d]), frozen(np.array(ways))


def powers(x: Floats, count: int) -> Floats:
    """Row k is xᵏ. Each product doubles the rows that are known."""
    rows, known = np.empty((count, len(x))), 1
    rows[0] = 1
    while known < count:
        more = min(known, count - known)
        np.multiply(rows[:more], rows[known - 1] * x, out=rows[known : known + more])
        known += more
    return rows


def monomials(X: Floats, exponents: Indices) -> Floats:
    """Every monomial (a column) at every point (a row)."""
    values = np.ones((len(exponents), len(X)))
    for coordinate, exponent in zip(X.T, exponents.T, strict=True):
        # Of many features, most monomials hold only a few.
        rows = exponent.nonzero()[0] if X.shape[1] > 3 else slice(None)
        values[rows] *= powers(coordinate, int(exponent.max()) + 1)[exponent[rows]]
    return values.T


def polynomial_grid(exponents: Indices, coefficients: Floats, xs: Floats, ys: Floats) -> Floats:
    """A polynomial in two variables on a grid, with a row for each of ys."""
    across = monomials(xs[:, None], exponents[:, :1])
    return np.asarray((monomials(ys[:, None], exponents[:, 1:]) * coefficients) @ across.T)
