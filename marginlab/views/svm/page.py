"""The SVM page: the optimum with its margins, and the ways to watch it come about."""

from dataclasses import replace

import numpy as np

from marginlab.picture import marks
from marginlab.picture.blocks import Text
from marginlab.picture.frames import Frame, Picture
from marginlab.picture.marks import Mark
from marginlab.picture.words import lines, num
from marginlab.scene.setup import Setup
from marginlab.views.controls import Action, clearing, only
from marginlab.views.perceptron.page import VARIANTS
from marginlab.views.runs import perceptron_call, pla_budget, recorded
from marginlab.views.svm import drawing, formulas, own_line
from marginlab.views.svm.numbers import SvmNumbers
from marginlab.views.svm.path import KERNEL_FIELDS, PATH, path_cursors
from marginlab.views.svm.run import SvmRun, solver_note, svm_run
from marginlab.views.svm.solution import probed, solution
from marginlab.views.svm.steps import ShownSvm, shown_svms
from marginlab.views.view import Check, View

_SOFT_PATH = "These are soft margins. With ever $smaller λ$, they near the hard margin."


def draw(setup: Setup, run: SvmRun) -> Picture:
    scene = setup.scene
    probe = scene.probe if setup.flat else None

    own_verdict, own_marks = _own_line(setup)

    def frame(shown: ShownSvm) -> Frame:
        svm, fit = shown.svm, shown.fit
        f = probed(setup, svm, probe) if probe else formulas.decision(setup.notation, svm.model)
        probing = _probe_marks(setup, svm, probe) if probe else []
        says = formulas.verdict(setup, fit, svm) if fit and not shown.says else shown.says
        return Frame(
            shown.t,
            (shown.at_end and own_verdict) or says,
            lines(formulas.objective(setup.notation, svm) + formulas.proof_mark(fit), f),
            formulas.facts(setup, svm, at_end=shown.at_end),
            [*drawing.svm(setup, svm, shown.nodes), *probing, *shown.changed],
            columns=drawing.columns(setup, svm.margins, svm.c),
            cursors=path_cursors(setup, svm) | shown.cursors,
            shows=shown.shows,
            panel=solution(setup, shown, probe) if scene.tab == "solution" else [],
        )

    return Picture(
        [frame(shown) for shown in shown_svms(setup, run)],
        marks=[*own_marks, *([_perceptron_line(setup)] if scene.compare else [])],
        legend=drawing.legend(setup),
        panel=[[Text("soft path", _SOFT_PATH)]]
        if scene.hard and scene.tab in ("trade", "path")
        else [],
        notes=solver_note(setup) | formulas.kernel_note(setup),
        probe="probe",
    )


def _own_line(setup: Setup) -> tuple[str, list[Mark]]:
    """The words and marks of a line that is dragged. The Check tab has its own."""
    scene = setup.scene
    if not (scene.own_line and scene.kernel == "linear" and setup.flat) or scene.tab == "check":
        return "", []
    if not (line := own_line.dragged_line(setup)):
        words = (
            "<b>Drag a green handle to draw a line of your own.</b> It will pass through the "
            "arrow's tail, and its +1 margin through the tip."
        )
        return words, own_line.handles(setup)
    from marginlab.views.checks import dragged_verdict  # the static site starts without it

    drawn = own_line.marks_of(line, margins=not scene.hard)
    return dragged_verdict(setup), [*drawn, *own_line.handles(setup)]


def _probe_marks(setup: Setup, svm: SvmNumbers, z: tuple[float, ...]) -> list[Mark]:
    support = setup.X[svm.support[:200]]
    ends = np.hstack([support, np.broadcast_to(z, support.shape)])
    return [
        marks.Segments(ends, "pocket", width=1, alpha=0.5),
        marks.Handles("probe", np.array(z), "pocket", f"f(z) = {num(svm.at(z))}"),
    ]


def _perceptron_line(setup: Setup) -> Mark:
    setup = replace(setup, scene=replace(setup.scene, model="pla"))
    run = recorded(setup, perceptron_call(setup, "pla"), pla_budget(setup), keep=3)
    done = run.stop and run.stop.status == "converged"
    name = "PLA" if done else f"PLA, unfinished at t = {run.last.t:,}"
    return marks.Line(*marks.equation(run.last.model), "update", label=name, along=0.3)


EXPLANATION = {
    "The margin": (
        "The SVM decides by the sign of $f$($x$) = $w·x − b$. Its margin lines, $f$ = ±1, lie "
        "2/$‖w‖$ apart. The hard margin is the widest such band with no point inside it."
    ),
    "What $λ|C$ trades": (
        "A point's slack is max(0, 1 − $y$ $f$), and the soft margin minimises $J$ = "
        "$hinge + λ‖w‖²$. A $larger λ$ buys a wide band with much slack, and a $smaller λ$ nears "
        "the hard margin. scikit-learn takes $C$, and its intercept is $−b$."
    ),
    "Support vectors": (
        "$w$ = Σ $c_i$$y_i$$x_i$, and most $c_i$ are exactly 0: those points can move without "
        "moving the line. A kernel puts $k$($x_i$, $z$) in place of $x_i$·$z$. The probe tool "
        "shows that sum at any spot."
    ),
}

VIEW = View(
    "SVM",
    svm_run,
    draw,
    tabs={
        "trade": "Width and slack",
        "path": "$λ|C$ path",
        "solution": "$w$ and $b$",
        "check": "Check",
        "points": "Points",
    },
    example={"dataset": "separable", "lam": 0.03},
    first_look={"dataset": "separable", "lam": 0.2},
    explanation=EXPLANATION,
    runs={"": "svm"},
    controls=[
        "lam",
        "hard",
        *only(["own_line"], kernel=("linear",)),
        *KERNEL_FIELDS,
        Action("Remove the probe", {"probe": None}),
    ],
    advanced=[
        "solver",
        "compare",
        *only(["order", "order_seed", *VARIANTS, "finish", "limit", "patience"], compare=(True,)),
    ],
    check=Check(
        "svm",
        [
            *only(["my_w", "my_b"], kernel=("linear",)),
            clearing("my_w", "my_b", "my_c", "hand"),
            "my_c",
        ],
    ),
    studies={"trade": PATH, "path": PATH},
)
