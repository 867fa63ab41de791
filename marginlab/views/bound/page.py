"""The bound's page: the convergence proof on the user's own points."""

import numpy as np

import core
from core.model import LinearModel
from core.problem import EPS, Floats, augmented
from core.proof import proof_along
from core.risk import misclassified
from core.rounding import snapped
from core.solvers.perceptron import PerceptronStep, model_of
from core.steps import counted
from marginlab.picture import marks, placing
from marginlab.picture.blocks import Panel
from marginlab.picture.frames import Frame, Picture, message
from marginlab.picture.marks import Mark
from marginlab.picture.words import enough_digits, key, lines, num, squared, tint, vector
from marginlab.scene.setup import Setup
from marginlab.views import obstacles
from marginlab.views.bound import proof_charts, space
from marginlab.views.bound.forecast import FORECAST
from marginlab.views.controls import Action, Only
from marginlab.views.perceptron.page import (
    FORGET_PICKS,
    VARIANTS,
    last_sentence,
    mistake_pick,
    pla_run,
)
from marginlab.views.perceptron.updates import Update
from marginlab.views.timeline import Call, Timeline
from marginlab.views.unseen import unseen_fact
from marginlab.views.view import View

LEGEND = (
    key("line", "ink", "PLA's line")
    + key("line", "bound", "$w_f$: drag its handles")
    + key("ring", "wrong", "sets $ρ$")
    + key("ring", "pocket", "sets $R$")
    + key("dash", "muted", "the SVM's line")
)


def bounded_run(setup: Setup) -> Timeline[PerceptronStep]:
    if isinstance(setup.bound, core.NotSeparable):
        headline = "There is no bound, as no line separates these points"
        raise obstacles.no_run(
            setup, Call(core.mistake_bound, setup.variant), setup.bound, headline
        )
    return pla_run(setup, frames=300)


def draw(setup: Setup, run: Timeline[PerceptronStep]) -> Picture:
    best = setup.bound
    assert isinstance(best, core.Bound)
    if (own := _own_separator(setup)) is None:
        return _proof(setup, run, best, best)
    separator, scores = own
    wrong = np.flatnonzero(misclassified(scores))
    if not wrong.size:
        bound = core.mistake_bound(setup.X, setup.y, separator=separator, **setup.variant)
        return _proof(setup, run, bound, best)
    fault = f"gets {counted(int((scores < 0).sum()), 'point')} wrong"
    if scores.min() == 0:
        fault = f"passes through point {scores.argmin() + 1}"
    sentence = (
        f"<b>Your line {fault}</b>, so it gives no bound: drag it into the gap between the classes."
    )
    drawn = [*_separator_marks(setup, separator), marks.Crosses(wrong)]
    return message(sentence, drawn, LEGEND)


def _proof(
    setup: Setup, run: Timeline[PerceptronStep], bound: core.Bound, best: core.Bound
) -> Picture:
    tab, rate = setup.scene.tab, setup.scene.rate
    steps = [state.result for state in run.states]
    proof = proof_charts.at_rate(proof_along(steps, bound, rate=rate), rate)
    has_svm = setup.y.min() < setup.y.max() and not setup.scene.no_bias
    svm = core.fit_svm(setup.X, setup.y, 0) if has_svm else None
    formula = lines(_quotient(bound, best), _contrast(setup, bound, svm))
    verdict = last_sentence(setup, run, bound)

    def frame(step: PerceptronStep) -> Frame:
        update, k = Update(setup, step), int(proof.t.searchsorted(step.t))
        return Frame(
            step.t,
            verdict if step is run.last else update.sentence(),
            formula,
            unseen_fact(setup, step.model, at_end=step is run.last, sign0=setup.scene.sign0),
            marks=update.marks(arrows=False),
            captions=proof_charts.captions(proof, k, rate) if tab == "proof" else {},
            traces=space.walk_so_far(steps, k) if tab == "walk" and space.fits(setup) else {},
        )

    drawn = _bound_marks(setup, bound)
    if svm:
        drawn.append(marks.boundary(setup, svm.model, "muted", width=1.5, dash=True))
    panel: Panel = []
    if tab == "proof":
        panel = proof_charts.proof_panel(proof)
    elif tab in ("space", "walk"):
        panel = space.space_panel(setup, bound, steps)
    frames = [frame(state.result) for state in run.shown(setup)]
    return Picture(frames, drawn, LEGEND, panel, pick=mistake_pick(setup, run))


def _quotient(bound: core.Bound, best: core.Bound) -> str:
    R, rho = tint("pocket", "$R$"), tint("wrong", "$ρ$")
    if bound.start.any():
        equation = f"($w_f$·$w̃_0$ + $T$$η${rho})² = ‖$w̃_0$‖² + $T$$η$²{R}²"
        return f"$T$ ≤ <b>{tint('bound', num(bound.updates))}</b>, the larger root of {equation}"
    working = ""
    if digits := enough_digits(bound.updates, lambda a, b: (a / b) ** 2, bound.radius, bound.rho):
        above, below = (squared(num(value, digits)) for value in (bound.radius, bound.rho))
        working = f"{tint('pocket', above)} / {tint('wrong', below)} = "
    looser = (
        ""
        if bound is best
        else f" <small>with your line; the best gives {num(best.updates)}</small>"
    )
    return f"$T$ ≤ {R}²/{rho}² = {working}<b>{tint('bound', num(bound.updates))}</b>{looser}"


