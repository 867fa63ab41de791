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
    powers = np.array([np.bincount(choice, minlength=d + 1) for choice in choices])
    ways = [math.factorial(degree) / math.prod(map(math.factorial, row)) for row in powers]
    return frozen(powers[:, :d]), frozen(np.array(ways))


def monomials(X: Floats, exponents: Indices) -> Floats:
    """Every monomial (a column) at every point (a row)."""
    values = np.ones((len(exponents), len(X)))
    for coordinate, exponent in zip(X.T, exponents.T, strict=True):
        powers = np.ones((exponent.max() + 1, len(X)))
        for k in range(1, len(powers)):
            np.multiply(powers[k - 1], coordinate, out=powers[k])
        values *= powers[exponent]
    return values.T


def polynomial_grid(exponents: Indices, coefficients: Floats, xs: Floats, ys: Floats) -> Floats:
    """A polynomial in two variables on a grid, with a row for each of ys."""
    across = monomials(xs[:, None], exponents[:, :1])
    return (monomials(ys[:, None], exponents[:, 1:]) * coefficients) @ across.T
