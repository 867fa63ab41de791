"""The `core` calls that a scene describes, with the budgets that keep a page quick."""

from typing import Any

import numpy as np

import core
from marginlab.ask import Ask
from marginlab.scene.table import SOLVERS
from marginlab.timeline import Call, State, Timeline

# Step budgets decide what is shown, so that a link looks the same on every server. The clock is
# only a net under them.
MAX_SECONDS = 15.0


def recorded(ask: Ask, call: Call, max_steps: int, keep: int) -> Timeline[Any]:
    run = core.record(
        call.on(ask),
        max_steps=max_steps,
        max_seconds=MAX_SECONDS,
        keep=keep,
        include=ask.scene.step,
    )
    return Timeline([State(step.t, call, step) for step in run.steps], run.stop)


def perceptron_call(ask: Ask, function: str, **more: object) -> Call:
    scene = ask.scene
    options = {**more, "order": scene.order, "seed": scene.order_seed, "sign0": scene.sign0}
    if scene.order == "pick":
        options["picks"] = [pick for pick in scene.picks if pick < len(ask.y)]
    return Call(function, options)


def pla_budget(ask: Ask) -> int:
    return ask.scene.limit if isinstance(ask.bound, core.Bound) else ask.scene.patience


def fit_call(lam: float, kernel: core.Kernel) -> Call:
    return Call("fit_svm", {"lam": lam, "kernel": kernel}, "exact")


def solver_call(ask: Ask, name: str, rate: float = 1.0) -> Call:
    """One of the scene table's `SOLVERS`."""
    lam, kernel = ask.scene.svm_lam, ask.scene.svm_kernel
    if name == "smo":
        return Call("smo", {"lam": lam, "kernel": kernel}, name)
    if name == "ascent":
        return Call("coordinate_ascent", {"lam": lam, "kernel": kernel, "rate": rate}, name)
    return Call("subgradient", {"lam": lam, "stochastic": name == "stochastic", "rate": rate}, name)


def can_run(ask: Ask, name: str) -> bool:
    """`name` is one of the `SOLVERS`, or the sweep of λ."""
    if name == "smo":
        return True
    any_kernel = name == "ascent" or name not in SOLVERS
    return not ask.scene.hard and (any_kernel or ask.scene.kernel == "linear")


def chosen_solver(ask: Ask) -> str:
    """The scene's solver where it can run, and otherwise SMO, which always can."""
    return ask.scene.solver if can_run(ask, ask.scene.solver) else "smo"


def racing_solvers(ask: Ask) -> list[str]:
    names = ["stochastic" if ask.scene.stochastic else "subgradient", "ascent", "smo"]
    return [name for name in names if can_run(ask, name)]


def svm_steps(ask: Ask) -> int:
    """The steps that a solver gets before the page shows the exact optimum."""
    return int(np.clip(4_000_000 // len(ask.y), 200, 3000))
