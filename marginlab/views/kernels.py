"""The kernels' page: why the trick works."""

import numpy as np

import core
from core.features import FEATURE_MAPS
from core.solvers.perceptron import KernelPerceptronStep
from core.steps import Run, counted
from marginlab import blocks, marks
from marginlab.ask import Ask
from marginlab.limits import check_size
from marginlab.picture import Column, Frame, Pick, Picture, View, film, frames_for
from marginlab.views import kernel_lift, svm_marks
from marginlab.views.kernel_gram import GRAM, identity, kernel_of
from marginlab.views.perceptron import pick_of
from marginlab.views.runs import KERNEL_UPDATES, perceptron_options, recorded
from marginlab.views.svm_film import optimum
from marginlab.views.svm_words import annotate_controls
from marginlab.words import key, label, lines, num, of_class, tint


def draw(ask: Ask) -> Picture:
    if ask.scene.lift in FEATURE_MAPS and not ask.flat:
        raise core.InvalidInput("This map takes two features; choose “Any kernel, projected”.")
    picture = _perceptron(ask) if ask.scene.tab == "perceptron" else _feature_space(ask)
    annotate_controls(ask, picture)
    return picture


def _feature_space(ask: Ask) -> Picture:
    fit = optimum(ask, kernel_of(ask))
    if isinstance(fit, Picture):
        return fit
    chosen = [i for i in ask.scene.pair if i < len(ask.y)]
    pair = [int(ask.y.argmax()), int(ask.y.argmin()), *chosen][-2:]
    formula, errors = identity(ask, pair), int((fit.margins <= 0).sum())
    outcome = f"gets {counted(errors, 'point')} wrong" if errors else "separates the classes"
    says = (
        f"<b>In the feature space a flat plane {outcome}</b>; "
        "the points of the plane that land on it make the curve."
    )
    if fit.status != "optimal":
        says = f"<b>No optimum is claimed.</b> {fit.message}"
    if ask.scene.tab == "lift" and fit.status != "not_psd":
        lift = kernel_lift.Lift(ask, fit, pair)
        rising = "<b>Each point $x$ moves to $φ$($x$)</b>, and the plane that it lay in bends."

        def frame(rise: kernel_lift.Rise) -> Frame:
            traces = {kernel_lift.CHART: lift.traces(rise.t)}
            return Frame(says if rise.t == kernel_lift.FRAMES else rising, formula, traces=traces)

        picture = film(ask, [kernel_lift.Rise(t) for t in range(kernel_lift.FRAMES + 1)], frame)
        picture.panel, picture.pace = [[lift.chart()]], 8
    else:
        picture = Picture([Frame(says, formula, t=0)])
    picture.marks = [
        *svm_marks.surface(ask, fit.model),
        marks.crosses(np.flatnonzero(fit.margins <= 0)),
        marks.rings(pair, "update", labels=["x", "z"], size=0.8),
    ]
    picture.legend = key("line", "ink", "f = 0") + key(
        "ring", "update", "the pair: pick others with the arrow tool"
    )
    picture.pick = Pick("pair", "Pick x and z", pair, keep=2)
    return picture


def _perceptron(ask: Ask) -> Picture:
    check_size(len(ask.X), ask.X.shape[1], kernel=True)
    solver = core.kernel_perceptron(ask.X, ask.y, kernel_of(ask), **perceptron_options(ask))
    run = recorded(ask, solver, KERNEL_UPDATES, frames_for(ask, 120))
    picture = film(ask, run.steps, lambda step: _update_frame(ask, step, run))
    t, errors = [step.t for step in run.steps], [step.errors for step in run.steps]
    x, y = blocks.axis("updates t"), blocks.axis("points wrong", rangemode="tozero")
    trace = blocks.curve(t, errors, "wrong", follows="t")
    caption = "PLA in the feature space, which it sees only through " + "$k$"
    picture.panel = [[blocks.chart("Errors by update", caption, [trace], x, y, cursor="t")]]
    picture.legend = key("ring", "ink", "sized by aᵢ, its updates") + key(
        "cross", "wrong", "a mistake now"
    )
    picture.pick = pick_of(ask, run.last)
    return picture


def _update_frame(ask: Ask, step: KernelPerceptronStep, run: Run[KernelPerceptronStep]) -> Frame:
    used, mistakes = np.flatnonzero(step.counts), step.mistakes
    nodes = marks.FINE if step is run.last else marks.COARSE
    drawn = [
        *svm_marks.surface(ask, step.model, nodes, margins=False),
        marks.rings(used, "ink", sizes=marks.single(step.counts[used] / max(1, step.counts.max()))),
        marks.crosses(mistakes),
    ]
    model = "$f$($z$) = Σ $a_i$$y_i$ ($k$($x_i$, $z$) + 1)"
    says, update = "The kernel perceptron starts with every count aᵢ at 0.", ""
    if step.index is not None and step.score is not None:
        i = step.index
        drawn.append(marks.glow([i], "update"))
        point = of_class(ask.y[i], f"point {i + 1}")
        says = (
            f"<b>Update {step.t:,}:</b> {point} was wrong, so it joins the sum once more; "
            f"{len(mistakes):,} wrong now."
        )
        update = (
            f"$y$·$f$($x_{i + 1}$) = ({label(ask.y[i])})·{num(ask.y[i] * step.score)}"
            f" = {tint('wrong', num(step.score))}, so "
            + tint("update", f"$a_{i + 1}$ ← {int(step.counts[i])}")
        )
    if step is run.last:
        says = (
            f"<b>Converged.</b> {run.stop.message}"
            if run.stop.status == "converged"
            else run.stop.message
        )
    formula = lines(f"{model}, over {counted(len(used), 'point')}", update)
    return Frame(says, formula, marks=drawn, columns=[Column("aᵢ", marks.single(step.counts))])


VIEW = View(
    "Kernels",
    draw,
    tabs={
        "lift": "The lift",
        "gram": "Gram matrix",
        "perceptron": "Kernel perceptron",
        "points": "Points",
    },
    example={"dataset": "circles", "n": 60, "kernel": "rbf"},
    studies={"gram": GRAM},
)
