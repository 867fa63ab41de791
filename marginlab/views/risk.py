"""The risk page: the SVM as one way of minimising empirical risk, and what that buys."""

import numpy as np

import core
from core.losses import objective
from core.model import LinearModel
from core.problem import Floats
from core.solvers.progress import SvmStep
from marginlab import marks
from marginlab.ask import Ask
from marginlab.picture import Frame, Mark, Picture, View
from marginlab.views import risk_losses, svm_marks
from marginlab.views.risk_duels import DUELS
from marginlab.views.risk_scores import Scores
from marginlab.views.risk_studies import MAP, OVER_LAMBDA, OVER_N
from marginlab.views.svm_film import optimum, solver_film
from marginlab.views.svm_words import annotate_controls
from marginlab.words import key, num, percent, tint

_MOST_TEST_POINTS = 1500


def draw(ask: Ask) -> Picture:
    scene = ask.scene
    fit = optimum(ask)
    if isinstance(fit, Picture):
        return fit
    scores = Scores(ask)
    by_hand = scene.tab == "losses" and scene.kernel == "linear" and ask.flat
    if scene.tab == "fits":
        picture = risk_losses.three_fits(ask, fit)
        scores.describe(picture.frames[0], fit.model, is_optimum=True)
    elif by_hand and scene.hand and scene.hand[:2] != scene.hand[2:]:
        picture = _hand_drawn(ask, fit, scores)
    else:
        picture = _fitted(ask, fit, scores)
    if by_hand:
        picture.marks += _handles(ask)
        picture.legend += key("ring", "update", "drag for a line of your own")
    if scene.tab == "losses":
        picture.panel = [[risk_losses.curves_chart(ask, fit.margins)]]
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
    frame.cursors = {"lam": ask.scene.lam, "n": len(ask.y)}
    if ask.scene.kernel != "linear":
        frame.cursors["gamma"] = ask.scene.gamma
    if ask.scene.tab == "losses":
        frame.traces[risk_losses.CURVES] = risk_losses.on_curves(ask, margins)
    return frame


def _fitted(ask: Ask, fit: core.Fit, scores: Scores) -> Picture:
    says = (
        f"<b>The SVM minimises the mean hinge loss plus the penalty</b>, to $J$ = "
        f"{num(fit.objective)}; what counts is its error on points that it never saw."
    )
    if fit.status != "optimal":
        says = f"<b>No optimum is claimed.</b> {fit.message}"
    final = _frame(ask, fit.model, fit.margins, says, marks.FINE)
    scores.describe(final, fit.model, is_optimum=True)

    def frame(step: SvmStep) -> Frame:
        shown = _frame(ask, step.model, step.margins, "", marks.COARSE)
        scores.describe(shown, step.model, is_optimum=False)
        return shown

    picture = solver_film(ask, final, frame)
    picture.legend = key("line", "ink", "the SVM") + key("cross", "wrong", "misclassified")
    return picture


def _hand_drawn(ask: Ask, fit: core.Fit, scores: Scores) -> Picture:
    """One handle lies on the boundary and the other on the margin f = +1, which fixes w and b."""
    on_boundary, on_margin = np.reshape(ask.scene.hand or (), (2, 2))
    across = on_margin - on_boundary
    w = across / (across @ across)
    model = LinearModel(w, float(w @ on_boundary))
    J = objective(model, ask.X, ask.y, ask.scene.lam, "hinge")
    says = (
        f"<b>Your line has $J$ = {tint('update', num(J))}</b>, which is "
        f"{percent(max(0, J / fit.objective - 1))} above the optimum's {num(fit.objective)}. "
        "Can you get closer?"
    )
    frame = _frame(ask, model, ask.y * model.decision(ask.X), says, marks.FINE)
    frame.t = 0
    scores.describe(frame, model, is_optimum=False)
    best = marks.boundary(ask, fit.model, "w", label="optimum", width=1.5, dash=True, along=0.3)
    return Picture([frame], marks=[best], legend=key("line", "ink", "your line"))


def _handles(ask: Ask) -> list[Mark]:
    middle, size = marks.centre(ask.viewport), marks.extent(ask.viewport)
    places = np.reshape(ask.scene.hand or middle + size * [[0, -0.38], [0.1, -0.38]], (2, 2))
    return [
        marks.arrow(places[0], places[1], "update", "your w", along=0.5, side=-1.4, width=2),
        marks.handles("hand", places, "update"),
    ]


VIEW = View(
    "Risk",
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
    studies={"lambda": OVER_LAMBDA, "n": OVER_N, "map": MAP, "repeat": DUELS},
    fixed={"hard": False},
)
