"""The `core` calls that a scene describes, with the budgets that keep a page quick."""

import math
from typing import Any, Literal

import core
from core.solvers.epochs import AVERAGED_EPOCHS
from core.solvers.mistakes import CYCLES
from marginlab.scene.setup import Setup
from marginlab.scene.solvers import SOLVERS, SWEEP
from marginlab.scene.table import MAX_UPDATES, Scene
from marginlab.views.deadline import seconds_left
from marginlab.views.slow_runs import remembered
from marginlab.views.timeline import Call, State, Timeline

# Step budgets decide what is shown, so that a link looks the same on every server. The clock is
# only a net under them: a run may take this much of the time that its host still allows.
TIME_SHARE = 0.75
# The SVM's optimum is known without its stepping solvers, so nobody should wait longer for one.
SOLVER_SECONDS = 15.0
PerceptronName = Literal["pla", "pocket", "averaged", "kernel_perceptron"]


def recorded(
    setup: Setup, call: Call, max_steps: int, keep: int, most_seconds: float = math.inf
) -> Timeline[Any]:
    seconds = min(TIME_SHARE * seconds_left(), most_seconds)
    net, step = seconds if math.isfinite(seconds) else None, setup.scene.step
    run = remembered(
        setup.points,
        (call, max_steps, keep, step),
        lambda: core.record(
            call.on(setup), max_steps=max_steps, max_seconds=net, keep=keep, include=step
        ),
    )
    return Timeline([State(step.t, call, step) for step in run.steps], run.stop)


def perceptron_call(setup: Setup, name: PerceptronName, **more: object) -> Call:
    scene = setup.scene
    options = {**more, "order": scene.order, "seed": scene.order_seed, "sign0": scene.sign0}
    if name != "kernel_perceptron":
        options |= {"rate": scene.rate} | setup.variant
    elif scene.no_bias:
        options["bias"] = False
    if scene.order == "pick":
        own = scene.kernel_picks if name == "kernel_perceptron" else None
        options["picks"] = [
            pick for pick in (scene.picks if own is None else own) if pick < len(setup.y)
        ]
    if scene.order == "cyclic" and scene.first > 1:
        options["first"] = scene.first - 1
    if name == "averaged" and scene.order not in CYCLES:
        raise core.InvalidInput("An average is over epochs, so choose one of the first two orders.")
    if scene.order in CYCLES and (scene.epochs or name == "averaged"):
        options["epochs"] = scene.epochs or AVERAGED_EPOCHS
    return Call(getattr(core, name), options)


def pla_budget(setup: Setup) -> int:
    scene = setup.scene
    has_epochs = scene.order in CYCLES and (scene.epochs or scene.model == "averaged")
    if not has_epochs and not isinstance(setup.bound, core.Bound):
        return scene.patience
    return separable_budget(scene)


def separable_budget(scene: Scene) -> int:
    return MAX_UPDATES if scene.finish else scene.limit


def fit_call(lam: float, kernel: core.Kernel) -> Call:
    return Call(core.fit_svm, {"lam": lam, "kernel": kernel}, "exact")


def solver_call(setup: Setup, name: str, rate: float = 1.0) -> Call:
    solver, scene = SOLVERS[name], setup.scene
    offered = {"lam": setup.svm_lam, "kernel": scene.svm_kernel, **solver.options, "rate": rate}
    options = {key: value for key, value in offered.items() if key in solver.parameters}
    return Call(solver.generator, options, name)


def unmet_need(setup: Setup, name: str) -> str:
    """What one of the `SOLVERS`, or the sweep, needs and the scene lacks. Empty if it can run."""
    solver = None if name == SWEEP else SOLVERS[name]
    if setup.scene.hard and not (solver and solver.hard_margin):
        return "a soft margin"
    if setup.scene.kernel != "linear" and solver and "kernel" not in solver.parameters:
        return "the linear kernel"
    return ""


def svm_budget(setup: Setup) -> int:
    """The steps that a solver gets before the page shows the exact optimum."""
    return min(max(4_000_000 // len(setup.y), 200), 3000)
