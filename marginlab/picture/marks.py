"""Things to draw on the plane, in data units. stage/web/marks.js has a painter for each kind.

Colours are the roles that theme.css defines. Any mark may also have `alpha`, and for motion an
`id`, `enter` and `during` (see stage/web/tween.js).
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.kernels import PARAMETERS
from core.model import KernelModel, LinearModel, Model
from core.problem import Floats
from marginlab.picture.frames import Mark
from marginlab.scene.setup import Setup, Viewport

# These name points by index, so they are true on a projection as well.
ON_POINTS = {"rings", "crosses", "glow", "dots"}
# Grid nodes across the view. A frame of a run is seen briefly, and there are many.
FINE, COARSE = 112, 48


def boundary(
    setup: Setup,
    model: Model,
    color: str = "ink",
    *,
    label: str = "",
    nodes: int = FINE,
    **style: Any,
) -> Mark:
    """Where f = 0, for a model of either kind."""
    if isinstance(model, LinearModel):
        return line(model, color, label=label, **style)
    look: dict[str, Any] = {name: style.pop(name) for name in ("width", "dash") if name in style}
    contour: dict[str, Any] = {"level": 0, "color": color, "label": label, "width": 3, **look}
    return field(setup, model, [contour], nodes=nodes, **style)


def line(model: LinearModel, color: str = "ink", *, level: float = 0, **style: Any) -> Mark:
    """Where f = level. `along` is how far along its visible part the label stands."""
    place = {"w": _pair(model.w), "b": float(model.b + level)}
    return {"kind": "line", **place, "color": color, "width": 3, "along": 0.12, **style}


def halves(model: LinearModel, **style: Any) -> Mark:
    return {"kind": "halves", "id": "halves", "w": _pair(model.w), "b": float(model.b), **style}


def band(model: LinearModel, color: str = "w") -> Mark:
    return {"kind": "band", "id": "band", "w": _pair(model.w), "b": model.b, "color": color}


def field(
    setup: Setup,
    model: KernelModel,
    contours: Sequence[dict[str, Any]],
    *,
    nodes: int = FINE,
    shaded: bool = False,
    **style: Any,
) -> Mark:
    """f on a grid over the viewport; the stage shades it and traces the contours."""
    if not setup.flat:
        return {"kind": "field"}
    left, right, bottom, top = box = setup.reach or setup.viewport
    # A narrow kernel makes islands around single points, which need a closer grid.
    gamma = min(getattr(model.kernel, "gamma", 0), PARAMETERS["gamma"].high)
    nodes = round(nodes * np.clip((right - left) * math.sqrt(gamma) / 40, 1, 2.5))
    rows = round(nodes * np.clip((top - bottom) / (right - left), 0.7, 1.4))
    values = model.grid(np.linspace(left, right, nodes), np.linspace(bottom, top, rows))
    grid = {"values": single(values.ravel()), "columns": nodes, "box": box}
    return {"kind": "field", **grid, "contours": contours, "shaded": shaded, **style}


def arrow(start: ArrayLike, end: ArrayLike, color: str, label: str, **style: Any) -> Mark:
    """The label stands `along` the arrow on one `side`, or past its tip if `along` is over 1."""
    look = {"color": color, "label": label, "width": 3, "along": 2, "side": 1}
    return {"kind": "arrow", "start": _pair(start), "end": _pair(end), **look, **style}


def segments(starts: Floats, ends: Floats, color: str, **style: Any) -> Mark:
    xy = np.stack([starts, ends], axis=1).ravel()
    return {"kind": "segments", "xy": xy, "color": color, **style}


def polygon(corners: Floats, color: str, fill: float, **style: Any) -> Mark:
    return {"kind": "polygon", "xy": corners.ravel(), "color": color, "fill": fill, **style}


def circle(centre: ArrayLike, radius: float, color: str, **style: Any) -> Mark:
    return {"kind": "circle", "at": _pair(centre), "radius": radius, "color": color, **style}


def spot(at: ArrayLike, color: str, label: str) -> Mark:
    return {"kind": "spot", "at": _pair(at), "color": color, "label": label}


def dots(places: Floats, y: Floats) -> list[Mark]:
    """Small, faint points that aren't the user's to edit."""
    return [
        {"kind": "dots", "xy": places[y > 0].ravel(), "color": "positive"},
        {"kind": "dots", "xy": places[y < 0].ravel(), "color": "negative", "square": True},
    ]


def handles(scene_field: str, xy: ArrayLike, color: str, label: str = "") -> Mark:
    """Points that can be dragged; the stage writes where they are to a scene field."""
    places = np.ravel(xy).tolist()
    return {"kind": "handles", "field": scene_field, "xy": places, "color": color, "label": label}


def rings(indices: ArrayLike, color: str, **style: Any) -> Mark:
    """`size`, or `sizes` for each ring, runs from 0 to 1."""
    return {"kind": "rings", "indices": _indices(indices), "color": color, "size": 0.5, **style}


def crosses(indices: ArrayLike, **style: Any) -> Mark:
    return {"kind": "crosses", "indices": _indices(indices), **style}


def glow(indices: ArrayLike, color: str, **style: Any) -> Mark:
    return {"kind": "glow", "indices": _indices(indices), "color": color, **style}


def single(values: Floats) -> Any:
    """In single precision, which is half the bytes and plenty to look at."""
    return np.clip(values, -1e30, 1e30).astype(np.float32)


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


def arrow_scale(viewport: Viewport, start: Floats, vectors: Floats) -> float:
    """1 if arrows from `start` fit the view and can be seen, or else a power of 2 that does it."""
    half = 0.44 * extent(viewport)
    room = np.maximum(half - np.sign(vectors) * (start - centre(viewport)), 0.1 * half)
    crowding = float((np.abs(vectors) / room).max())
    if crowding == 0 or 0.12 < crowding <= 1:
        return 1.0
    return float(2.0 ** math.floor(-math.log2(crowding if crowding > 1 else 2 * crowding)))


def scaled(label: str, scale: float) -> str:
    if scale == 1:
        return label
    return f"{label} × {scale:g}" if scale > 1 else f"{label} ÷ {1 / scale:g}"


def _pair(values: ArrayLike) -> list[float]:
    # Beyond two features these marks are left out, so any two numbers will do.
    return [*np.ravel(values)[:2].tolist(), 0.0][:2]


def _indices(indices: ArrayLike) -> Any:
    return np.asarray(indices, dtype=np.int32)
