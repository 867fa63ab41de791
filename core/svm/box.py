"""The dual's box constraint 0 ≤ cᵢ ≤ C, as limits on the weights cᵢyᵢ."""

from typing import NamedTuple

import numpy as np

from core.problem import Floats, Indices


class BoxConstraint(NamedTuple):
    low: Floats
    high: Floats

    @classmethod
    def of(cls, y: Floats, C: float) -> BoxConstraint:
        ends = C * y
        return cls(np.minimum(ends, 0.0), np.maximum(ends, 0.0))

    def among(self, members: Indices) -> BoxConstraint:
        return BoxConstraint(self.low[members], self.high[members])

    def clip(self, weights: Floats) -> Floats:
        return np.minimum(np.maximum(weights, self.low), self.high)
