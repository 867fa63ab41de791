"""The solver runs that a scene describes, with the budgets that keep a page quick."""

from typing import Any

import numpy as np

import core
from core.solvers.perceptron import PerceptronStep
from core.solvers.progress import SvmStep
from core.steps import Run, S, Solver
from marginlab.ask import Ask
from marginlab.scene.table import SOLVERS

# Step budgets decide what is shown, so that a link looks the same on every server. The clock is
# only a net under them.
MAX_SECONDS = 15.0
KERNEL_UPDATES = 1000


def recorded(ask: Ask, solver: Solver[S], max_steps: int, keep: int) -> Run[S]:
    return core.record(
        solver, max_steps=max_steps, max_seconds=MAX_SECONDS, keep=keep, include=ask.scene.step
    )


def bound_or_evidence(ask: Ask) -> core.Bound | core.NotSeparable:
    try:
        return core.mistake_bound(ask.X, ask.y)
    except core.NotSeparable as evidence:
        return evidence


def perceptron_options(ask: Ask) -> dict[str, Any]:
    scene = ask.scene
    options = {"order": scene.order, "seed": scene.order_seed, "sign0": scene.sign0}
    if scene.order == "pick":
        options["picks"] = [pick for pick in scene.picks if pick < len(ask.y)]
    return options


def pla_of(ask: Ask) -> Solver[PerceptronStep]:
    return core.pla(ask.X, ask.y, rate=ask.scene.rate, **perceptron_options(ask))


def pla_budget(ask: Ask) -> int:
    separable = isinstance(bound_or_evidence(ask), core.Bound)
    return ask.scene.limit if separable else ask.scene.patience


def finished_pla(ask: Ask) -> Run[PerceptronStep]:
    """Only the start and the end of the run."""
    return core.record(pla_of(ask), max_steps=pla_budget(ask), max_seconds=MAX_SECONDS, keep=2)


def svm_solver(ask: Ask, name: str, rate: float = 1.0) -> Solver[SvmStep]:
    """One of the scene table's `SOLVERS`."""
    X, y, lam, kernel = ask.X, ask.y, ask.scene.svm_lam, ask.scene.svm_kernel
    if name == "smo":
        return core.smo(X, y, lam, kernel)
    if name == "ascent":
        return core.coordinate_ascent(X, y, lam, kernel, rate=rate)
    return core.subgradient(X, y, lam, stochastic=name == "stochastic", rate=rate)


def can_run(ask: Ask, name: str) -> bool:
    if name == "smo":
        return True
    return not ask.scene.hard and (name == "ascent" or ask.scene.kernel == "linear")


def chosen_solver(ask: Ask) -> str:
    """The scene's solver where it can run, and otherwise SMO, which always can."""
    name = ask.scene.solver
    return name if name in SOLVERS and can_run(ask, name) else "smo"


def racing_solvers(ask: Ask) -> list[str]:
    names = ["stochastic" if ask.scene.stochastic else "subgradient", "ascent", "smo"]
    return [name for name in names if can_run(ask, name)]


def svm_steps(ask: Ask) -> int:
    """The steps that a solver gets before the page shows the exact optimum."""
    return int(np.clip(4_000_000 // len(ask.y), 200, 3000))
