"""An SVM on the plane: boundary, margins, support vectors and slack."""

import numpy as np

from core.model import LinearModel, Model
from core.problem import Floats
from marginlab.picture import marks
from marginlab.picture.frames import Mark, TableColumn
from marginlab.picture.words import key, num
from marginlab.scene.setup import Setup
from marginlab.views.svm.numbers import SvmNumbers

STATES = ["inside the margin", "on the margin", "outside", "wrong side"]
# More of these would only paint the band over.
_MOST_SLACK_LINES, _MOST_RINGS = 500, 1000


def legend(setup: Setup) -> str:
    linear = setup.scene.kernel == "linear"
    rings = "sized by cᵢ" if len(setup.y) <= _MOST_RINGS else f"if {_MOST_RINGS:,} or fewer"
    return (
        key("line", "ink", "w·x − b = 0" if linear else "f = 0")
        + key("dash", "muted", "margins")
        + key("ring", "ink", f"support vector, {rings}")
        + (key("line", "wrong", "slack") if linear else key("cross", "wrong", "misclassified"))
    )


def surface(
    setup: Setup, model: Model, nodes: int = marks.FINE, *, margins: bool = True
) -> list[Mark]:
    """The shading, the boundary and the margin lines."""
    sides = {1: ("positive", "+1"), -1: ("negative", "−1")} if margins else {}
    dashed = {"width": 2, "dash": True}
    if not isinstance(model, LinearModel):
        contours = [
            {"level": level, "color": color, "label": f"f = {text}", **dashed}
            for level, (color, text) in sides.items()
        ]
        contours.append({"level": 0, "color": "ink", "width": 3})
        return [marks.field(setup, model, contours, nodes=nodes, shaded=True, id="field")]
    lines = [
        marks.line(
            model, color, level=level, id=text, label=f"w·x − b = {text}",
            along=0.5 + 0.44 * level, **dashed,
        )
        for level, (color, text) in sides.items()
    ]  # fmt: skip
    band = [marks.band(model)] if margins else []
    return [marks.halves(model), *band, *lines, marks.line(model, id="line")]


def svm(setup: Setup, svm: SvmNumbers, nodes: int) -> list[Mark]:
    model, c, support = svm.model, svm.c, svm.support
    drawn = surface(setup, model, nodes)
    if isinstance(model, LinearModel) and setup.flat and model.w.any():
        drawn += [_slack(setup, model, svm.margins), *_measures(setup, model)]
    else:
        drawn.append(marks.crosses(svm.mistakes))
    if c is not None and 0 < len(support) <= _MOST_RINGS:
        drawn.append(marks.rings(support, "ink", sizes=marks.single(c[support] / c.max())))
    return drawn


def _slack(setup: Setup, model: LinearModel, margins: Floats) -> Mark:
    short = np.flatnonzero(margins < 1)
    short = short[:: 1 + len(short) // _MOST_SLACK_LINES]
    travel = np.outer(setup.y[short] * (1 - margins[short]), model.w / (model.w @ model.w))
    starts = setup.X[short]
    look = {"width": 2.5 if len(short) < 40 else 1, "alpha": 0.85, "enter": {"alpha": 0}}
    return marks.segments(starts, starts + travel, "wrong", during=[0.7, 1], **look)


def _measures(setup: Setup, model: LinearModel) -> list[Mark]:
    """w as an arrow from the boundary, and the width of the band across it."""
    norm = float(np.linalg.norm(model.w))
    normal = model.w / norm
    foot, along = marks.foot_and_along(setup.viewport, model)
    tail, crossing = foot + 0.08 * along, foot - 0.24 * along
    scale = marks.arrow_scale(setup.viewport, tail, model.w[None])
    width = {"id": "width", "both": True, "width": 1.5}
    return [
        marks.arrow(tail, tail + scale * model.w, "w", marks.scaled("w", scale), id="w"),
        marks.arrow(
            crossing + normal / norm, crossing - normal / norm, "ink",
            f"2/‖w‖ = {num(2 / norm, 3)}", along=0.5, **width,
        ),
    ]  # fmt: skip


def columns(margins: Floats, c: Floats | None) -> list[TableColumn]:
    """What the table and the tooltip say of each point."""
    state = np.where(margins <= 0, 3, np.sign(margins - 1) + 1).astype(np.uint8)
    return [
        *([] if c is None else [TableColumn("cᵢ", marks.single(c))]),
        TableColumn("y·f", marks.single(margins)),
        TableColumn("slack", marks.single(np.maximum(0, 1 - margins))),
        TableColumn("state", state, STATES),
    ]
