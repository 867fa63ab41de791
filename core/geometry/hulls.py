"""Convex hulls in the plane, for drawing.

A hull is an array of its corners, anticlockwise: none, one (a point), two (a segment) or more.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from core.problem import EPS, Floats, InvalidInput, as_points, labelled

Point = tuple[float, float]


def hull(points: ArrayLike) -> Floats:
    """The corners of the convex hull, by Andrew's monotone chain."""
    if np.size(points) == 0:
        return np.empty((0, 2))
    plane = as_points(points, "points")
    if plane.shape[1] != 2:
        raise InvalidInput(f"A hull needs 2 coordinates a point, not {plane.shape[1]}.")
    ordered = sorted(set(map(tuple, plane.tolist())))
    return np.array(_chain(ordered)[:-1] + _chain(reversed(ordered))[:-1] or ordered)


def hull_overlap(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """The hull of the positive points, that of the negative points, and their intersection."""
    X, y = labelled(X, y)
    positive, negative = hull(X[y > 0]), hull(X[y < 0])
    if not (len(positive) and len(negative)):
        return positive, negative, hull([])
    # Lets hulls that touch on paper, as at (0.1, 0.3), touch in binary too.
    rounding = 4 * EPS * np.abs(X).max(axis=0)
    overlap, window = sorted((positive, negative), key=len)
    for corner, normal in _sides(window):
        overlap = _clip(overlap, (overlap - corner) @ normal, rounding @ np.abs(normal))
    return positive, negative, _without_repeats(hull(overlap), rounding)


def _chain(points: Iterable[Point]) -> list[Point]:
    """The path through sorted points that only ever turns left."""
    chain: list[Point] = []
    for x, y in points:
        while len(chain) > 1:
            (ax, ay), (bx, by) = chain[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            chain.pop()
        chain.append((x, y))
    return chain


def _sides(corners: Floats) -> list[tuple[Floats, Floats]]:
    """Half-planes, as a point and an inward normal, whose intersection is the hull."""
    edges = [(a, np.array([a[1] - b[1], b[0] - a[0]])) for a, b in pairwise([*corners, corners[0]])]
    # The bounding box closes the ends of a segment or a sliver, and all sides of a point.
    low, high = corners.min(axis=0), corners.max(axis=0)
    return edges + [side for axis in np.eye(2) for side in ((low, axis), (high, -axis))]


def _clip(corners: Floats, heights: Floats, tolerance: float) -> Floats:
    """The part of a polygon where the heights, given at its corners, are not negative."""
    if (heights >= -tolerance).all():
        return corners
    levels = np.where(np.abs(heights) <= tolerance, 0, heights).tolist()
    kept = []
    for i, here in enumerate(levels):
        before = levels[i - 1]
        if min(before, here) < 0 < max(before, here):
            kept.append(corners[i] + (corners[i - 1] - corners[i]) * (here / (here - before)))
        if here >= 0:
            kept.append(corners[i])
    return np.reshape(kept, (-1, 2))


def _without_repeats(corners: Floats, rounding: Floats) -> Floats:
    """Merge neighbouring corners that only rounding tells apart."""
    distinct = (np.abs(corners - np.roll(corners, 1, axis=0)) > rounding).any(axis=1)
    return corners[distinct] if distinct.any() else corners[:1]
