"""The points rising from the plane into a feature space, where the boundary is flat."""

from collections.abc import Callable

import numpy as np

import core
from core.features import FEATURE_MAPS, project
from core.model import LinearModel
from core.problem import Floats
from marginlab import blocks, solids
from marginlab.ask import Ask
from marginlab.picture import Block
from marginlab.words import key, percent

CHART = "The points in the feature space"
FRAMES = 30
_MOST_POINTS = 1500


class Lift:
    def __init__(self, ask: Ask, fit: core.Fit, pair: list[int]) -> None:
        lift: Callable[[Floats], Floats]
        if exact := FEATURE_MAPS.get(ask.scene.lift):
            lift, plane, self.titles = exact.lift, exact.plane(fit.model), exact.axes
            self.caption = f"$φ$(x) = ({', '.join(exact.axes)}), exactly. "
        else:
            view = project(ask.X, fit.model)
            lift, plane, self.titles = view.lift, view.plane, ("axis 1", "axis 2", "along w")
            self.caption = (
                f"<b>Only a projection</b>, which holds {percent(view.held)} of the spread. "
            )
            if view.held > 1 - 1e-9:
                self.caption = "Three dimensions hold all of these points' features. "
        some = slice(None, None, 1 + len(ask.y) // _MOST_POINTS)
        X, y = ask.X[some], ask.y[some]
        self.box = solids.box_around(lift(ask.X))
        sheet = _sheet(ask) if exact else np.empty((0, 1, ask.X.shape[1]))
        groups = [X[y > 0], X[y < 0], ask.X[pair], sheet.reshape(-1, ask.X.shape[1])]
        self.sheet_shape = (*sheet.shape[:2], 3)
        self.ends = [lift(group) if len(group) else np.empty((0, 3)) for group in groups]
        self.starts = [self._on_floor(ask, group) for group in groups]
        self.plane: LinearModel = plane

    def chart(self) -> Block:
        positive, negative, pair, sheet = self._places(1)
        traces = [
            blocks.markers(positive, "positive", "circle"),
            blocks.markers(negative, "negative", "square"),
            blocks.markers(pair, "update", "circle-open", size=22),
            blocks.path(sheet, "axis", 2),
            blocks.fan(solids.slice_of(self.box, self.plane.w, self.plane.b), "w", 0.35),
        ]
        caption = self.caption + key("patch", "w", "the boundary, flat here")
        axes = solids.axes(self.titles, self.box)
        return blocks.space(CHART, caption, traces, axes, eye=(1.2, -1.4, 0.3))

    def traces(self, t: int) -> dict[str, blocks.Trace]:
        """The chart's changes at step t: first the points rise, and then the plane appears."""
        rise = min(1.0, t / (FRAMES - 5))
        places = self._places(rise * rise * (3 - 2 * rise))
        moved = {str(i): blocks.xyz(*each.T) for i, each in enumerate(places)}
        return moved | {"4": {"opacity": 0.35 * max(0, t - FRAMES + 5) / 5}}

    def _places(self, share: float) -> list[Floats]:
        *points, sheet = (a + share * (b - a) for a, b in zip(self.starts, self.ends, strict=True))
        return [*points, solids.strokes(sheet.reshape(self.sheet_shape))]

    def _on_floor(self, ask: Ask, Z: Floats) -> Floats:
        """The plane as it is drawn, laid on the floor of the box."""
        seen = solids.box_around(ask.on_plane(ask.X))
        shares = (ask.on_plane(Z) - seen[0]) / (seen[1] - seen[0])
        return np.asarray(
            self.box[0] + np.insert(shares, 2, 0.02, axis=1) * np.ptp(self.box, axis=0)
        )


def _sheet(ask: Ask) -> Floats:
    """Grid lines of the plane, which show how the map bends it."""
    low, high = ask.X.min(axis=0), ask.X.max(axis=0)
    across, along = np.meshgrid(np.linspace(0, 1, 9), np.linspace(0, 1, 25), indexing="ij")
    lines = np.stack([across, along], axis=2)
    return np.asarray(low + np.concatenate([lines, lines[:, :, ::-1]]) * (high - low))
