"""Standardising features to mean 0 and standard deviation 1."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from core.problem import Floats, InvalidInput, frozen


@dataclass(frozen=True, eq=False)
class Standardizer:
    """x ↦ (x − mean) / scale. Fit it on the training rows, then call it on any rows."""

    mean: Floats
    scale: Floats

    @classmethod
    def fit(cls, X: Floats) -> Self:
        """A constant column becomes exactly 0 and keeps the scale 1."""
        # In units of a power of two near the largest value, squares can't overflow or vanish.
        unit = np.ldexp(0.5, np.frexp(np.abs(X).max(axis=0))[1])
        mean, deviation = (X / unit).mean(axis=0) * unit, (X / unit).std(axis=0) * unit
        constant = (X[0] == X).all(axis=0) | (deviation == 0)
        return cls(
            frozen(np.where(constant, X[0], mean)), frozen(np.where(constant, 1.0, deviation))
        )

    def __call__(self, X: Floats) -> Floats:
        with np.errstate(over="ignore"):
            scaled = (X - self.mean) / self.scale
        if not np.isfinite(scaled).all():
            raise InvalidInput("The numbers are too large to standardise.")
        return frozen(scaled)
