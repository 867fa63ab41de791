"""The SVM page: the optimum with its margins, and the ways to watch it come about."""

import numpy as np

import core
from marginlab import blocks, marks
from marginlab.ask import Ask
from marginlab.controls import Action, only
from marginlab.picture import Frame, Mark, Picture, View
from marginlab.views import svm_marks, svm_words
from marginlab.views.runs import perceptron_call, pla_budget, recorded
from marginlab.views.svm_film import SvmRun, svm_film, svm_run
from marginlab.views.svm_numbers import SvmNumbers, SvmState
from marginlab.views.svm_path import KERNEL_FIELDS, PATH, path_cursors
from marginlab.views.svm_solution import probed, solution
from marginlab.words import lines, num

_SOFT_PATH = "These are soft margins. As $λ$ falls to 0, on the left, they near the hard margin."


def draw(ask: Ask, run: SvmRun) -> Picture:
    scene = ask.scene
    probe = scene.probe if ask.flat else None

    def frame(state: SvmState, svm: SvmNumbers, nodes: int) -> Frame:
        fit = state.result if isinstance(state.result, core.Fit) else None
        f = probed(ask, svm, probe) if probe else svm_words.decision(svm.model)
        return Frame(
            svm_words.verdict(ask, fit, svm) if fit else "",
            lines(svm_words.objective(svm), f),
            svm_words.facts(svm),
            svm_marks.svm(ask, svm, nodes) + (_probe_marks(ask, svm, probe) if probe else []),
            columns=svm_marks.columns(svm.margins, svm.c),
            cursors=path_cursors(svm),
            panel=solution(ask, svm, fit, probe) if scene.tab == "solution" else [],
        )

    picture = svm_film(ask, run, frame)
    if scene.compare:
        picture.marks.append(_perceptron_line(ask))
    if scene.hard and scene.tab == "path":
        picture.panel = [[blocks.text("soft path", _SOFT_PATH)]]
    picture.legend = svm_marks.legend(ask)
    picture.probe = "probe"
    svm_words.annotate_controls(ask, picture)
    return picture


def _probe_marks(ask: Ask, svm: SvmNumbers, z: tuple[float, ...]) -> list[Mark]:
    support = ask.X[svm.support[:200]]
    return [
        marks.segments(support, np.broadcast_to(z, support.shape), "pocket", width=1, alpha=0.5),
        marks.handles("probe", z, "pocket", f"f(z) = {num(svm.at(z))}"),
    ]


def _perceptron_line(ask: Ask) -> Mark:
    run = recorded(ask, perceptron_call(ask, "pla"), pla_budget(ask), keep=3)
    done = run.stop and run.stop.status == "converged"
    name = "PLA" if done else f"PLA, unfinished at t = {run.last.t:,}"
    return marks.line(run.last.model, "update", label=name, along=0.3)


VIEW = View(
    "SVM",
    svm_run,
    draw,
    tabs={"path": "λ path", "solution": "w and b", "points": "Points"},
    example={"dataset": "separable", "lam": 0.03},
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
