"""Geometry for the 3D views. A box is two rows: its lowest and its highest corner."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from core.problem import Floats
from marginlab.picture import blocks


def box_around(places: Floats) -> Floats:
    low, high = places.min(axis=0), places.max(axis=0)
    room = 0.06 * np.where(high > low, high - low, (high - low).max() or 1)
    return np.array([low - room, high + room])


def axes(titles: Sequence[str], box: Floats) -> list[blocks.Trace]:
    small: blocks.Trace = {"nticks": 4, "tickfont": {"size": 10}}
    return [blocks.axis(title, span=box[:, i], **small) for i, title in enumerate(titles)]


def slice_of(box: Floats, w: Floats, b: float) -> Floats:
    """The corners, in order, of the polygon in which the plane w·x = b cuts the box."""
    corners = np.array(list(product(*box.T)))
    heights = corners @ w - b
    cuts = np.array([
        corners[i] + (corners[j] - corners[i]) * heights[i] / (heights[i] - heights[j])
        for i, j in combinations(range(8), 2)
        if (i ^ j).bit_count() == 1 and (heights[i] > 0) != (heights[j] > 0)
    ]).reshape(-1, 3)  # fmt: skip
    if not len(cuts):
        return cuts
    # Seen along the axis that faces the plane most, the corners keep their order.
    seen = np.delete(cuts - cuts.mean(axis=0), np.abs(w * (box[1] - box[0])).argmax(), axis=1)
    return cuts[np.argsort(np.arctan2(*seen.T))]


def strokes(lines: Floats) -> Floats:
    """Many lines of equal length as one path, with the pen lifted between them."""
    gaps = np.full((len(lines), 1, 3), np.nan)
    return np.concatenate([lines, gaps], axis=1).reshape(-1, 3)
