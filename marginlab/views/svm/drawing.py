"""An SVM on the plane: boundary, margins, support vectors and slack."""

import math

import numpy as np

from core.model import LinearModel, Model
from core.problem import Floats, Indices
from core.risk import misclassified
from marginlab.picture import marks, placing
from marginlab.picture.blocks import TableColumn
from marginlab.picture.marks import Arrow, Contour, Line, Mark, equation
from marginlab.picture.words import key, num
from marginlab.scene.setup import Setup
from marginlab.views.svm.numbers import SvmNumbers

STATES = ["inside the margin", "on the margin", "outside", "wrong side"]
# More of these would only paint the band over.
_MOST_SLACK_LINES, _MOST_RINGS = 500, 1000


def legend(setup: Setup) -> str:
    linear = setup.scene.kernel == "linear"
    rings = "sized by $c_i$" if len(setup.y) <= _MOST_RINGS else f"if {_MOST_RINGS:,} or fewer"
    return (
        key("line", "ink", "$w·x − b$ = 0" if linear else "f = 0")
        + key("dash", "muted", "margins")
        + key("ring", "ink", f"support vector, {rings}")
        + (key("line", "wrong", "slack") if linear else key("cross", "wrong", "misclassified"))
    )


def surface(
    setup: Setup,
    model: Model,
    nodes: int = marks.FINE,
    *,
    margins: bool = True,
    faint: bool = False,
) -> list[Mark]:
    """The shading, the boundary and the margin lines. A `faint` one lies behind other models."""
    sides = {1: ("positive", "+1"), -1: ("negative", "−1")} if margins else {}
    alpha = 0.6 if faint else None
    if not isinstance(model, LinearModel):
        contours = [
            Contour(level, color, width=2, dash=True, label=f"f = {text}")
            for level, (color, text) in sides.items()
        ]
        contours.append(Contour(0, "ink"))
        grid = marks.sampled(setup, model, nodes)
        return [marks.Field(*grid, contours, shaded=True, id="field", alpha=alpha)]
    (w, b), f = equation(model), setup.spell("$w·x − b$")
    lines = [
        Line(
            w, b + level, color, width=2, dash=True, label=None if faint else f"{f} = {text}",
            along=0.5 + 0.44 * level, id=text, alpha=alpha,
        )
        for level, (color, text) in sides.items()
    ]  # fmt: skip
    band = [marks.Band(w, b, "w", id="band", alpha=alpha)] if margins else []
    halves = marks.Halves(w, b, id="halves", alpha=alpha)
    return [halves, *band, *lines, Line(w, b, id="line", alpha=alpha)]


def svm(setup: Setup, svm: SvmNumbers, nodes: int) -> list[Mark]:
    model, c, support = svm.model, svm.c, svm.support
    drawn = surface(setup, model, nodes)
    if isinstance(model, LinearModel) and setup.flat and model.w.any():
        drawn += [_slack(setup, model, svm.margins), *_measures(setup, model)]
    else:
        drawn.append(marks.Crosses(svm.mistakes))
    return drawn if c is None else [*drawn, *rings(support, c[support])]


def rings(support: Indices, c: Floats) -> list[Mark]:
    """Around the support vectors, each sized by its multiplier."""
    if not 0 < len(support) <= _MOST_RINGS:
        return []
    return [marks.Rings(support, "ink", sizes=marks.float32(c / c.max()))]


def _slack(setup: Setup, model: LinearModel, margins: Floats) -> Mark:
    (short,) = (margins < 1).nonzero()
    short = short[:: 1 + len(short) // _MOST_SLACK_LINES]
    starts, shortfall = setup.X.take(short, axis=0), setup.y[short] * (1 - margins[short])
    travel = shortfall[:, None] * (model.w / model.w.dot(model.w))
    ends = np.concatenate([starts, starts + travel], axis=1)
    width = 2.5 if len(short) < 40 else 1
    return marks.Segments(ends, "wrong", width, alpha=0.85, enter=marks.FADE_IN, during=(0.7, 1))


def _measures(setup: Setup, model: LinearModel) -> list[Mark]:
    """w as an arrow from the boundary, and the width of the band across it."""
    w, b = equation(model)
    tail, crossing = (placing.on_boundary(setup.viewport, w, b, along) for along in (0.08, -0.24))
    norm, scale = math.hypot(*w), placing.arrow_scale(setup.viewport, tail, [w])
    start, end = (placing.moved(crossing, w, level / norm / norm) for level in (1, -1))
    width = setup.spell(f"2/$‖w‖$ = {num(2 / norm, 3)}")
    name = setup.notation.w
    return [
        Arrow(tail, placing.moved(tail, w, scale), "w", name, id="w"),
        Arrow(start, end, "ink", width, width=1.5, along=0.5, both=True, id="width"),
        *placing.scale_note(name, scale),
    ]


def columns(setup: Setup, margins: Floats, c: Floats | None) -> list[TableColumn]:
    """What the table and the tooltip say of each point."""
    state = np.where(misclassified(margins), 3, np.sign(margins - 1) + 1).astype(np.uint8)
    return [
        *([] if c is None else [TableColumn(setup.spell("$c_i$"), marks.float32(c))]),
        TableColumn("y·f", marks.float32(margins)),
        TableColumn("slack", marks.float32(np.maximum(0, 1 - margins))),
        TableColumn("state", state, STATES),
    ]
