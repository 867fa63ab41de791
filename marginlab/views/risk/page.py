"""The risk page: the SVM as one way of minimising empirical risk, and what that buys."""

from typing import Any

import numpy as np

import core
from core.losses import objective
from core.model import LinearModel
from core.problem import Floats
from core.rounding import decision_noise, snapped
from marginlab.picture import marks
from marginlab.picture.frames import Frame, Mark, Picture
from marginlab.picture.words import enough_digits, key, num, tint
from marginlab.scene.setup import Setup
from marginlab.views.controls import Action, only
from marginlab.views.risk import losses
from marginlab.views.risk.duels import DUELS
from marginlab.views.risk.scores import Scores
from marginlab.views.risk.studies import MAP, OVER_LAMBDA, OVER_N
from marginlab.views.svm import drawing
from marginlab.views.svm.formulas import annotate_controls, trouble
from marginlab.views.svm.numbers import SvmNumbers, SvmState
from marginlab.views.svm.run import SvmRun, draw_run, optimum, svm_run
from marginlab.views.timeline import State, Timeline
from marginlab.views.view import View

_MOST_TEST_POINTS = 1500


def risk_run(setup: Setup) -> Timeline[Any]:
    """The user's own line where they drew one, and otherwise the SVM."""
    hand = setup.scene.hand
    if setup.scene.tab == "fits":
        return Timeline([optimum(setup)])
    if not (_takes_own_line(setup) and hand and hand[:2] != hand[2:]):
        return svm_run(setup)
    # One handle lies on the boundary and the other on the margin f = +1, which fixes w and b.
    on_boundary, on_margin = np.reshape(hand, (2, 2))
    across = on_margin - on_boundary
    w = across / (across @ across)
    return Timeline([State(0, None, LinearModel(w, float(w @ on_boundary)))])


def _takes_own_line(setup: Setup) -> bool:
    return setup.scene.tab == "losses" and setup.scene.kernel == "linear" and setup.flat


def draw(setup: Setup, run: Timeline[Any]) -> Picture:
    scene, scores, end = setup.scene, Scores(setup), run.states[-1]
    # The chart's axes go by the optimum, so that they hold still.
    best = SvmNumbers.of(setup, end if end.call else optimum(setup))
    if scene.tab == "fits":
        picture = losses.three_fits(setup, best)
        scores.describe(picture.frames[0], best.model, best.margins, is_optimum=True)
    elif end.call:
        picture = _fitted(setup, run, scores)
    else:
        picture = _hand_drawn(setup, end.model(setup), best, scores)
    if _takes_own_line(setup):
        picture.marks += _handles(setup)
        picture.legend += key("ring", "update", "drag for a line of your own")
    if scene.tab == "losses":
        picture.panel = [[losses.curves_chart(setup, best.margins)]]
    if scene.show_test and scores.test:
        X, y = (part[:_MOST_TEST_POINTS] for part in scores.test)
        picture.marks += marks.dots(setup.on_plane(X), y)
    annotate_controls(setup, picture)
    del picture.notes["kernel"]
    if scene.show_test and not scores.test:
        picture.notes["show_test"] = "none: cross-validated"
    return picture


def _frame(setup: Setup, model: core.Model, margins: Floats, says: str, nodes: int) -> Frame:
    drawn = [*drawing.surface(setup, model, nodes), marks.crosses(np.flatnonzero(margins <= 0))]
    frame = Frame(says, marks=drawn, columns=drawing.columns(margins, None))
    frame.cursors = {"n": len(setup.y)}
    if setup.scene.kernel != "linear":
        frame.cursors["gamma"] = setup.scene.gamma
    if setup.scene.tab == "losses":
        frame.traces[losses.CURVES] = losses.on_curves(setup, margins)
    return frame


