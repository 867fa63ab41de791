"""The entries of a Gram matrix, of which only those that are asked for are computed."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from core.kernels import Kernel, RowWriter
from core.problem import Floats, Indices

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
        """Get ready to work on these points, and give them `in_order`."""
        return self.in_order(points)

    def in_order(self, points: Indices) -> Indices:
        """The order that `strip` needs."""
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
        by_axis = self.features.T
        return np.asarray(by_axis.take(rows, axis=1).T @ by_axis.take(columns, axis=1))


class MonomialRows(FeatureRows):
    """The kernel gives the entries sooner. That they aren't centred changes only b."""

    def __init__(self, features: Floats, X: Floats, kernel: Kernel) -> None:
        super().__init__(features)
        self.X, self.kernel = X, kernel

    def block(self, rows: Indices, columns: Indices) -> Floats:
        return self.kernel(self.X.take(rows, axis=0), self.X.take(columns, axis=0))


class KernelRows(GramRows):
    """It keeps the rows of the `held` points. Overflow is for the caller to find."""

    def __init__(self, X: Floats, kernel: Kernel) -> None:
        self.X, self.kernel = X, kernel
        self.held, self._places = np.empty(0, np.intp), np.full(len(X), -1)

    @cached_property
    def _write(self) -> RowWriter:
        return self.kernel.against(self.X)

    @cached_property
    def _rows(self) -> Floats:
        return np.empty((min(len(self.X), _HELD_ENTRIES // len(self.X)), len(self.X)))

    def hold(self, points: Indices) -> Indices:
        room = self._rows[len(self.held) :]
        new = points[self._places[points] < 0][: len(room)]
        for start in range(0, len(new), _AT_ONCE):
            part = new[start : start + _AT_ONCE]
            self._write(self.X[part], room[start : start + len(part)])
        self._places[new] = len(self.held) + np.arange(len(new))
        self.held = np.append(self.held, new)
        return points

    def whole(self) -> Floats:
        """All of K, for few points of which none is held yet."""
        self.held = self._places = np.arange(len(self.X))
        self._rows = self.kernel(self.X, self.X)
        return self._rows

    def times(self, weights: Floats) -> Floats:
        X, held = self.X, self.held
        scores: Floats = weights[held] @ self._rows[: len(held)] if len(held) else np.zeros(len(X))
        if len(others := np.flatnonzero((weights != 0) & (self._places < 0))):
            scores += self.kernel.sums(X[others], weights[others], X)
        return scores

    def block(self, rows: Indices, columns: Indices) -> Floats:
        if not len(self.held) or (places := self._places[rows]).min(initial=0) < 0:
            return self.kernel(self.X.take(rows, axis=0), self.X.take(columns, axis=0))
        return np.asarray(self._rows.take(places[:, None] * len(self.X) + columns))


class BandRows(GramRows):
    """For a kernel that reaches only a part of the points' `positions` along some axis.

    In that order, K is a band around its diagonal. It is computed in parts of a few rows, which are
    kept as far as there is room, and what lies outside it counts as 0.
    """

    def __init__(self, X: Floats, kernel: Kernel, positions: Floats) -> None:
        self._order = positions.argsort()
        self._ranks, self._X, self._kernel = self._order.argsort(), X[self._order], kernel
        ordered, starts = positions[self._order], np.arange(0, len(X), _AT_ONCE)
        lasts = np.minimum(starts + _AT_ONCE, len(X)) - 1
        self._lefts = ordered.searchsorted(ordered[starts] - kernel.reach)
        self._rights = ordered.searchsorted(ordered[lasts] + kernel.reach, side="right")
        self._has_room = _AT_ONCE * np.cumsum(self._rights - self._lefts) <= _HELD_ENTRIES
        self._parts: dict[int, Floats] = {}

    def in_order(self, points: Indices) -> Indices:
        return points[self._ranks[points].argsort()]

    def times(self, weights: Floats) -> Floats:
        ranks, scores = np.flatnonzero(weights[self._order]), np.zeros(len(weights))
        for places, reached, rows in self._by_parts(ranks):
            scores[reached] += weights[self._order[ranks[places]]] @ rows
        return scores[self._ranks]

    def block(self, rows: Indices, columns: Indices) -> Floats:
        K, ranks = np.zeros((len(rows), len(columns))), self._ranks[columns]
        for places, reached, values in self._by_parts(self._ranks[rows]):
            near = np.flatnonzero((reached.start <= ranks) & (ranks < reached.stop))
            K[places[:, None], near] = values.take(ranks[near] - reached.start, axis=1)
        return K

    def strip(self, points: Indices, rows: slice) -> Floats:
        ranks = self._ranks[points]
        end = ranks.searchsorted(self._rights[ranks[rows][-1] // _AT_ONCE])
        return self.block(points[rows], points[rows.start : end])

    def _by_parts(self, ranks: Indices) -> Iterator[tuple[Indices, slice, Floats]]:
        """The places among these ranks that lie in one part, the columns reached, and the rows."""
        parts, X = ranks // _AT_ONCE, self._X
        for part in np.unique(parts).tolist():
            places = np.flatnonzero(parts == part)
            reached, first = slice(self._lefts[part], self._rights[part]), part * _AT_ONCE
            if not self._has_room[part]:
                yield places, reached, self._kernel(X[ranks[places]], X[reached])
                continue
            if part not in self._parts:
                self._parts[part] = self._kernel(X[first : first + _AT_ONCE], X[reached])
            yield places, reached, self._parts[part].take(ranks[places] - first, axis=0)


def rows_of(X: Floats, kernel: Kernel) -> GramRows:
    # With more axes, the points crowd together along any one.
    if X.shape[1] <= 3 and np.ptp(longest := max(X.T, key=np.ptp)) > 3 * kernel.reach:
        return BandRows(X, kernel, longest)
    return KernelRows(X, kernel)
