"""Placing marks so that they can be seen in the part of the plane that is in view."""

import math
from collections.abc import Sequence

import numpy as np

from core.model import LinearModel
from core.problem import Floats
from marginlab.picture.marks import Pair
from marginlab.scene.setup import Viewport


def centre(viewport: Viewport) -> Floats:
    return np.add(viewport[::2], viewport[1::2]) / 2


def extent(viewport: Viewport) -> Floats:
    return np.subtract(viewport[1::2], viewport[::2])


def foot_and_along(viewport: Viewport, model: LinearModel) -> tuple[Floats, Floats]:
    """The boundary's point nearest the middle of the view, and a step along it as long as the view.

    Both are as they look on the screen, where the axes may have different scales.
    """
    middle, size = centre(viewport), extent(viewport)
    # The stage stretches the axes only for a view that is far from square.
    units = size if size.max() > 3 * size.min() else np.full(2, size.min())
    w = model.w * units
    foot = middle - units * w * (model.w @ middle - model.b) / (w @ w)
    return foot, units * np.array([-w[1], w[0]]) / np.linalg.norm(w)


def arrow_tail(viewport: Viewport) -> Pair:
    """The origin if it is well inside the view, or else the middle of the view."""
    left, right, bottom, top = viewport
    x, y = (left + right) / 2, (bottom + top) / 2
    return (0, 0) if abs(x) < 0.38 * (right - left) and abs(y) < 0.38 * (top - bottom) else (x, y)


def arrow_scale(viewport: Viewport, start: Pair, vectors: Sequence[Pair]) -> float:
    """1 if arrows from `start` fit the view and can be seen, or else a power of 2 that does it."""
    crowding = 0.0
    for axis, (low, high) in enumerate([viewport[:2], viewport[2:]]):
        half, off_centre = 0.44 * (high - low), start[axis] - (low + high) / 2
        for vector in vectors:
            room = half - off_centre if vector[axis] > 0 else half + off_centre
            crowding = max(crowding, abs(vector[axis]) / max(room, 0.1 * half))
    if crowding == 0 or 0.12 < crowding <= 1:
        return 1.0
    return float(2.0 ** math.floor(-math.log2(crowding if crowding > 1 else 2 * crowding)))


def scaled(label: str, scale: float) -> str:
    if scale == 1:
        return label
    return f"{label} × {scale:g}" if scale > 1 else f"{label} ÷ {1 / scale:g}"