def _fitted(setup: Setup, run: SvmRun, scores: Scores) -> Picture:
    def frame(state: SvmState, svm: SvmNumbers, nodes: int) -> Frame:
        says = ""
        if isinstance(state.result, core.Fit):
            says = trouble(setup, state.result) or (
                f"<b>The SVM minimises the mean hinge loss plus the penalty</b>, to $J$ = "
                f"{num(svm.objective)}; what counts is its error on points that it never saw."
            )
        shown = _frame(setup, svm.model, svm.margins, says, nodes)
        scores.describe(shown, svm.model, svm.margins, is_optimum=state is run.states[-1])
        return shown

    picture = draw_run(setup, run, frame)
    picture.legend = key("line", "ink", "the SVM") + key("cross", "wrong", "misclassified")
    return picture


def _hand_drawn(setup: Setup, model: core.Model, best: SvmNumbers, scores: Scores) -> Picture:
    J = objective(model, setup.X, setup.y, setup.scene.lam, "hinge")
    excess = max(0.0, round(100 * (J / best.objective - 1), 4))
    digits = (
        enough_digits(excess, lambda a, b: 100 * (a / b - 1), J, best.objective, digits=3, least=4)
        or 4
    )
    says = (
        f"<b>Your line has $J$ = {tint('update', num(J, digits))}</b>, which is "
        f"{num(excess, 3)}% above the optimum's {num(best.objective, digits)}. "
        + ("Can you get closer?" if excess else "You found it.")
    )
    margins = setup.y * model.decision(setup.X)
    noise = decision_noise(margins)
    margins = np.where(np.abs(margins - 1) <= noise, 1.0, snapped(margins, noise))
    frame = _frame(setup, model, margins, says, marks.FINE)
    frame.t = 0
    scores.describe(frame, model, margins, is_optimum=False)
    line = marks.boundary(setup, best.model, "w", label="optimum", width=1.5, dash=True, along=0.3)
    return Picture([frame], marks=[line], legend=key("line", "ink", "your line"))


def _handles(setup: Setup) -> list[Mark]:
    middle, size = marks.centre(setup.viewport), marks.extent(setup.viewport)
    places = np.reshape(setup.scene.hand or middle + size * [[0, -0.38], [0.1, -0.38]], (2, 2))
    return [
        marks.arrow(places[0], places[1], "update", "your w", along=0.5, side=-1.4, width=2),
        marks.handles("hand", places, "update"),
    ]


EXPLANATION = {
    "Empirical risk": (
        "We want a small expected loss on new points, and can only minimise the mean loss on the "
        "ones we have. The zero-one loss has no slope to follow, so the SVM minimises the hinge "
        "loss above it, plus *λ*‖*w*‖²."
    ),
    "Expected risk": (
        "For a generated set the distribution is known, so fresh points measure the expected risk, "
        "and no model can beat the Bayes error. For your own points it takes a test file, or else "
        "stratified cross-validation in five folds."
    ),
    "Read it against the baseline": (
        "Always answering the commoner class is the error to beat. The least training error is "
        "seldom the best model: choose *λ* and *γ* by the error on points that the fit never saw."
    ),
}

VIEW = View(
    "Risk",
    risk_run,
    draw,
    tabs={
        "losses": "Losses",
        "fits": "Three fits",
        "lambda": "Over λ",
        "n": "Over n",
        "map": "λ × γ",
        "repeat": "Repeats",
        "points": "Points",
    },
    example={"dataset": "overlap", "n": 40},
    explanation=EXPLANATION,
    runs={"": "risk"},
    controls=[
        "lam",
        "kernel",
        "show_test",
        "gamma",
        "degree",
        "coef0",
        Action("Remove my line", {"hand": None}, {"tab": ("losses",)}),
        Action("Load an outlier", {"dataset": "outlier"}, {"tab": ("fits",)}),
        *only(["runs", "sample"], tab=("repeat",)),
    ],
    advanced=["solver"],
    studies={"lambda": OVER_LAMBDA, "n": OVER_N, "map": MAP, "repeat": DUELS},
    fixed={"hard": False},
)