def _contrast(setup: Setup, bound: core.Bound, svm: core.Fit | None) -> str:
    rho = tint("wrong", f"$ρ$ = {num(bound.rho)}")
    if setup.scene.no_bias:
        return f"{rho} is the margin of {tint('bound', '$w_f$')} = {vector(bound.separator)}"
    if svm is None or svm.status != "optimal":
        return f"{rho} is measured with $w₀$ inside the norm"
    return f"{rho} counts the offset $w₀$ too; the SVM's margin is {num(1 / svm.norm)}"


def _own_separator(setup: Setup) -> tuple[Floats, Floats] | None:
    """The line through the user's two handles, and each y w_f·x̃.

    It faces the way that gets more points right.
    """
    if setup.scene.separator is None or not setup.flat:
        return None
    handles = augmented(np.reshape(setup.scene.separator, (2, 2)))
    if setup.scene.no_bias:
        handles[1, :2] = 0
    w = np.cross(handles[0], handles[1] - handles[0])
    if not w.any():
        return None
    # A line that meets a point on paper may miss it in binary, by the rounding of all three.
    reach, sizes = np.abs(handles).sum(axis=0)[:2], np.abs(setup.X)
    rounding = (sizes + reach) @ np.abs(w[:2]) + np.abs(setup.X - handles[0, :2]) @ reach[::-1]
    scores = snapped(setup.y * (augmented(setup.X) @ w), 4 * EPS * rounding)
    side = 1 if np.sign(scores).sum() >= 0 else -1
    return side * w[: 2 if setup.scene.no_bias else 3], side * scores


def _separator_marks(setup: Setup, separator: Floats) -> list[Mark]:
    w, b = marks.equation(model_of(separator, not setup.scene.no_bias))
    if not any(w):
        return []
    usual = [placing.on_boundary(setup.viewport, w, b, along) for along in (-0.36, 0.36)]
    places = np.array(setup.scene.separator or usual)
    handles = marks.Handles("separator", places, "bound")
    if setup.scene.no_bias:
        handles = marks.Handles("separator", places.ravel()[:2], "bound", rest=(0, 0))
    return [marks.Line(w, b, "bound"), handles]


def _bound_marks(setup: Setup, bound: core.Bound) -> list[Mark]:
    w_f = model_of(bound.separator, not setup.scene.no_bias)
    within = LinearModel(w_f.w / bound.rho, w_f.b / bound.rho)
    farthest = setup.X[bound.farthest[0]]
    return [
        marks.Band(*marks.equation(within), "bound", id="band"),
        # The plane of the points cuts the sphere of radius R in this circle.
        marks.Circle((0, 0), float(np.linalg.norm(farthest)), "pocket", width=1.2, dash=True),
        marks.Arrow((0, 0), marks.pair(farthest), "pocket", width=1.5),
        *_separator_marks(setup, bound.separator),
        marks.Rings(bound.farthest, "pocket", labels=[f"R = {num(bound.radius)}"]),
        marks.Rings(bound.nearest, "wrong", labels=[f"ρ = {num(bound.rho)}"], size=0.2),
    ]


EXPLANATION = {
    "The proof": (
        "Each update adds at least $ρ$ to the alignment of $w̃$ with a separator, and at most $R$² "
        "to its squared length. So the cosine between the two is at least √$t$·$ρ$/$R$. A cosine "
        "can't pass 1, so $t$ can't pass $R$²/$ρ$²."
    ),
    "Any separator will do": (
        "Drag the two handles: every line that separates the classes gives a true bound, and the "
        "one with the largest $ρ$ gives the tightest. PLA never sees that line, so its count stays "
        "the same."
    ),
    "$ρ$ is not the SVM's margin": (
        "$ρ$ is measured in the augmented space, where the offset $w₀$ counts in the norm. Shift "
        "the points away from the origin: the SVM's margin stays as it is, while $ρ$ shrinks, $R$ "
        "grows, and PLA slows down."
    ),
}

VIEW = View(
    "The bound",
    bounded_run,
    draw,
    tabs={
        "proof": "The proof",
        "space": "Augmented space",
        "walk": "$w$'s walk",
        "forecast": "A forecast?",
        "points": "Points",
    },
    example={"dataset": "separable"},
    explanation=EXPLANATION,
    runs={"": "pla"},
    controls=[
        "squeeze",
        "shift",
        Action("Attain the bound", {"dataset": "tight"} | dict.fromkeys(("order", *VARIANTS))),
        Action("Use the best separator", {"separator": None}),
        FORGET_PICKS,
        Only("runs", {"tab": ("forecast",)}),
    ],
    advanced=["order", "order_seed", *VARIANTS, "finish", "limit", "separator"],
    has_facts=False,
    fixed={"model": "pla"},
    studies={"forecast": FORECAST},
)
