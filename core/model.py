"""Classifiers. Every one has the decision value f(x) = w·φ(x) − b and the class sign f(x)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.kernels import Kernel
from core.problem import Floats, as_points


@dataclass(frozen=True, eq=False)
class LinearModel:
    w: Floats
    b: float

    def decision(self, Z: ArrayLike) -> Floats:
        return as_points(Z, "Z") @ self.w - self.b


@dataclass(frozen=True, eq=False)
class KernelModel:
    """f(z) = Σ weightsᵢ k(supportᵢ, z) − b, where weightsᵢ = cᵢyᵢ."""

    kernel: Kernel
    support: Floats
    weights: Floats
    b: float

    @property
    def w(self) -> None:
        """w lives in the feature space, so it has no coordinates to give."""

    def decision(self, Z: ArrayLike) -> Floats:
        return self.kernel(as_points(Z, "Z"), self.support) @ self.weights - self.b

    def grid(self, xs: Floats, ys: Floats) -> Floats:
        """f on a grid of the plane: entry [j, i] is f(xs[i], ys[j])."""
        Z = np.column_stack([axis.ravel() for axis in np.meshgrid(xs, ys)])
        return self.decision(Z).reshape(len(ys), len(xs))


Model = LinearModel | KernelModel
