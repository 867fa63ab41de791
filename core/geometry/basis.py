"""An orthonormal basis of a set of points that changes a point at a time."""

import math

import numpy as np

from core.problem import Floats

# A point that adds less than this to the span would cost an update half its digits.
_NEARLY_DEPENDENT = 1e-7


class Basis:
    """Q = Aᵀ·mixes has orthonormal columns, where A has the `members` of the points as its rows."""

    def __init__(self, points: Floats) -> None:
        most = min(points.shape)
        self._points, self._axes = points, np.empty((most, points.shape[1]))
        self._mixes = np.empty((most, most))
        self.members: list[int] = []

    @property
    def Q(self) -> Floats:
        return self._axes[: len(self.members)].T

    @property
    def mixes(self) -> Floats:
        return self._mixes[: len(self.members), : len(self.members)]

    def follow(self, members: list[int]) -> bool:
        """Take these members, where the new ones come last. False if that would be inaccurate."""
        for leaving in set(self.members).difference(members):
            self._drop(self.members.index(leaving))
        return all(self._add(point) for point in members[len(self.members) :])

    def _add(self, point: int) -> bool:
        """Gram–Schmidt, twice over for the first one's rounding."""
        Q, m = self.Q, len(self.members)
        along = self._points[point] @ Q
        rest = self._points[point] - Q @ along
        rest -= Q @ (more := rest @ Q)
        if (length := math.sqrt(rest @ rest)) < _NEARLY_DEPENDENT:
            return False
        self._axes[m], self._mixes[:m, m] = rest / length, self.mixes @ (along + more) / -length
        self._mixes[m, :m], self._mixes[m, m] = 0, 1 / length
        self.members.append(point)
        return True

    def _drop(self, place: int) -> None:
        """A reflection leaves the last axis as the only one that has any of this point."""
        axes, mixes = self.Q.T, self.mixes
        normal = mixes[place].copy()
        normal[-1] += math.copysign(math.sqrt(normal @ normal), normal[-1])
        normal *= math.sqrt(2 / (normal @ normal))
        axes -= np.outer(normal, normal @ axes)
        mixes -= np.outer(mixes @ normal, normal)
        mixes[place:-1] = mixes[place + 1 :]
        del self.members[place]
