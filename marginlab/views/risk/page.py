"""The risk page: the SVM as one way of minimising empirical risk, and what that buys."""

from typing import Any

import numpy as np

import core
from core.kernels import PARAMETERS
from core.losses import objective
from core.risk import misclassified
from core.rounding import decision_noise, snapped
from marginlab.picture import marks
from marginlab.picture.blocks import Panel
from marginlab.picture.frames import Frame, Picture, PointPick
from marginlab.picture.marks import Mark
from marginlab.picture.words import enough_digits, key, num, tint
from marginlab.scene.setup import Setup
from marginlab.views import choosing
from marginlab.views.controls import Action, only
from marginlab.views.risk import losses
from marginlab.views.risk.duels import DUELS
from marginlab.views.risk.scores import Scores
from marginlab.views.risk.studies import MAP, OVER_LAMBDA, OVER_N
from marginlab.views.svm import drawing, own_line
from marginlab.views.svm.formulas import fit_warning
from marginlab.views.svm.numbers import SvmNumbers
from marginlab.views.svm.run import optimum, solver_note, svm_run
from marginlab.views.svm.steps import ShownSvm, shown_svms
from marginlab.views.timeline import State, Timeline
from marginlab.views.view import View

_MOST_TEST_POINTS = 1500


def risk_run(setup: Setup) -> Timeline[Any]:
    """The user's own line where they drew one, and otherwise the SVM."""
    if setup.scene.tab == "fits":
        return Timeline([optimum(setup)])
    if _takes_own_line(setup) and (line := own_line.dragged_line(setup)):
        return Timeline([State(0, None, line)])
    return svm_run(setup)


def _takes_own_line(setup: Setup) -> bool:
    return setup.scene.tab == "losses" and setup.scene.kernel == "linear" and setup.flat


def draw(setup: Setup, run: Timeline[Any]) -> Picture:
    scene, scores, end = setup.scene, Scores(setup), run.states[-1]
    # The chart's axes go by the optimum, so that they hold still.
    best = SvmNumbers.of(setup, end if end.call else optimum(setup))
    panel: Panel = [[losses.curves_chart(setup, best.margins)]] if scene.tab == "losses" else []
    notes = {"show_test": "none: cross-validated"} if scene.show_test and not scores.test else {}
    pick = None
    if scene.tab == "fits":
        fits = losses.three_fits(setup, best)
        report = scores.report(best.model, best.margins, is_optimum=True)
        frames = [Frame(0, fits.says, report.formula, report.facts)]
        drawn, panel = fits.marks, fits.panel
        legend = key("line", "ink", "with the outlier") + key("dash", "ink", "without it")
        pick = PointPick("outlier", "Pick the outlier", [fits.outlier], keep=1)
    elif end.call:
        frames, drawn = [_svm_frame(setup, shown, scores) for shown in shown_svms(setup, run)], []
        legend = key("line", "ink", "the SVM") + key("cross", "wrong", "misclassified")
        notes |= solver_note(setup)
    else:
        frames = [_own_line_frame(setup, end.model(setup), best, scores)]
        drawn = [
            marks.boundary(setup, best.model, "w", width=1.5, dash=True, label="optimum", along=0.3)
        ]
        legend = key("line", "ink", "your line")
    if _takes_own_line(setup) and (scene.own_line or scene.hand):
        drawn = [*drawn, *own_line.handles(setup)]
        legend += key("ring", "update", "drag for a line of your own")
    drawn = [*drawn, *_test_points(setup, scores)]
    return Picture(frames, drawn, legend, panel, notes, pick=pick)


def _svm_frame(setup: Setup, shown: ShownSvm, scores: Scores) -> Frame:
    svm, says = shown.svm, shown.says
    if shown.fit and not says:
        says = fit_warning(setup, shown.fit) or (
            "<b>The SVM minimises the hinge loss plus the penalty</b>, to $J$ = "
            f"{num(setup.notation.objective(svm.objective, svm.lam))}; what counts is its error on "
            "points that it never saw."
        )
    surface = drawing.surface(setup, svm.model, shown.nodes)
    has_gamma = "gamma" in setup.scene.svm_kernel.parameters()
    gamma = {"gamma": setup.scene.gamma} if has_gamma else {}
    report = scores.report(svm.model, svm.margins, is_optimum=shown.at_end)
    return Frame(
        shown.t,
        says,
        report.formula,
        report.facts,
        panel=report.panel,
        marks=[*surface, marks.Crosses(svm.mistakes), *shown.changed],
        columns=drawing.columns(setup, svm.margins, None),
        cursors={"n": len(setup.y), **gamma, **shown.cursors},
        shows=shown.shows,
        traces=losses.on_curves(setup, svm.margins) if setup.scene.tab == "losses" else {},
    )


