"""The bound's page: the convergence proof on the user's own points."""

import numpy as np

import core
from core.model import LinearModel
from core.problem import Floats, augmented
from core.proof import proof_along
from core.solvers.perceptron import PerceptronStep
from marginlab import marks
from marginlab.ask import Ask
from marginlab.picture import Frame, Mark, Picture, View, film, frames_for, saying
from marginlab.views import bound_space, proof_charts, states
from marginlab.views.bound_forecast import FORECAST
from marginlab.views.perceptron import ending, pick_of, update_frame
from marginlab.views.runs import bound_or_evidence, pla_of, recorded
from marginlab.words import key, lines, num, tint

LEGEND = (
    key("line", "ink", "PLA's line")
    + key("line", "bound", "$w_f$: drag its handles")
    + key("ring", "wrong", "sets $ρ$")
    + key("ring", "pocket", "sets $R$")
    + key("dash", "muted", "the SVM's line")
)


def draw(ask: Ask) -> Picture:
    best = bound_or_evidence(ask)
    if isinstance(best, core.NotSeparable):
        reason, hulls = states.obstacle(ask, best)
        sentence = f"<b>There is no bound, as no line separates these points:</b> {reason}."
        return saying(sentence, hulls, states.HULL_LEGEND)
    own = _own_separator(ask)
    if own is None:
        return _proof(ask, best, best)
    wrong = np.flatnonzero(ask.y * (augmented(ask.X) @ own) <= 0)
    if len(wrong):
        sentence = (
            f"<b>Your line gets {len(wrong):,} of the points wrong</b>, so it gives no bound: "
            "drag it into the gap between the classes."
        )
        return saying(sentence, [*_separator_marks(ask, own), marks.crosses(wrong)], LEGEND)
    return _proof(ask, core.mistake_bound(ask.X, ask.y, separator=own), best)


def _proof(ask: Ask, bound: core.Bound, best: core.Bound) -> Picture:
    tab = ask.scene.tab
    run = recorded(ask, pla_of(ask), ask.scene.limit, frames_for(ask, 300))
    proof = proof_along(run.steps, bound, rate=ask.scene.rate)
    svm = core.fit_svm(ask.X, ask.y, 0) if ask.y.min() < ask.y.max() else None
    formula = lines(_quotient(bound, best), _contrast(best, svm))

    def frame(step: PerceptronStep) -> Frame:
        k = int(np.searchsorted(proof.t, step.t))
        shown = update_frame(ask, step)
        shown.marks = [
            mark for mark in shown.marks if mark["kind"] != "arrow" and "dash" not in mark
        ]
        shown.formula, shown.facts = formula, ""
        if step is run.last:
            shown.says = ending(ask, run, tint("bound", num(bound.updates)))
        if tab == "proof":
            shown.captions = proof_charts.captions(proof, k, bound)
        elif tab == "walk" and ask.flat:
            shown.traces[bound_space.WALK] = bound_space.walk_so_far(run.steps, k)
        return shown

    picture = film(ask, run.steps, frame)
    picture.marks = _bound_marks(ask, bound)
    if svm:
        picture.marks.append(marks.boundary(ask, svm.model, "muted", width=1.5, dash=True))
    picture.legend, picture.pick = LEGEND, pick_of(ask, run.last)
    if tab == "proof":
        picture.panel = proof_charts.proof_panel(proof)
    elif tab in ("space", "walk"):
        picture.panel = bound_space.space_panel(ask, bound, run.steps)
    return picture


def _quotient(bound: core.Bound, best: core.Bound) -> str:
    R, rho = tint("pocket", "$R$"), tint("wrong", "$ρ$")
    numbers = f"{tint('pocket', num(bound.radius))}² / {tint('wrong', num(bound.rho))}²"
    looser = (
        ""
        if bound is best
        else f" <small>with your line; the best gives {num(best.updates)}</small>"
    )
    return f"$T$ ≤ {R}²/{rho}² = {numbers} = <b>{tint('bound', num(bound.updates))}</b>{looser}"


def _contrast(best: core.Bound, svm: core.Fit | None) -> str:
    rho = tint("wrong", f"$ρ$ = {num(best.rho)}")
    if svm is None:
        return f"{rho} is measured with w₀ inside the norm"
    return f"{rho} has w₀ in its norm; the SVM's margin is 1/$‖w‖$ = {num(1 / svm.norm)}"


def _own_separator(ask: Ask) -> Floats | None:
    """The line through the user's two handles, facing the way that gets more points right."""
    if ask.scene.separator is None or not ask.flat:
        return None
    first, second = augmented(np.reshape(ask.scene.separator, (2, 2)))
    w = np.cross(first, second - first)
    if not w.any():
        return None
    return np.asarray(w if np.sign(augmented(ask.X) @ w) @ ask.y >= 0 else -w)


def _separator_marks(ask: Ask, separator: Floats) -> list[Mark]:
    line = LinearModel(separator[:-1], -separator[-1])
    if not ask.flat or not line.w.any():
        return []
    foot, along = marks.foot_and_along(ask.viewport, line)
    places = ask.scene.separator or np.array([foot - 0.36 * along, foot + 0.36 * along])
    return [marks.line(line, "bound"), marks.handles("separator", places, "bound")]


def _bound_marks(ask: Ask, bound: core.Bound) -> list[Mark]:
    w_f = LinearModel(bound.separator[:-1], -bound.separator[-1])
    within = LinearModel(w_f.w / bound.rho, w_f.b / bound.rho)
    farthest = ask.X[bound.farthest[0]]
    return [
        marks.band(within, "bound"),
        # The plane of the points cuts the sphere of radius R in this circle.
        marks.circle([0, 0], float(np.linalg.norm(farthest)), "pocket", width=1.2, dash=True),
        marks.arrow([0, 0], farthest, "pocket", "", width=1.5),
        *_separator_marks(ask, bound.separator),
        marks.rings(bound.farthest, "pocket", labels=[f"R = {num(bound.radius)}"]),
        marks.rings(bound.nearest, "wrong", labels=[f"ρ = {num(bound.rho)}"], size=0.2),
    ]


VIEW = View(
    "The convergence bound",
    draw,
    tabs={
        "proof": "The proof",
        "space": "Augmented space",
        "walk": "w's walk",
        "forecast": "A forecast?",
        "points": "Points",
    },
    example={"dataset": "separable"},
    studies={"forecast": FORECAST},
)
