"""The point of a convex hull that is nearest to the origin, by Wolfe's algorithm.

The algorithm keeps a few of the points pᵢ with positive weights: the active set, which Wolfe calls
the corral. It adds a point that lies nearer the origin than their plane, and drops those whose
weight would turn negative.
As in Lawson and Hanson, the weights minimise ‖Σ λᵢpᵢ‖² + (1 − Σ λᵢ)², which needs no constraint
on their sum. It is written once, and runs in exact or in rounded arithmetic.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from operator import mul
from typing import Any, Protocol

import numpy as np

from core.geometry.basis import Basis
from core.problem import EPS, Floats
from core.progress import report

# The weight of each point in the active set, by index.
ActiveSet = dict[int, Any]
Ratio = tuple[int, int]
# Up to this many points or features, a new QR factor is as quick as an update.
_FEW_ROWS = 40


class Arithmetic(Protocol):
    def solve(self, members: list[int]) -> Sequence[Any]:
        """The best weights for these points, of any sign."""

    def violator(self) -> int | None:
        """A point that would improve on the last solution, if there is one."""


def wolfe(points: Arithmetic, start: ActiveSet, max_steps: float = math.inf) -> ActiveSet:
    """The weights of the nearest point, up to a common factor."""
    active, entering = start, None
    while True:
        while min(aims := points.solve(list(active))) <= 0:
            rows = list(zip(active, active.values(), aims, strict=True))
            t, leaving = min((old and old / (old - aim), i) for i, old, aim in rows if aim <= 0)
            active = {i: old + t * (aim - old) for i, old, aim in rows if i != leaving}
        active = dict(zip(active, aims, strict=True))
        # Only rounding can make the new point leave again, and then nothing more is to be had.
        is_stuck = entering is not None and entering not in active
        if is_stuck or (max_steps := max_steps - 1) <= 0 or (entering := points.violator()) is None:
            return active
        active[entering] = 0


class Exact:
    """Whole-number arithmetic. `ratios(i)` is point i exactly, and `rounded` holds all as floats.

    After `wolfe`, the nearest point is the origin if `level` is 0. Otherwise pᵢ·normal ≥ level
    for every point, with equality in the active set.
    """

    def __init__(self, rounded: Floats, ratios: Callable[[int], list[Ratio]]) -> None:
        self.rounded, self.magnitudes = rounded, np.abs(rounded)
        self.row = cache(lambda i: _common_denominator(ratios(i)))
        self.normal: list[int] = []
        self.level = 0

    def solve(self, members: list[int]) -> list[Fraction]:
        rows = [self.row(i) for i in members]
        system = [[_dot(row, other) for other in rows] + [row[-1]] for row in rows]
        solution, determinant = _solve_positive_definite(system)
        *self.normal, total = (_dot(solution, column) for column in zip(*rows, strict=True))
        self.level = determinant - total
        return [Fraction(x * row[-1], determinant) for x, row in zip(solution, rows, strict=True)]

    def violator(self) -> int | None:
        if not self.level:
            return None
        # Floats clear most points; those within rounding of the plane are checked exactly.
        unit = max(map(abs, self.normal))
        normal, plane = np.array([x / unit for x in self.normal]), [*self.normal, -self.level]
        level = self.level / unit
        # Generous, as a false suspect costs only time. The 1e-290 covers underflow.
        rounding = 32 * EPS * len(normal) * (self.magnitudes @ (np.abs(normal) + 1e-290) + level)
        heights = self.rounded @ normal
        suspects = (heights <= level + rounding + 1e-290).nonzero()[0]
        ranked: list[int] = suspects[heights[suspects].argsort()].tolist()
        return next((i for i in ranked if _dot(self.row(i), plane) < 0), None)


class Rounded:
    """Floating-point arithmetic, for points no longer than about 1.

    After `wolfe`, `normal` points at the nearest point, and is about as long as that is far. With
    `any_plane`, it ends at the first plane that has all the points clearly on one side.
    While there is a `basis`, that is updated. It is far quicker than a new one, but drifts.
    """

    def __init__(self, points: Floats, *, any_plane: bool) -> None:
        self.rows, self.any_plane = np.column_stack([points, np.ones(len(points))]), any_plane
        self.members: list[int] = []
        self.plane = np.zeros(self.rows.shape[1])
        self.basis = Basis(self.rows) if min(self.rows.shape) > _FEW_ROWS else None
        # Recent violators are tried first, since a pass over all points costs far more.
        self.shortlist, self.shortlisted = np.arange(0), self.rows[:0]

    @property
    def normal(self) -> Floats:
        return self.plane[:-1]

    def solve(self, members: list[int]) -> list[float]:
        self.members, m = members, len(members)
        # Taken from Q and not from the weights, the plane is accurate however near the origin.
        if self.basis and self.basis.follow(members):
            self.plane = _off_span(self.basis.Q)
            return list((self.basis.mixes @ self.basis.Q[-1]).tolist())
        self.basis = None
        is_wide = len(self.plane) > 2 * m + 50  # then a square Q would be nearly all of the work
        Q, R = np.linalg.qr(self.rows[members].T, mode="reduced" if is_wide else "complete")
        self.plane = _off_span(Q) if is_wide else Q[:, m:] @ -Q[-1, m:]
        return list(np.linalg.solve(R[:m], Q[-1, :m]).tolist())

    def violator(self) -> int | None:
        distance = float(np.linalg.norm(self.plane))
        if distance <= 8 * EPS:
            return None
        # The members lie on the plane, so their heights show its error.
        rounding = 8 * EPS * distance + 2 * np.abs(self.rows[self.members] @ self.plane).max()
        if self.any_plane and rounding < -self.plane[-1] / 100:
            rounding = -self.plane[-1] * 0.9
        heights = self.shortlisted @ self.plane
        if heights.min(initial=0) >= -rounding:
            heights = self.rows @ self.plane
            # Enough to refill the active set a few times.
            self.shortlist = heights.argsort()[: 100 + 3 * len(self.plane)]
            heights, self.shortlisted = heights[self.shortlist], self.rows[self.shortlist]
        violators, m = int(np.count_nonzero(heights < -rounding)), len(self.members)
        report("Deciding separability", m / (m + violators))
        return int(self.shortlist[heights.argmin()]) if violators else None


def _off_span(Q: Floats) -> Floats:
    """From the last unit vector to its nearest point in the span of Q's columns."""
    plane = Q @ Q[-1]
    plane[-1] -= 1
    return np.asarray(plane - Q @ (plane @ Q))  # again, for the first one's rounding


def _common_denominator(ratios: list[Ratio]) -> list[int]:
    """The point (p, 1), scaled to whole numbers."""
    common = math.lcm(*(denominator for _, denominator in ratios))
    return [numerator * (common // denominator) for numerator, denominator in ratios] + [common]


def _dot(a: Sequence[int], b: Sequence[int]) -> int:
    return sum(map(mul, a, b, strict=True))


def _solve_positive_definite(system: list[list[int]]) -> tuple[list[int], int]:
    """The solution's numerators and their denominator, by Bareiss's fraction-free elimination."""
    previous = 1
    for k in range(len(system)):
        top = system[k]
        for i, row in enumerate(system):
            if i != k:
                system[i] = [
                    (top[k] * a - row[k] * b) // previous for a, b in zip(row, top, strict=True)
                ]
        previous = top[k]
    return [row[-1] for row in system], previous
