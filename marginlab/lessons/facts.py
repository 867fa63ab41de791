"""The quantities that a lesson can quote, claim and set as a goal. docs/lessons.md lists them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import SupportsFloat

import numpy as np

import core
from core import risk
from core.experiments import RandomTargets, finished, pla_against_svm
from core.features import gram_eigenvalues
from core.notation import Notation
from core.rounding import snapped
from core.solvers.perceptron import PocketStep
from marginlab.scene.setup import Setup
from marginlab.views.classes import scores as many
from marginlab.views.classes.run import Roster, classes_run, model_of
from marginlab.views.risk.scores import Scores
from marginlab.views.runs import perceptron_call, pla_budget
from marginlab.views.svm.numbers import SvmNumbers
from marginlab.views.svm.run import optimum
from marginlab.views.timeline import State

_DUELS = 200

# A net under the step budget, as a hand-in that is being graded may hold any scene.
MAX_SECONDS = 15.0


class Measured:
    """A scene's results, each worked out when it is first needed."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._known: dict[str, float] = {}

    def __getitem__(self, name: str) -> float:
        """NaN where the quantity doesn't exist, which meets no condition."""
        if name not in self._known:
            try:
                self._known[name] = float(FACTS[name].of(self))
            except core.NotSeparable, core.InvalidInput:
                self._known[name] = math.nan
        return self._known[name]

    @cached_property
    def run(self) -> core.Run[PocketStep]:
        """PLA with its pocket, up to the scene's step."""
        setup, step = self.setup, self.setup.scene.step
        solver = perceptron_call(setup, "pocket").on(setup)
        budget = pla_budget(setup) if step is None else min(step, pla_budget(setup))
        return core.record(solver, max_steps=budget, max_seconds=MAX_SECONDS, keep=2)

    @property
    def pla(self) -> core.LinearModel:
        return self.run.last.current.model

    @cached_property
    def bound(self) -> core.Bound:
        return core.mistake_bound(self.setup.X, self.setup.y, **self.setup.variant)

    @cached_property
    def optimum(self) -> State[core.Fit]:
        return optimum(self.setup)

    @cached_property
    def fit(self) -> SvmNumbers:
        return SvmNumbers.of(self.setup, self.optimum)

    def printed(self, name: str, notation: Notation, value: float | None = None) -> float:
        """The quantity, or this value of it, as the notation has it."""
        value, lam = self[name] if value is None else value, self.setup.svm_lam
        if name in ("b", "pla_b"):
            return notation.offset(value)
        if name == "objective":
            return notation.objective(value, lam)
        return notation.setting(value, len(self.setup.y)) if name == "lam" else value

    def is_answered(self, kind: str) -> bool:
        """Something is typed on the Check tab, and all of it is right."""
        from marginlab.views.checks import verdicts  # the static site starts without it

        setup = replace(self.setup, scene=replace(self.setup.scene, hand=None))
        found = verdicts(kind, setup)
        return bool(found) and all(verdict.correct for verdict in found)

    def weight(self, model: core.Model, j: int) -> float:
        return math.nan if model.w is None or j >= len(model.w) else float(model.w[j])

    def test_percent(self, model: core.Model) -> float:
        """On fresh points or the test set; without either, only the SVM can be cross-validated."""
        scores = Scores(self.setup)
        if scores.test:
            return 100 * risk.error(scores.test[1], model.decision(scores.test[0]))
        is_svm = model is self.fit.model
        return 100 * risk.error(self.setup.y, scores.held_out()) if is_svm else math.nan

    @property
    def score_after(self) -> float:
        i = self.run.last.index
        if i is None:
            return math.nan
        terms = self.setup.y[i] * np.append(self.pla.w * self.setup.X[i], -self.pla.b)
        return float(snapped(terms.sum(), 1e-12 * np.abs(terms).sum()))

    @property
    def through_origin(self) -> bool:
        scene = replace(self.setup.scene, no_bias=True, start=())
        return isinstance(Setup(scene).bound, core.Bound)

    @property
    def svm_wins(self) -> float:
        duel = finished(pla_against_svm(RandomTargets(), min(self.setup.scene.sample, 100), _DUELS))
        return 100 * duel.svm_wins / max(1, duel.contests)

    @cached_property
    def decided(self) -> tuple[many.Scores, many.Probe | None]:
        """Of the Classes page, at the scene's step."""
        setup = replace(self.setup, scene=replace(self.setup.scene, squeeze=0), all_classes=True)
        model, roster = model_of(classes_run(setup).state_at(setup.scene.step)), Roster(setup)
        return many.Scores(setup, roster, model), many.Probe.of(setup, roster, model)

    @property
    def negative_eigenvalues(self) -> int:
        return int((gram_eigenvalues(self.setup.X, self.setup.scene.svm_kernel) < 0).sum())


