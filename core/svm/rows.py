"""The entries of a Gram matrix, of which only those that are asked for are computed."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from core.kernels import Kernel, RowWriter
from core.problem import Floats, Indices, Mask, finite

# 160 MB. Rows past these are computed again whenever they are needed.
_HELD_ENTRIES = 20_000_000
# Enough rows for a matrix product to run at full speed.
_AT_ONCE = 128


class GramRows(ABC):
    @abstractmethod
    def times(self, weights: Floats) -> Floats:
        """K·weights."""

    @abstractmethod
    def block(self, rows: Indices, columns: Indices) -> Floats:
        """These entries of K, in a new array."""

    def hold(self, points: Indices) -> Indices:
        """Get ready to work on these points, and put them in the order that `strip` needs."""
        return points

    def strip(self, points: Indices, rows: slice) -> Floats:
        """Some rows of the points' Gram matrix from the diagonal on, as `Cholesky` takes them."""
        return self.block(points[rows], points[rows.start :])


class FeatureRows(GramRows):
    def __init__(self, features: Floats) -> None:
        self.features = features

    def times(self, weights: Floats) -> Floats:
        return np.asarray(self.features @ (weights @ self.features))

    def block(self, rows: Indices, columns: Indices) -> Floats:
        return np.asarray(self.features[rows] @ self.features[columns].T)


class KernelRows(GramRows):
    """It keeps the rows of the `held` points. Overflow is for the caller to find.

    A narrow kernel reaches only a part of the points. In their order along an axis, K is then a
    band around its diagonal, and the work outside the band is left out.
    """

    def __init__(self, X: Floats, kernel: Kernel) -> None:
        self.X, self.kernel = X, kernel
        self.held, self._places = np.empty(0, np.intp), np.full(len(X), -1)

    @cached_property
    def _write(self) -> RowWriter:
        return self.kernel.against(self.X)

    @cached_property
    def _rows(self) -> Floats:
        return np.empty((min(len(self.X), _HELD_ENTRIES // len(self.X)), len(self.X)))

    @cached_property
    def _positions(self) -> Floats | None:
        """The points along their longest axis, if the kernel reaches only a part of that."""
        # With more axes, the points crowd together along any one.
        if self.X.shape[1] > 3:
            return None
        longest = max(self.X.T, key=np.ptp)
        return longest if np.ptp(longest) > 3 * self.kernel.reach else None

    def in_order(self, points: Indices) -> Indices:
        return points if self._positions is None else points[self._positions[points].argsort()]

    def hold(self, points: Indices) -> Indices:
        room = self._rows[len(self.held) :]
        new = points[self._places[points] < 0][: len(room)]
        for start in range(0, len(new), _AT_ONCE):
            part = new[start : start + _AT_ONCE]
            self._write(self.X[part], room[start : start + len(part)])
        self._places[new] = len(self.held) + np.arange(len(new))
        self.held = np.append(self.held, new)
        return self.in_order(points)

    def whole(self) -> Floats:
        """All of K, for few points of which none is held yet."""
        self.held = self._places = np.arange(len(self.X))
        self._write(self.X, self._rows)
        return finite(self._rows)

    def times(self, weights: Floats) -> Floats:
        X, held = self.X, self.held
        scores: Floats = weights[held] @ self._rows[: len(held)] if len(held) else np.zeros(len(X))
        if not len(others := np.flatnonzero((weights != 0) & (self._places < 0))):
            return scores
        if self._positions is None:
            scores += self.kernel.sums(X[others], weights[others], X)
            return scores
        for part in np.array_split(self.in_order(others), 1 + len(others) // _AT_ONCE):
            near = np.flatnonzero(self._reached(part, slice(None)))
            scores[near] += self.kernel.sums(X[part], weights[part], X[near])
        return scores

    def block(self, rows: Indices, columns: Indices) -> Floats:
        if not len(self.held) or (places := self._places[rows]).min(initial=0) < 0:
            return self.kernel(self.X.take(rows, axis=0), self.X.take(columns, axis=0))
        return np.asarray(self._rows.take(places[:, None] * len(self.X) + columns))

    def strip(self, points: Indices, rows: slice) -> Floats:
        later = points[rows.start :]
        if self._positions is not None:
            later = later[self._reached(points[rows], later)]
        return self.block(points[rows], later)

    def _reached(self, by: Indices, points: Indices | slice) -> Mask:
        assert self._positions is not None
        (first, last), positions = self._positions[by[[0, -1]]], self._positions[points]
        return np.asarray(np.maximum(first - positions, positions - last) <= self.kernel.reach)
