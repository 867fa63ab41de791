"""The plane as a figure for slides and paper: filled circles are +1, and open squares −1.

Further classes have their own shapes, filled and open in turn.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.problem import Floats
from marginlab.exporting.contours import level_curves
from marginlab.exporting.shapes import Disc, Drawing, Path, Shape, Words
from marginlab.picture import marks
from marginlab.picture.classes import SHAPES
from marginlab.picture.marks import Mark, Pair
from marginlab.picture.words import num
from marginlab.scene.labels import class_indices
from marginlab.scene.setup import Setup, Viewport
from marginlab.views.answers import answer
from marginlab.views.view import View

_WIDTH, _LEFT, _TOP, _BOTTOM = 480, 46, 26, 50
_MOST_NUMBERED = 300
# Where a label may stand, in steps from what it names, from the best place on.
_AROUND = [(1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1.3), (0, 1.3), (1.3, 0), (-1.3, 0)]


def around(places: Floats) -> Viewport:
    """A view with room around these points, square unless they are far from it."""
    if not len(places):
        return Setup.viewport
    middle, spans = (places.min(axis=0) + places.max(axis=0)) / 2, np.ptp(places, axis=0)
    if spans.max() <= 3 * spans.min() or not spans.min():
        spans = np.full(2, spans.max() or max(1, np.abs(middle).max()))
    return tuple(np.column_stack([middle - 0.7 * spans, middle + 0.7 * spans]).ravel().tolist())


def page_figure(view: View[Any], setup: Setup, *, model: bool, numbers: bool) -> Drawing:
    """What the page has on its plane at the scene's step."""
    if not model:
        setup = replace(setup, scene=replace(setup.scene, hide=("model",), tab="points"))
    shown = answer(view, setup)
    drawn = [*shown.marks, *shown.frames[0].marks]
    return figure(setup, drawn, shown.axes, shown.listed or shown.classes, numbers=numbers)


def figure(
    setup: Setup,
    drawn: Sequence[Mark],
    axes: Sequence[str],
    classes: Sequence[str] = ("+1", "−1"),
    *,
    numbers: bool,
    width: int = _WIDTH,
) -> Drawing:
    sheet = _Sheet(setup, width)
    sheet.rule(axes, classes)
    for mark in drawn:
        sheet.add(mark)
    sheet.finish(numbers)
    return sheet.drawing


def _point(at: Pair, index: int, radius: float) -> Shape:
    turn, shape = divmod(index, len(SHAPES))
    fill = (1 - index % 2, 0.5)[turn % 2]
    if not shape:
        return Disc(at, radius, fill=fill)
    corners = np.add(at, radius * np.array(SHAPES[shape]))
    return Path(corners.tolist(), max(0.6, radius / 3.6), fill=fill)


def _ticks(low: float, high: float, most: float) -> list[float]:
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(k * power for k in (1, 2, 5, 10) if k * power * most >= high - low)
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


