"""A scene with its points worked out, and how much of it a view is to draw."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

import core
from core.datasets import DATASETS, Distribution, distribution, make_dataset
from core.geometry.principal import principal_axes
from core.notation import DEFAULT_NOTATION, NOTATIONS, Notation
from core.objective import lambda_for
from core.problem import Floats, Indices
from core.scaling import Standardizer
from marginlab.scene.builtin import IRISES, USUAL_SIZE, USUAL_SIZES
from marginlab.scene.labels import class_indices
from marginlab.scene.points import Points
from marginlab.scene.sides import ChosenSides
from marginlab.scene.table import LAMBDA_SLIDER, Scene

Viewport = tuple[float, ...]  # left, right, bottom, top
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Setup:
    scene: Scene
    viewport: Viewport = (-5, 5, -5, 5)
    # Every frame is wanted, and not only the one at the scene's step.
    whole: bool = False
    # The region in which a decision field is needed, if it is more than the viewport.
    reach: Viewport | None = None
    # How many steps of a run to keep, if not as many as the page would play.
    keep: int | None = None
    # The page takes every class. Any other sees the points of two sides, labelled ±1.
    all_classes: bool = False

    @property
    def wants_only_the_end(self) -> bool:
        """Then a solver whose end is known need not run."""
        return not self.whole and self.scene.step is None

    @property
    def notation(self) -> Notation:
        return NOTATIONS[self.scene.notation or DEFAULT_NOTATION]

    def spell(self, text: str) -> str:
        return self.notation.spell(text)

    @property
    def lam(self) -> float:
        """The soft margin's λ, which follows the number of points while C is held."""
        C = self.scene.C
        return self.scene.lam if C is None else lambda_for(max(len(self.y), 1), C)

    @property
    def svm_lam(self) -> float:
        """λ as `core` takes it, where 0 is the hard margin."""
        return 0.0 if self.scene.hard else self.lam

    def setting(self, lam: float) -> float:
        """The λ or the C that the notation prints for this λ."""
        return self.notation.setting(lam, len(self.y))

    @property
    def lambda_decades(self) -> tuple[int, int]:
        """The powers of ten that a chart or a sweep of λ spans: the slider's, and a typed λ."""
        powers = [math.log10(lam) for lam in (*LAMBDA_SLIDER, self.svm_lam) if lam]
        return math.floor(min(powers)), math.ceil(max(powers))

    @property
    def variant(self) -> dict[str, Any]:
        """Those of PLA's options that its bound depends on, where they aren't the default."""
        scene, d = self.scene, self.X.shape[1]
        options: dict[str, Any] = {"bias": False} if scene.no_bias else {}
        if start := list(scene.start):
            # So that the bias can be switched under a start.
            if len(start) in (d, d + 1):
                start = [*start, 0.0][: d + (not scene.no_bias)]
            options |= {"start": start, "rate": scene.rate}
        return options

    @cached_property
    def given(self) -> Points:
        """The scene's points of every class, before Squeeze and Shift."""
        scene = self.scene
        if scene.points is not None:
            return scene.points
        if scene.dataset in IRISES:
            return IRISES[scene.dataset].points()
        n = scene.n or USUAL_SIZES.get(scene.dataset, USUAL_SIZE)
        return Points(*make_dataset(scene.dataset, n, scene.noise, scene.margin, scene.seed))

    @cached_property
    def sides(self) -> ChosenSides | None:
        return None if self.all_classes else ChosenSides.of(self.scene)

    @cached_property
    def unmoved(self) -> Points:
        """The page's points before Squeeze and Shift."""
        return self._on_sides(self.given)

    @cached_property
    def every_point(self) -> Points:
        """The page's points and those that it leaves out, each in its own class."""
        if not self.sides:
            return self.points
        X = self.given.X + self.scene.shift
        X[self.sides.signs(self.given.y) != 0] = self.X
        return Points(X, self.given.y)

    @cached_property
    def points(self) -> Points:
        return self._moved(self.unmoved)

    @cached_property
    def test(self) -> Points | None:
        """The test set, moved as the training points are."""
        return self._held_out(self.scene.test)

    @cached_property
    def validation(self) -> Points | None:
        return self._held_out(self.scene.validation)

    @cached_property
    def gap(self) -> Floats:
        """Half the gap that Squeeze closes, as a vector from the −1 side to the +1 side."""
        X, y = self.unmoved.X, self.unmoved.y
        if self.scene.gap and X.shape[1] == 2:
            return np.array(self.scene.gap)
        # Without two classes and a gap between them, there is nothing to squeeze.
        with suppress(core.NotSeparable, core.InvalidInput):
            if (w := core.fit_svm(X, y, 0).model.w) is not None:
                return np.asarray(w / (w @ w))
        return np.zeros(X.shape[1])

    def offsets(self, y: Floats) -> Floats:
        """How far Squeeze and Shift carry points with these labels."""
        squeeze, shift = self.scene.squeeze, self.scene.shift
        gap = self.gap if squeeze else np.zeros(self.unmoved.X.shape[1])
        return shift - squeeze * np.outer(y, gap)

    @cached_property
    def bound(self) -> core.Bound | core.NotSeparable:
        """The tightest bound on PLA's updates, or the evidence that there is none."""
        try:
            return core.mistake_bound(self.X, self.y, **self.variant)
        except core.NotSeparable as evidence:
            # Its traceback would hold the solver's arrays, in a cycle through this object.
            return evidence.with_traceback(None)

    @cached_property
    def multiclass_bound(self) -> float | core.NotSeparable | None:
        """The same for the multiclass perceptron. None if it isn't known whether that can end."""
        try:
            return core.multiclass_bound(self.X, self.targets)
        except core.NotSeparable as evidence:
            evidence.__context__ = None
            return evidence.with_traceback(None)
        except core.InvalidInput:  # too close for floating point to tell
            return None

    @property
    def standardizer(self) -> Standardizer | None:
        """From the raw features of a standardised import to the points as they are shown."""
        if not self.scene.means:
            return None
        scale = np.array(self.scene.deviations)
        return Standardizer(self.scene.means - self.scene.shift * scale, scale)

    @property
    def X(self) -> Floats:
        return self.points.X

    @property
    def y(self) -> Floats:
        return self.points.y

    @property
    def targets(self) -> Floats | Indices:
        """The labels as `core` is given them: ±1, or each class's index from 0."""
        return class_indices(self.y) if self.all_classes else self.y

    @property
    def flat(self) -> bool:
        """The points lie in the plane itself, so a model can be drawn on it."""
        return bool(self.X.shape[1] == 2)

    @property
    def names(self) -> dict[str, tuple[str, ...]]:
        """The names of the page's features and classes, where they have any."""
        if self.all_classes:
            return self.scene.names | {"classes": self.scene.class_names()}
        return self.scene.names | ({"classes": self.sides.names} if self.sides else {})

    @property
    def features(self) -> tuple[str, ...]:
        numbered = (f"x{i + 1}".translate(_SUBSCRIPTS) for i in range(self.X.shape[1]))
        return self.names.get("features") or tuple(numbered)

    @cached_property
    def distribution(self) -> Distribution | None:
        """Where the points come from, if they are a generated set that nobody has edited."""
        scene = self.scene
        if scene.points is not None or self.is_moved or self.sides or scene.dataset not in DATASETS:
            return None
        return distribution(scene.dataset, scene.noise, scene.margin, scene.seed)

    def on_plane(self, Z: Floats) -> Floats:
        """Where these points are drawn: beyond two features, along the two principal axes."""
        if Z.shape[1] <= 2:
            return Z if self.flat else np.column_stack([Z, np.zeros(len(Z))])
        axes = self._principal_axes  # first, as both steps copy the points
        return np.asarray((Z - self.every_point.X.mean(axis=0)) @ axes)

    @cached_property
    def _principal_axes(self) -> Floats:
        return principal_axes(self.every_point.X)

    @property
    def is_moved(self) -> bool:
        return bool(self.scene.squeeze or self.scene.shift)

    def _on_sides(self, points: Points) -> Points:
        return self.sides.among(points) if self.sides else points

    def _held_out(self, points: Points | None) -> Points | None:
        return (points and self._moved(self._on_sides(points))) or None

    def _moved(self, points: Points) -> Points:
        if not self.is_moved or not len(points):
            return points
        X = points.X + self.offsets(points.y)
        # To 14 digits, so that a point that was clicked at 0.3 is at 0.3.
        sizes = np.maximum(np.abs(X), np.abs(points.X)).max(axis=0).clip(1e-200)
        places = 14 - np.ceil(np.log10(sizes)).astype(int)
        return Points.checked(
            np.column_stack(list(map(np.round, X.T, places, strict=True))), points.y
        )
