"""The risk page: the SVM as one way of minimising empirical risk, and what that buys."""

from typing import Any

import numpy as np

import core
from core.losses import objective
from core.model import LinearModel
from core.problem import Floats
from core.rounding import decision_noise, snapped
from marginlab import marks
from marginlab.ask import Ask
from marginlab.controls import Action, only
from marginlab.picture import Frame, Mark, Picture, View
from marginlab.timeline import State, Timeline
from marginlab.views import risk_losses, svm_marks
from marginlab.views.risk_duels import DUELS
from marginlab.views.risk_scores import Scores
from marginlab.views.risk_studies import MAP, OVER_LAMBDA, OVER_N
from marginlab.views.svm_film import SvmRun, optimum, svm_film, svm_run
from marginlab.views.svm_numbers import SvmNumbers, SvmState
from marginlab.views.svm_words import annotate_controls, trouble
from marginlab.words import enough_digits, key, num, tint

_MOST_TEST_POINTS = 1500


def risk_run(ask: Ask) -> Timeline[Any]:
    """The user's own line where they drew one, and otherwise the SVM."""
    hand = ask.scene.hand
    if ask.scene.tab == "fits":
        return Timeline([optimum(ask)])
    if not (_takes_own_line(ask) and hand and hand[:2] != hand[2:]):
        return svm_run(ask)
    # One handle lies on the boundary and the other on the margin f = +1, which fixes w and b.
    on_boundary, on_margin = np.reshape(hand, (2, 2))
    across = on_margin - on_boundary
    w = across / (across @ across)
    return Timeline([State(0, None, LinearModel(w, float(w @ on_boundary)))])


def _takes_own_line(ask: Ask) -> bool:
    return ask.scene.tab == "losses" and ask.scene.kernel == "linear" and ask.flat


def draw(ask: Ask, run: Timeline[Any]) -> Picture:
    scene, scores, end = ask.scene, Scores(ask), run.states[-1]
    # The chart's axes go by the optimum, so that they hold still.
    best = SvmNumbers.of(ask, end if end.call else optimum(ask))
    if scene.tab == "fits":
        picture = risk_losses.three_fits(ask, best)
        scores.describe(picture.frames[0], best.model, best.margins, is_optimum=True)
    elif end.call:
        picture = _fitted(ask, run, scores)
    else:
        picture = _hand_drawn(ask, end.model(ask), best, scores)
    if _takes_own_line(ask):
        picture.marks += _handles(ask)
        picture.legend += key("ring", "update", "drag for a line of your own")
    if scene.tab == "losses":
        picture.panel = [[risk_losses.curves_chart(ask, best.margins)]]
    if scene.show_test and scores.test:
        X, y = (part[:_MOST_TEST_POINTS] for part in scores.test)
        picture.marks += marks.dots(ask.on_plane(X), y)
    annotate_controls(ask, picture)
    del picture.notes["kernel"]
    if scene.show_test and not scores.test:
        picture.notes["show_test"] = "none: cross-validated"
    return picture


def _frame(ask: Ask, model: core.Model, margins: Floats, says: str, nodes: int) -> Frame:
    drawn = [*svm_marks.surface(ask, model, nodes), marks.crosses(np.flatnonzero(margins <= 0))]
    frame = Frame(says, marks=drawn, columns=svm_marks.columns(margins, None))
    frame.cursors = {"n": len(ask.y)}
    if ask.scene.kernel != "linear":
        frame.cursors["gamma"] = ask.scene.gamma
    if ask.scene.tab == "losses":
        frame.traces[risk_losses.CURVES] = risk_losses.on_curves(ask, margins)
    return frame


def _fitted(ask: Ask, run: SvmRun, scores: Scores) -> Picture:
    def frame(state: SvmState, svm: SvmNumbers, nodes: int) -> Frame:
        says = ""
        if isinstance(state.result, core.Fit):
            says = trouble(ask, state.result) or (
                f"<b>The SVM minimises the mean hinge loss plus the penalty</b>, to $J$ = "
                f"{num(svm.objective)}; what counts is its error on points that it never saw."
            )
        shown = _frame(ask, svm.model, svm.margins, says, nodes)
        scores.describe(shown, svm.model, svm.margins, is_optimum=state is run.states[-1])
        return shown

    picture = svm_film(ask, run, frame)
    picture.legend = key("line", "ink", "the SVM") + key("cross", "wrong", "misclassified")
    return picture


def _hand_drawn(ask: Ask, model: core.Model, best: SvmNumbers, scores: Scores) -> Picture:
    J = objective(model, ask.X, ask.y, ask.scene.lam, "hinge")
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
    margins = ask.y * model.decision(ask.X)
    noise = decision_noise(margins)
    margins = np.where(np.abs(margins - 1) <= noise, 1.0, snapped(margins, noise))
    frame = _frame(ask, model, margins, says, marks.FINE)
    frame.t = 0
    scores.describe(frame, model, margins, is_optimum=False)
    line = marks.boundary(ask, best.model, "w", label="optimum", width=1.5, dash=True, along=0.3)
    return Picture([frame], marks=[line], legend=key("line", "ink", "your line"))


def _handles(ask: Ask) -> list[Mark]:
    middle, size = marks.centre(ask.viewport), marks.extent(ask.viewport)
    places = np.reshape(ask.scene.hand or middle + size * [[0, -0.38], [0.1, -0.38]], (2, 2))
    return [
        marks.arrow(places[0], places[1], "update", "your w", along=0.5, side=-1.4, width=2),
        marks.handles("hand", places, "update"),
    ]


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
