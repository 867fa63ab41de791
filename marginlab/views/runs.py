"""The `core` calls that a scene describes, with the budgets that keep a page quick."""

from typing import Any

import numpy as np

import core
from marginlab.scene.setup import Setup
from marginlab.scene.table import SOLVERS
from marginlab.views.timeline import Call, State, Timeline

# Step budgets decide what is shown, so that a link looks the same on every server. The clock is
# only a net under them.
MAX_SECONDS = 15.0


def recorded(setup: Setup, call: Call, max_steps: int, keep: int) -> Timeline[Any]:
    run = core.record(
        call.on(setup),
        max_steps=max_steps,
        max_seconds=MAX_SECONDS,
        keep=keep,
        include=setup.scene.step,
    )
    return Timeline([State(step.t, call, step) for step in run.steps], run.stop)


def perceptron_call(setup: Setup, function: str, **more: object) -> Call:
    scene = setup.scene
    options = {**more, "order": scene.order, "seed": scene.order_seed, "sign0": scene.sign0}
    if scene.order == "pick":
        options["picks"] = [pick for pick in scene.picks if pick < len(setup.y)]
    return Call(function, options)


def pla_budget(setup: Setup) -> int:
    return setup.scene.limit if isinstance(setup.bound, core.Bound) else setup.scene.patience


def fit_call(lam: float, kernel: core.Kernel) -> Call:
    return Call("fit_svm", {"lam": lam, "kernel": kernel}, "exact")


def solver_call(setup: Setup, name: str, rate: float = 1.0) -> Call:
    """One of the scene table's `SOLVERS`."""
    lam, kernel = setup.scene.svm_lam, setup.scene.svm_kernel
    if name == "smo":
        return Call("smo", {"lam": lam, "kernel": kernel}, name)
    if name == "ascent":
        return Call("coordinate_ascent", {"lam": lam, "kernel": kernel, "rate": rate}, name)
    return Call("subgradient", {"lam": lam, "stochastic": name == "stochastic", "rate": rate}, name)


def can_run(setup: Setup, name: str) -> bool:
    """`name` is one of the `SOLVERS`, or the sweep of λ."""
    if name == "smo":
        return True
    any_kernel = name == "ascent" or name not in SOLVERS
    return not setup.scene.hard and (any_kernel or setup.scene.kernel == "linear")


def chosen_solver(setup: Setup) -> str:
    """The scene's solver where it can run, and otherwise SMO, which always can."""
    return setup.scene.solver if can_run(setup, setup.scene.solver) else "smo"


def racing_solvers(setup: Setup) -> list[str]:
    names = ["stochastic" if setup.scene.stochastic else "subgradient", "ascent", "smo"]
    return [name for name in names if can_run(setup, name)]


def svm_steps(setup: Setup) -> int:
    """The steps that a solver gets before the page shows the exact optimum."""
    return int(np.clip(4_000_000 // len(setup.y), 200, 3000))
