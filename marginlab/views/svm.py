"""The SVM page: the optimum with its margins, and the ways to watch it come about."""

from dataclasses import dataclass

import numpy as np

import core
from core.solvers.progress import SvmStep
from core.steps import counted
from marginlab import marks
from marginlab.ask import Ask
from marginlab.picture import Frame, Mark, Picture, View, film
from marginlab.views import svm_marks, svm_words
from marginlab.views.runs import can_run, finished_pla
from marginlab.views.svm_film import ending_on, optimum, solver_film
from marginlab.views.svm_path import PATH, lambdas
from marginlab.words import lines, num


def draw(ask: Ask) -> Picture:
    scene = ask.scene
    fit = optimum(ask)
    if isinstance(fit, Picture):
        return fit
    final = _fit_frame(ask, fit, marks.FINE)
    if scene.probe and ask.flat:
        final.formula = lines(
            svm_words.objective(fit.lam, fit.margins, fit.norm), svm_words.probed(ask, fit)
        )
        final.marks += _probe_marks(ask, fit)
    if scene.solver == "sweep":
        picture = ending_on(ask, final, lambda: _sweep(ask, final))
    else:
        picture = solver_film(ask, final, lambda step: _step_frame(ask, step))
    if scene.compare:
        picture.marks.append(_perceptron_line(ask))
    if scene.tab == "solution":
        picture.panel = svm_words.solution(ask, fit)
    picture.legend = svm_marks.legend(ask)
    picture.probe = "probe"
    svm_words.annotate_controls(ask, picture)
    if scene.solver != "sweep" and not can_run(ask, scene.solver):
        picture.notes["solver"] = (
            f"needs {'a soft margin' if scene.hard else 'the linear kernel'}: SMO plays"
        )
    return picture


def _fit_frame(ask: Ask, fit: core.Fit, nodes: int) -> Frame:
    return Frame(
        svm_words.verdict(ask, fit),
        lines(
            svm_words.objective(fit.lam, fit.margins, fit.norm), svm_words.decision(ask, fit.model)
        ),
        svm_words.facts(fit.margins, fit.norm, fit.c, fit.gap),
        svm_marks.svm(ask, fit.model, fit.margins, fit.c, nodes),
        columns=svm_marks.columns(fit.margins, fit.c, fit.states),
        cursors={"lam": fit.lam} if fit.lam else {},
    )


def _step_frame(ask: Ask, step: SvmStep) -> Frame:
    lam, c = ask.scene.svm_lam, getattr(step, "c", None)
    drawn = svm_marks.svm(ask, step.model, step.margins, c, marks.COARSE)
    if len(step.touched) <= 2:  # a batch step's points are those with slack, marked already
        drawn.append(marks.glow(step.touched, "update"))
    return Frame(
        "",
        lines(
            svm_words.objective(lam, step.margins, step.norm), svm_words.decision(ask, step.model)
        ),
        svm_words.facts(step.margins, step.norm, c, step.gap),
        drawn,
        columns=svm_marks.columns(step.margins, c),
        cursors={"lam": lam} if lam else {},
    )


@dataclass(frozen=True)
class _Station:
    t: int
    fit: core.Fit | None = None
    changed: np.ndarray | None = None


def _sweep(ask: Ask, final: Frame) -> Picture:
    """From the heaviest penalty to the lightest, and then back to the user's own."""
    lams = lambdas(8 if len(ask.y) <= 2000 else 2)
    fits = list(core.lambda_path(ask.X, ask.y, lams, ask.scene.svm_kernel))
    stations = [
        _Station(t, fit, np.flatnonzero(fit.states != fits[max(t - 1, 0)].states))
        for t, fit in enumerate(fits)
    ]

    def frame(station: _Station) -> Frame:
        fit = station.fit
        if fit is None or station.changed is None:
            return final
        shown = _fit_frame(ask, fit, marks.COARSE)
        shown.shows["lam"] = fit.lam
        shown.marks.append(marks.glow(station.changed, "update"))
        if fit.status == "optimal":
            inside, on, outside = (int((fit.states == state).sum()) for state in (-1, 0, 1))
            shown.says = (
                f"<b>λ = {num(fit.lam)}:</b> {outside:,} outside the margin, {on:,} on it and "
                f"{inside:,} inside; {counted(len(station.changed), 'point')} just changed."
            )
        return shown

    return film(ask, [*stations, _Station(len(fits))], frame)


def _probe_marks(ask: Ask, fit: core.Fit) -> list[Mark]:
    z = np.array(ask.scene.probe)
    support = ask.X[fit.support[:200]]
    value = fit.model.decision([z])[0]
    return [
        marks.segments(support, np.broadcast_to(z, support.shape), "pocket", width=1, alpha=0.5),
        marks.handles("probe", z, "pocket", f"f(z) = {num(value)}"),
    ]


def _perceptron_line(ask: Ask) -> Mark:
    run = finished_pla(ask)
    name = "PLA" if run.stop.status == "converged" else f"PLA, unfinished at t = {run.last.t:,}"
    return marks.line(run.last.model, "update", label=name, along=0.3)


VIEW = View(
    "SVM",
    draw,
    tabs={"path": "λ path", "solution": "w and b", "points": "Points"},
    example={"dataset": "separable", "lam": 0.03},
    studies={"path": PATH},
)