@dataclass(frozen=True)
class Fact:
    title: str
    of: Callable[[Measured], SupportsFloat]
    yes_or_no: bool = False


def _separable(m: Measured) -> bool:
    return isinstance(m.setup.bound, core.Bound)


def _found(m: Measured) -> int:
    return int((~risk.misclassified(m.fit.margins) & (m.setup.y > 0)).sum())


FACTS = {
    "n": Fact("points", lambda m: len(m.setup.y)),
    "positives": Fact("points of class +1", lambda m: (m.setup.y > 0).sum()),
    "separable": Fact("separable", _separable, True),
    "through_origin": Fact("separable through the origin", lambda m: m.through_origin, True),
    # PLA, at the scene's step
    "updates": Fact("updates", lambda m: m.run.last.t),
    "converged": Fact("converged", lambda m: m.run.stop.status == "converged", True),
    "errors": Fact("PLA's errors", lambda m: m.run.last.current.errors),
    "pocket_errors": Fact("pocket's errors", lambda m: m.run.last.errors),
    "score": Fact("$y$ $w̃$·$x̃$ before the update", lambda m: m.run.last.score or 0),
    "score_after": Fact("$y$ $w̃$·$x̃$ after the update", lambda m: m.score_after),
    "pla_w1": Fact("PLA's $w_1$", lambda m: m.weight(m.pla, 0)),
    "pla_w2": Fact("PLA's $w_2$", lambda m: m.weight(m.pla, 1)),
    "pla_b": Fact("PLA's $b$", lambda m: m.pla.b),
    "pla_test_error": Fact("PLA's test error, %", lambda m: m.test_percent(m.pla)),
    "radius": Fact("R", lambda m: m.bound.radius),
    "rho": Fact("ρ", lambda m: m.bound.rho),
    "bound": Fact("R²/ρ²", lambda m: m.bound.updates),
    "pla_answer": Fact("the right answer", lambda m: m.is_answered("pla"), True),
    # The SVM, at its optimum
    "svm_answer": Fact("the right answer", lambda m: m.is_answered("svm"), True),
    "lam": Fact("$λ|C$", lambda m: m.setup.svm_lam),
    "optimal": Fact("proved optimal", lambda m: m.optimum.result.status == "optimal", True),
    "w1": Fact("$w_1$", lambda m: m.weight(m.fit.model, 0)),
    "w2": Fact("$w_2$", lambda m: m.weight(m.fit.model, 1)),
    "b": Fact("$b$", lambda m: m.fit.model.b),
    "width": Fact("width 2/$‖w‖$", lambda m: m.fit.width),
    "margin": Fact("margin 1/$‖w‖$", lambda m: m["width"] / 2),
    "objective": Fact("J", lambda m: m.fit.objective),
    "support_vectors": Fact("support vectors", lambda m: len(m.fit.support)),
    "on_margin": Fact("points on the margin", lambda m: (m.fit.states == 0).sum()),
    "with_slack": Fact("points with slack", lambda m: (m.fit.states < 0).sum()),
    "svm_errors": Fact("the SVM's errors", lambda m: len(m.fit.mistakes)),
    "positives_found": Fact("+1 points that the SVM gets right", _found),
    "f_probe": Fact("f at the probe", lambda m: m.fit.at(m.setup.scene.probe or ())),
    "train_error": Fact("training error, %", lambda m: 100 * m["svm_errors"] / m["n"]),
    "test_error": Fact("test error, %", lambda m: m.test_percent(m.fit.model)),
    "baseline": Fact("majority baseline, %", lambda m: 100 * risk.majority_error(m.setup.y)),
    "negative_eigenvalues": Fact("negative eigenvalues", lambda m: m.negative_eigenvalues),
    "svm_wins": Fact(f"the SVM's wins over PLA in {_DUELS} runs, %", lambda m: m.svm_wins),
    # The Classes page
    "classes": Fact("classes", lambda m: len(m.decided[0].roster)),
    "classifiers": Fact("classifiers", lambda m: len(m.decided[0].model.models)),
    "class_errors": Fact("errors", lambda m: len(m.decided[0].mistakes)),
    "tied": Fact(
        "classes that lead at the probe", lambda m: m.decided[1].tied if m.decided[1] else math.nan
    ),
    "claims": Fact(
        "classifiers that claim the probe",
        lambda m: m.decided[1].claims if m.decided[1] else math.nan,
    ),
}
