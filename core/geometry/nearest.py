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

from core.problem import EPS, Floats

# The weight of each point in the active set, by index.
ActiveSet = dict[int, Any]
Ratio = tuple[int, int]


class Arithmetic(Protocol):
    def solve(self, members: list[int]) -> Sequence[Any]:
        """The best weights for these points, of any sign."""

    def violator(self) -> int | None:
        """A point that would improve on the last solution, if there is one."""


def wolfe(points: Arithmetic, first: int, max_steps: float = math.inf) -> ActiveSet:
    """The weights of the nearest point, up to a common factor."""
    active: ActiveSet = {}
    entering: int | None = first
    while entering is not None and (max_steps := max_steps - 1) >= 0:
        active[entering] = 0
        while min(aims := points.solve(list(active))) <= 0:
            rows = list(zip(active, active.values(), aims, strict=True))
            t, leaving = min((old and old / (old - aim), i) for i, old, aim in rows if aim <= 0)
            active = {i: old + t * (aim - old) for i, old, aim in rows if i != leaving}
        active = dict(zip(active, aims, strict=True))
        # Only rounding can make the new point leave again, and then nothing more is to be had.
        entering = points.violator() if entering in active else None
    return active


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

    After `wolfe`, `normal` points at the nearest point, and is about as long as that is far.
    """

    def __init__(self, points: Floats) -> None:
        self.rows = np.column_stack([points, np.ones(len(points))])
        self.members: list[int] = []
        self.plane = np.zeros(self.rows.shape[1])
        # Recent violators are tried first, since a pass over all points costs far more.
        self.shortlist = np.arange(0)

    @property
    def normal(self) -> Floats:
        return self.plane[:-1]

    def solve(self, members: list[int]) -> list[float]:
        self.members, m = members, len(members)
        is_wide = len(self.plane) > 2 * m + 50  # then a square Q would be nearly all of the work
        Q, R = np.linalg.qr(self.rows[members].T, mode="reduced" if is_wide else "complete")
        # Taken from Q and not from the weights, the plane is accurate however near the origin.
        if is_wide:
            plane = Q @ Q[-1]
            plane[-1] -= 1
            self.plane = plane - Q @ (plane @ Q)  # again, for the first one's rounding
        else:
            self.plane = Q[:, m:] @ -Q[-1, m:]
        return list(np.linalg.solve(R[:m], Q[-1, :m]).tolist())

    def violator(self) -> int | None:
        distance = float(np.linalg.norm(self.plane))
        if distance <= 8 * EPS:
            return None
        rounding = 8 * EPS * distance + 2 * np.abs(self.rows[self.members] @ self.plane).max()
        heights = self.rows[self.shortlist] @ self.plane
        if heights.min(initial=0) >= -rounding:
            heights = self.rows @ self.plane
            # Enough to refill the active set several times.
            self.shortlist = heights.argsort()[: 8 * len(self.plane)]
            heights = heights[self.shortlist]
        return int(self.shortlist[heights.argmin()]) if heights.min() < -rounding else None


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
