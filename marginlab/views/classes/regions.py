"""Where each class wins on the plane, and where the classifiers leave that in doubt."""

from collections.abc import Sequence

import numpy as np

import core
from core.problem import Floats, Indices, Mask
from marginlab.picture import marks
from marginlab.picture.classes import class_color
from marginlab.picture.marks import Contour, Fill, Line, Mark, Regions, Spot, equation
from marginlab.scene.setup import Setup
from marginlab.views.classes.run import Roster

# By the number of classifiers that claim a spot: none, one, or several.
_CLAIMS = [Fill("muted", -1, "no claim"), None, Fill("wrong", 1, "several claims")]
_TIES = [None, Fill("wrong", 1, "tie")]
# Across the view. Borders fall between the nodes, so more would only slow a drag.
_NODES = 88


class Grid:
    """Each model's f (a column) at the nodes of a grid over the view."""

    def __init__(self, setup: Setup, models: Sequence[core.Model], nodes: int) -> None:
        sampled = [marks.sampled(setup, _as_sum(model), nodes) for model in models]
        self.f: Floats = np.array([values.ravel() for values, _, _ in sampled], np.float64).T
        _, self.columns, self.box = sampled[0]

    def regions(
        self, owners: Indices | Mask, depths: Floats, fills: Sequence[Fill | None], width: float
    ) -> Regions:
        owned = owners.astype(np.uint8)
        return Regions(owned, marks.float32(depths), self.columns, self.box, fills, width)


def decision(setup: Setup, roster: Roster, model: core.MulticlassModel) -> list[Mark]:
    if setup.X.shape[1] > 2:
        return []
    grid = Grid(setup, model.models, _NODES)
    scores = model.scores(grid.f)
    winners, fills = scores.argmax(axis=1), [Fill(class_color(int(k))) for k in roster.indices]
    nearest = np.abs(grid.f).min(axis=1)
    if model.scheme == "ovr":
        second, best = np.sort(scores)[:, -2:].T
        claims = np.minimum((grid.f > 0).sum(axis=1), 2)
        return [
            grid.regions(claims, nearest, _CLAIMS, width=1),
            grid.regions(winners, best - second, fills, width=3),
        ]

    # A class that beats every other holds its region up to the first of those boundaries.
    weakest = np.full((len(roster), len(scores)), np.inf)
    for (i, j), f in zip(model.sides, grid.f.T, strict=True):
        weakest[i], weakest[j] = np.minimum(weakest[i], f), np.minimum(weakest[j], -f)
    depths = np.maximum(weakest.max(axis=0), nearest)
    tied = (scores == scores.max(axis=1, keepdims=True)).sum(axis=1) > 1
    drawn: list[Mark] = [grid.regions(winners, depths, fills, width=3)]
    if tied.any():
        drawn.insert(0, ties := grid.regions(tied, depths, _TIES, width=1))
        if tied.mean() < 0.002 and setup.flat:  # too small for its hatching to be seen
            drawn.append(Spot(ties.place(int((tied * depths).argmax())), "wrong", "votes tie"))
    return drawn


def classifier(setup: Setup, model: core.Model, colors: Sequence[str], nodes: int) -> list[Mark]:
    """One binary model with its margins, in the colours of its two sides."""
    if setup.X.shape[1] > 2:
        return []
    grid, levels = Grid(setup, [model], nodes), dict(zip((1, -1), colors, strict=True))
    f = grid.f[:, 0]
    halves = grid.regions(f <= 0, np.abs(f), [*map(Fill, colors)], width=0)
    margins = [
        Contour(level, color, 2, True, "f = +1" if level > 0 else "f = −1")
        for level, color in levels.items()
    ]
    contours = [*margins, Contour(0, "ink")]
    if not isinstance(model, core.LinearModel):
        return [halves, marks.Field(marks.float32(f), grid.columns, grid.box, contours)]
    lines = [
        Line(*equation(model, c.level), c.color, c.width, c.dash, c.label, 0.5 + 0.35 * c.level)
        for c in contours
    ]
    return [halves, *lines]


def _as_sum(model: core.Model) -> core.KernelModel:
    if isinstance(model, core.KernelModel):
        return model
    return core.KernelModel(core.LINEAR, model.w[None], np.ones(1), model.b)