class _Sheet:
    """Turns marks into shapes. Shading and handles are for the screen, and are left out."""

    def __init__(self, setup: Setup, width: int) -> None:
        left, right, bottom, top = self.view = setup.viewport
        shape = (top - bottom) / (right - left)
        height = round(width * (shape if 1 / 3 <= shape <= 3 else 0.75))
        self.scale = np.array([width / (right - left), -height / (top - bottom)])
        frame = (_LEFT, _TOP, _LEFT + width, _TOP + height)
        title = f"{len(setup.y):,} points in {'their' if setup.all_classes else 'two'} classes"
        self.drawing = Drawing(title, (frame[2] + 12, frame[3] + _BOTTOM), frame)
        self.y, self.places = class_indices(setup.y).tolist(), self.pixels(setup.on_plane(setup.X))
        self.radius = min(max(14 / max(len(self.y), 1) ** 0.27, 1.2), 5.5)
        self.labels: list[tuple[str, Pair]] = []
        self.on_points: list[Shape] = []

    def pixels(self, xy: ArrayLike) -> list[Pair]:
        corner = self.view[0], self.view[3]
        places = (np.reshape(xy, (-1, 2)) - corner) * self.scale + (_LEFT, _TOP)
        return [(x, y) for x, y in places.clip(-1e7, 1e7).tolist()]

    def rule(self, axes: Sequence[str], classes: Sequence[str]) -> None:
        drawing, (left, top, right, bottom) = self.drawing, self.drawing.frame
        xs = _ticks(self.view[0], self.view[1], 14)
        # Long numbers are named at every other line or fewer.
        stride = 1 + max(len(num(x, 12)) for x in xs) * len(xs) // 50
        for k, x in enumerate(xs):
            across = self.pixels([x, 0])[0][0]
            drawing.inside.append(Path([(across, top), (across, bottom)], 1, 0.13 if x else 0.5))
            if k % stride == 0:
                drawing.over.append(Words((across, bottom + 12), num(x, 12), size=13))
        for y in (
            _ticks(self.view[2], self.view[3], 14 * (bottom - top) / (right - left))
            if axes[1]
            else [0]
        ):
            up = self.pixels([0, y])[0][1]
            drawing.inside.append(Path([(left, up), (right, up)], 1, 0.13 if y else 0.5))
            if axes[1]:
                text = num(y, 12)
                outside = Words((left - 6, up), text, "end", 13)
                inside = Words((left + 4, up), text, "start", 13)
                drawing.over.append(outside if len(text) < 7 else inside)
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        drawing.over += [
            Path(corners, 1, 0.6),
            Words((right, bottom + 35), axes[0], "end"),
            Words((left, top - 13), axes[1], "start"),
        ]
        start, line = left + 6, bottom + 35
        for index, name in enumerate(name[:20] for name in classes):
            if not name:
                continue
            # The first line ends at the axis's name, and the figure grows by any others.
            room = right - 8 * len(axes[0]) * (line == bottom + 35)
            if index and start + 8 * len(name) > room:
                start, line = left + 6, line + 20
                drawing.size = drawing.size[0], drawing.size[1] + 20
            drawing.over.append(_point((start, line), index, 5.5))
            drawing.over.append(Words((start + 11, line), name, "start"))
            start += 32 + 8 * len(name)

    def add(self, mark: Mark) -> None:
        shapes = self.drawing.inside
        match mark:
            case marks.Line() if ends := self.pixels(self._ends(mark.w, mark.b)):
                faint = mark.color == "muted" or (mark.alpha or 1) < 1
                shapes.append(Path(ends, 0.75 * mark.width, 0.5 if faint else 1, mark.dash))
                self._label(mark.label, np.add(ends[0], np.diff(ends, axis=0)[0] * mark.along))
            case marks.Field():
                self._contours(mark)
            case marks.Regions():
                self._borders(mark)
            case marks.Wedges():
                self._wedges(mark)
            case marks.Polygon():
                shapes.append(Path(self.pixels([*mark.xy, *mark.xy[:1]]), 1, 0.55))
            case marks.Segments():
                shapes += [Path(self.pixels(ends), 1, 0.55) for ends in mark.xy.reshape(-1, 4)]
            case marks.Circle():
                turn = np.linspace(0, 2 * np.pi, 97)
                rim = mark.at + mark.radius * np.column_stack([np.cos(turn), np.sin(turn)])
                shapes.append(Path(self.pixels(rim), 1, 0.55, mark.dash))
            case marks.Arrow():
                self._arrow(mark)
            case marks.Dots():
                shapes += [_point(at, int(mark.square), 1.2) for at in self.pixels(mark.xy)]
            case marks.Note():
                corner = self.drawing.frame[2], _TOP - 13
                self.drawing.over.append(Words(corner, mark.text, "end", 13))
            case marks.Spot():
                (at,) = self.pixels(mark.at)
                diamond = np.add(at, [[-5, 0], [0, -5], [5, 0], [0, 5]])
                self.on_points.append(Path(diamond.tolist(), fill=0.5))
                self._label(mark.label, at)
            case marks.Rings():
                self.on_points += [Disc(self.places[i], 2 * self.radius) for i in mark.indices]
                for i, text in zip(mark.indices, mark.labels or (), strict=False):
                    self._label(text, self.places[i])
            case marks.Crosses():
                for i in mark.indices:
                    middle = np.add(self.places[i], (1.7 * self.radius, 1.7 * self.radius))
                    for arm in 0.55 * self.radius * np.array([[1, 1], [1, -1]]):
                        self.on_points.append(Path(np.array([middle - arm, middle + arm]).tolist()))

    def finish(self, numbers: bool) -> None:
        """The points, and then each label where it covers the fewest of them and of the labels."""
        drawing, (left, top, right, bottom) = self.drawing, self.drawing.frame
        seen = [i for i, (x, y) in enumerate(self.places) if left < x < right and top < y < bottom]
        drawing.inside += [_point(self.places[i], self.y[i], self.radius) for i in seen]
        drawing.inside += self.on_points
        few = seen if len(seen) <= _MOST_NUMBERED else []
        taken = [(*self.places[i], 2 * self.radius) for i in few]
        numerals = [(str(i + 1), self.places[i]) for i in few if numbers]
        for text, (x, y) in [*numerals, *self.labels]:
            half, gap = Words((x, y), text).half_width, 1.4 * self.radius + 1
            spots = np.add((x, y), np.multiply(_AROUND, (half + gap, 6 + gap)))
            spots = spots.clip((left + half + 2, top + 10), (right - half - 2, bottom - 10))
            others = np.reshape(taken, (-1, 3))
            apart = np.abs(spots[:, None] - others[:, :2])
            covered = (apart[..., 0] < half + others[:, 2] - 3) & (apart[..., 1] < 13)
            best = marks.pair(spots[covered.sum(axis=1).argmin()])
            taken.append((*best, half + 3))
            drawing.over.append(Words(best, text, backed=True))

    def _label(self, text: str | None, at: ArrayLike) -> None:
        (x, y), (left, top, right, bottom) = marks.pair(at), self.drawing.frame
        if text and left <= x <= right and top <= y <= bottom:
            self.labels.append((text, (x, y)))

    def _ends(self, w: Pair, b: float) -> Floats:
        """The ends of the part of w·x = b that is in view, in the line's own direction."""
        left, right, bottom, top = self.view
        ring = np.array(
            [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]
        )
        heights = ring @ w - b
        (k,) = np.nonzero((heights[:-1] > 0) != (heights[1:] > 0))
        shares = heights[k] / (heights[k] - heights[k + 1])
        ends = ring[k] + shares[:, None] * (ring[k + 1] - ring[k])
        return np.asarray(ends[np.argsort(ends @ (w[1], -w[0]))])

    def _contours(self, field: marks.Field) -> None:
        values = field.values.reshape(-1, field.columns).astype(float)
        corner = np.array(field.box[::2])
        cell = (field.box[1::2] - corner) / (np.array(values.shape[::-1]) - 1)
        for contour in field.contours:
            curves = [self.pixels(corner + cell * c) for c in level_curves(values, contour.level)]
            self.drawing.inside += [Path(c, 0.75 * contour.width, 1, contour.dash) for c in curves]
            if longest := max(curves, key=len, default=[]):
                self._label(contour.label, longest[len(longest) // 2])

    def _borders(self, regions: marks.Regions) -> None:
        """A hatched region is outlined with dashes, and named at its deepest spot."""
        for owner, fill in enumerate(regions.fills):
            if not (fill and regions.width and (inside := regions.owners == owner).any()):
                continue
            signed = marks.float32(np.where(inside, 1, -1) * np.maximum(regions.depths, 1e-30))
            line = marks.Contour(0, fill.color, regions.width, bool(fill.hatch))
            self._contours(marks.Field(signed, regions.columns, regions.box, [line]))
            if fill.label:
                (at,) = self.pixels(regions.place(int(signed.argmax())))
                frame = np.reshape(self.drawing.frame, (2, 2)) + np.array([[50, 12], [-50, -12]])
                self.drawing.over.append(
                    Words(marks.pair(np.clip(at, *frame)), fill.label, size=13)
                )

    def _wedges(self, wedges: marks.Wedges) -> None:
        """Where two classes score alike, as far as no third scores more."""
        for one, other in combinations(wedges.values, 2):
            *w, b = one - other
            if len(ends := self._ends(marks.pair(w), b)) < 2:
                continue
            # Each class's lead over the two runs straight from one end to the other.
            first, last = ends @ (wedges.values - one)[:, :2].T - (wedges.values - one)[:, 2]
            third = ~((wedges.values == one).all(axis=1) | (wedges.values == other).all(axis=1))
            if (third & (first > 0) & (last > 0)).any():
                continue
            rises, falls = third & (last > 0), third & (first > 0)
            start = (first[falls] / (first - last)[falls]).max(initial=0)
            stop = (first[rises] / (first - last)[rises]).min(initial=1)
            if start < stop:
                cut = ends[0] + np.outer([start, stop], ends[1] - ends[0])
                self.drawing.inside.append(Path(self.pixels(cut), 2.25))

    def _arrow(self, arrow: marks.Arrow) -> None:
        start, end = np.array(self.pixels([arrow.start, arrow.end]))
        if (length := float(np.linalg.norm(end - start))) < 1:
            return
        shade = 0.5 if arrow.color == "muted" else 1
        head = (end - start) * min(0.5, (5 + 2 * arrow.width) / length)
        across = 0.35 * head[::-1] * (1, -1)
        shaft = np.array([start + head * arrow.both, end - head]).tolist()
        self.on_points.append(Path(shaft, 0.6 * arrow.width, shade))
        for tip, back in [(end, end - head), (start, start + head)][: 1 + arrow.both]:
            barbs = np.array([tip, back + across, back - across]).tolist()
            self.on_points.append(Path(barbs, 0.5, shade, fill=shade))
        self._label(arrow.label, start + (end - start) * min(arrow.along, 1))
