"""The Gram matrix K of k(xᵢ, xⱼ) for the stepping solvers, which never need all of it at once."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from core.kernels import Kernel, Linear
from core.model import KernelModel, LinearModel, Model
from core.problem import Floats, InvalidInput, frozen

# Leaves room for the product of two coordinates, a rate and any number of updates.
LARGEST = 1e90
# 32 MB, which is the whole matrix for up to 2,000 points.
CACHED_ENTRIES = 4_000_000


class Gram:
    def __init__(self, X: Floats, kernel: Kernel) -> None:
        if not isinstance(kernel, Kernel):
            raise InvalidInput(f"{kernel!r} is not a kernel; use one such as RBF(gamma=1).")
        self.X, self.kernel, self.linear = X, kernel, isinstance(kernel, Linear)
        self.diagonal = kernel.diagonal(X)
        if np.abs(X).max() > LARGEST or np.abs(self.diagonal).max() > LARGEST**2:
            raise InvalidInput("The kernel's values are too large; use smaller coordinates.")
        # A linear column takes as long to store as to make, so only a step's own two are kept.
        self.column: Callable[[int], Floats] = (
            lru_cache(2)(lambda i: X @ X[i])
            if self.linear
            else lru_cache(CACHED_ENTRIES // len(X))(lambda i: kernel(X, X[i, None])[:, 0])
        )
        self._whole: Floats | None = None

    def times(self, weights: Floats) -> Floats:
        """K·weights, which is w·φ(xᵢ) for each point when w = Σ weightsⱼ φ(xⱼ)."""
        X = self.X
        if self.linear:
            return np.asarray(X @ (weights @ X))
        if len(X) ** 2 <= CACHED_ENTRIES:
            if self._whole is None:
                self._whole = self.kernel(X, X)
            return np.asarray(self._whole @ weights)
        (support,) = weights.nonzero()
        return self.kernel.sums(X[support], weights[support], X)

    def model(self, weights: Floats, b: float) -> Model:
        """f(z) = Σ weightsᵢ k(xᵢ, z) − b."""
        if self.linear:
            return LinearModel(frozen(weights @ self.X), b)
        (support,) = weights.nonzero()
        return KernelModel(self.kernel, frozen(self.X[support]), frozen(weights[support]), b)
