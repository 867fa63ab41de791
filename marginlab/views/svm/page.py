"""The SVM page: the optimum with its margins, and the ways to watch it come about."""

import numpy as np

import core
from marginlab.picture import blocks, marks
from marginlab.picture.frames import Frame, Mark, Picture
from marginlab.picture.words import lines, num
from marginlab.scene.setup import Setup
from marginlab.views.controls import Action, only
from marginlab.views.runs import perceptron_call, pla_budget, recorded
from marginlab.views.svm import drawing, formulas
from marginlab.views.svm.numbers import SvmNumbers, SvmState
from marginlab.views.svm.path import KERNEL_FIELDS, PATH, path_cursors
from marginlab.views.svm.run import SvmRun, draw_run, svm_run
from marginlab.views.svm.solution import probed, solution
from marginlab.views.view import View

_SOFT_PATH = "These are soft margins. As $λ$ falls to 0, on the left, they near the hard margin."


def draw(setup: Setup, run: SvmRun) -> Picture:
    scene = setup.scene
    probe = scene.probe if setup.flat else None

    def frame(state: SvmState, svm: SvmNumbers, nodes: int) -> Frame:
        fit = state.result if isinstance(state.result, core.Fit) else None
        f = probed(setup, svm, probe) if probe else formulas.decision(svm.model)
        return Frame(
            formulas.verdict(setup, fit, svm) if fit else "",
            lines(formulas.objective(svm), f),
            formulas.facts(svm),
            drawing.svm(setup, svm, nodes) + (_probe_marks(setup, svm, probe) if probe else []),
            columns=drawing.columns(svm.margins, svm.c),
            cursors=path_cursors(svm),
            panel=solution(setup, svm, fit, probe) if scene.tab == "solution" else [],
        )

    picture = draw_run(setup, run, frame)
    if scene.compare:
        picture.marks.append(_perceptron_line(setup))
    if scene.hard and scene.tab == "path":
        picture.panel = [[blocks.text("soft path", _SOFT_PATH)]]
    picture.legend = drawing.legend(setup)
    picture.probe = "probe"
    formulas.annotate_controls(setup, picture)
    return picture


def _probe_marks(setup: Setup, svm: SvmNumbers, z: tuple[float, ...]) -> list[Mark]:
    support = setup.X[svm.support[:200]]
    return [
        marks.segments(support, np.broadcast_to(z, support.shape), "pocket", width=1, alpha=0.5),
        marks.handles("probe", z, "pocket", f"f(z) = {num(svm.at(z))}"),
    ]


def _perceptron_line(setup: Setup) -> Mark:
    run = recorded(setup, perceptron_call(setup, "pla"), pla_budget(setup), keep=3)
    done = run.stop and run.stop.status == "converged"
    name = "PLA" if done else f"PLA, unfinished at t = {run.last.t:,}"
    return marks.line(run.last.model, "update", label=name, along=0.3)


EXPLANATION = {
    "The margin": (
        "The SVM decides by the sign of *f*(*x*) = *w*·*x* − *b*. Its margin lines, *f* = ±1, lie "
        "2/‖*w*‖ apart. The hard margin is the widest such band with no point inside it."
    ),
    "What λ trades": (
        "The soft margin minimises *J*: the mean slack max(0, 1 − *y f*) plus *λ*‖*w*‖². A large "
        "*λ* buys a wide band with much slack, and a small one nears the hard margin. scikit- "
        "learn's *C* is 1/(2*nλ*), and its intercept is −*b*."
    ),
    "Support vectors": (
        "*w* = Σ *cᵢyᵢxᵢ*, and most *cᵢ* are exactly 0: those points can move without moving the "
        "line. A kernel puts *k*(*xᵢ*, *z*) in place of *xᵢ*·*z*. The probe tool shows that sum at "
        "any spot."
    ),
}

VIEW = View(
    "SVM",
    svm_run,
    draw,
    tabs={"path": "λ path", "solution": "w and b", "points": "Points"},
    example={"dataset": "separable", "lam": 0.03},
    explanation=EXPLANATION,
    runs={"": "svm"},
    controls=[
        "lam",
        "hard",
        "compare",
        "solver",
        *KERNEL_FIELDS,
        Action("Remove the probe", {"probe": None}),
    ],
    advanced=only(["order", "order_seed", "sign0", "limit", "patience"], compare=(True,)),
    studies={"path": PATH},
)