def _own_line_frame(setup: Setup, model: core.Model, best: SvmNumbers, scores: Scores) -> Frame:
    own = objective(model, setup.X, setup.y, setup.lam, "hinge")
    J, least = (setup.notation.objective(value, setup.lam) for value in (own, best.objective))
    excess = max(0.0, round(100 * (J / least - 1), 4))
    digits = enough_digits(excess, lambda a, b: 100 * (a / b - 1), J, least, digits=3, least=4) or 4
    says = (
        f"<b>Your line has $J$ = {tint('update', num(J, digits))}</b>, which is "
        f"{num(excess, 3)}% above the optimum's {num(least, digits)}. "
        + ("Can you get closer?" if excess else "You found it.")
    )
    margins = setup.y * model.decision(setup.X)
    noise = decision_noise(margins)
    margins = np.where(np.abs(margins - 1) <= noise, 1.0, snapped(margins, noise))
    mistakes = np.flatnonzero(misclassified(margins))
    report = scores.report(model, margins, is_optimum=False)
    return Frame(
        0,
        says,
        report.formula,
        report.facts,
        marks=[*drawing.surface(setup, model), marks.Crosses(mistakes)],
        columns=drawing.columns(setup, margins, None),
        traces=losses.on_curves(setup, margins),
    )


def _test_points(setup: Setup, scores: Scores) -> list[Mark]:
    if not (setup.scene.show_test and scores.test):
        return []
    X, y = (part[:_MOST_TEST_POINTS] for part in scores.test)
    places = setup.on_plane(X)
    return [
        marks.Dots(places[y > 0], "positive"),
        marks.Dots(places[y < 0], "negative", square=True),
    ]


EXPLANATION = {
    "Empirical risk": (
        "We want a small expected loss on new points, and can only minimise the mean loss on the "
        "ones we have. The zero-one loss has no slope to follow, so the SVM minimises the hinge "
        "loss above it, with a penalty: $hinge + λ‖w‖²$."
    ),
    "Expected risk": (
        "For a generated set the distribution is known, so fresh points measure the expected risk, "
        "and no model can beat the Bayes error. For your own points it takes a test file, or else "
        "stratified cross-validation in five folds."
    ),
    "Read it against the baseline": (
        "Always answering the commoner class is the error to beat. The least training error is "
        "seldom the best model: choose $λ|C$ and $γ$ by the error on points that the fit "
        "never saw."
    ),
}

VIEW = View(
    "Risk",
    risk_run,
    draw,
    tabs={
        "losses": "Losses",
        "scores": "Confusion and ROC",
        "lambda": "Over $λ|C$",
        "fits": "Three fits",
        "n": "Over n",
        "choose": choosing.TITLE,
        "map": "$λ|C$ × γ",
        "repeat": "Repeats",
        "points": "Points",
    },
    example={"dataset": "overlap", "n": 40},
    first_look={"dataset": "overlap", "n": 40, "seed": 7},
    explanation=EXPLANATION,
    runs={"": "risk"},
    controls=[
        "lam",
        "kernel",
        *only(["show_test"], tab=("losses", "scores", "lambda", "fits", "n", "map", "points")),
        *PARAMETERS,
        *only(["all_losses"], tab=("losses",)),
        Action("Remove my line", {"hand": None}, {"tab": ("losses",)}),
        Action("Load an outlier", {"dataset": "outlier"}, {"tab": ("fits",)}),
        *only(["runs", "sample"], tab=("repeat",)),
        *choosing.CONTROLS,
    ],
    advanced=["solver", *only(["own_line"], tab=("losses",), kernel=("linear",))],
    deeper_tabs=("fits", "n", "choose", "map", "repeat"),
    studies={
        "lambda": OVER_LAMBDA,
        "n": OVER_N,
        "map": MAP,
        "repeat": DUELS,
        "choose": choosing.CHOICE,
    },
    fixed={"hard": False},
)
