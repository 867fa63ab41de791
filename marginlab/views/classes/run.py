"""The page's run: each classifier and then their decision, or a perceptron's updates."""

from functools import lru_cache
from typing import Any

import numpy as np

import core
from core.multiclass import ClassesNotSeparable
from core.problem import Floats, Indices
from marginlab.picture.classes import class_word
from marginlab.picture.frames import message
from marginlab.picture.marks import Glow
from marginlab.scene.labels import THE_REST, class_indices
from marginlab.scene.limits import check_size
from marginlab.scene.points import Points
from marginlab.scene.setup import Setup
from marginlab.views.runs import recorded, separable_budget
from marginlab.views.timeline import Call, State, Timeline
from marginlab.views.view import NoRun, frames_for

# Those of ten classes, one against one.
_MOST_FRAMES = 45
_MOST_REMEMBERED = 4000  # coordinates


class Roster:
    """The classes that have points, in order. `core`'s models count only these."""

    def __init__(self, setup: Setup) -> None:
        self.indices: Indices = np.unique(class_indices(setup.y))
        self._names = setup.names["classes"]

    def __len__(self) -> int:
        return len(self.indices)

    def index(self, k: int | None) -> int | None:
        """The scene's index of a model's class k. None is the rest, here and below."""
        return None if k is None else int(self.indices[k])

    def name(self, k: int | None) -> str:
        return THE_REST if k is None else self._names[self.indices[k]]

    def word(self, k: int | None) -> str:
        return class_word(self.index(k), self.name(k))


def classes_run(setup: Setup) -> Timeline[Any]:
    roster = Roster(setup)
    if len(roster) < 2:
        raise core.InvalidInput(
            f"Every point is {roster.name(0)}. Choose another shape above the plane, and add more."
        )
    return _updates(setup) if setup.scene.multiclass == "perceptron" else _fits(setup, roster)


def model_of(state: State[Any]) -> core.MulticlassModel:
    model: core.MulticlassModel = state.result.model
    return model


def _fits(setup: Setup, roster: Roster) -> Timeline[core.MulticlassFit]:
    scene = setup.scene
    check_size(len(setup.X), setup.X.shape[1], kernel=scene.kernel != "linear")
    options = {"lam": setup.svm_lam, "kernel": scene.svm_kernel, "multiclass": scene.multiclass}
    call = Call(core.fit_multiclass, options, "exact")
    try:
        fit: core.MulticlassFit = call.function(setup.X, setup.targets, **options, solver=_fit)
    except ClassesNotSeparable as evidence:
        one, other = map(roster.word, evidence.sides)
        says = (
            f"<b>No hard margin exists</b> between {one} and {other}: the lit points can't all be "
            "right. Switch it off to allow slack."
        )
        picture = message(says, [Glow(np.flatnonzero(evidence.weights), "wrong")])
        raise NoRun(
            "No hard margin exists, so there is no model to export.", call, picture
        ) from None
    count = len(fit.fits)
    steps = {*range(0, count, 1 + (count - 1) // _MOST_FRAMES), min(scene.step or 0, count), count}
    return Timeline([State(t, call, fit) for t in sorted(steps)])


def _fit(X: Floats, y: Floats, lam: float, kernel: core.Kernel) -> core.Fit:
    """A dragged point changes only its own class's pairs, so small fits are remembered."""
    if X.size > _MOST_REMEMBERED:
        return core.fit_svm(X, y, lam, kernel)
    return _remembered_fit(Points(X, y), lam, kernel)


@lru_cache(maxsize=32)
def _remembered_fit(points: Points, lam: float, kernel: core.Kernel) -> core.Fit:
    return core.fit_svm(points.X, points.y, lam, kernel)


def _updates(setup: Setup) -> Timeline[Any]:
    scene = setup.scene
    options: dict[str, object] = {"order": scene.order, "seed": scene.order_seed}
    if scene.order == "pick":
        options["picks"] = [pick for pick in scene.picks if pick < len(setup.y)]
    can_end = isinstance(setup.multiclass_bound, float)
    budget = separable_budget(scene) if can_end else scene.patience
    return recorded(
        setup, Call(core.multiclass_perceptron, options), budget, frames_for(setup, 300)
    )
