"""The run of the pages that show one SVM: a solver or a sweep of λ, and then the exact optimum."""

from collections.abc import Callable

import numpy as np

import core
from core.solvers.progress import SvmStep
from core.steps import counted
from marginlab.picture import marks
from marginlab.picture.frames import Frame, Picture
from marginlab.picture.words import num
from marginlab.scene.setup import Setup
from marginlab.scene.table import SOLVERS
from marginlab.views import obstacles
from marginlab.views.runs import chosen_solver, fit_call, recorded, solver_call, svm_steps
from marginlab.views.svm.numbers import SvmNumbers, SvmState
from marginlab.views.svm.path import path_lambdas
from marginlab.views.timeline import State, Timeline
from marginlab.views.view import draw_frames, frames_for

SvmRun = Timeline[core.Fit | SvmStep]


def optimum(setup: Setup, kernel: core.Kernel | None = None) -> State[core.Fit]:
    """The scene's SVM. Raises NoRun if it has no hard margin."""
    kernel = kernel or setup.scene.svm_kernel
    obstacles.require_both_classes(setup, kernel)
    call = fit_call(setup.scene.svm_lam, kernel)
    try:
        return State(0, call, call.on(setup))
    except core.NotSeparable as evidence:
        advice = " Switch it off to allow slack."
        raise obstacles.no_run(setup, call, evidence, "No hard margin exists", advice) from None


def svm_run(setup: Setup) -> SvmRun:
    end = optimum(setup)
    if setup.at_rest:  # so that a click waits for no run
        return Timeline([end], end_only=True)
    if (name := chosen_solver(setup)) not in SOLVERS:
        sweep = _sweep(setup)
        return Timeline([*sweep, State(len(sweep), end.call, end.result)])
    keep = frames_for(setup, 160 if setup.scene.kernel == "linear" else 100)
    run = recorded(setup, solver_call(setup, name), svm_steps(setup), keep)
    # A solver that got there ends on the optimum itself; one that didn't is followed by it.
    arrived = run.stop is not None and run.stop.status == "optimal" and run.last.t > 0
    steps = run.states[:-1] if arrived else run.states
    return Timeline([*steps, State(run.last.t + (not arrived), end.call, end.result)], run.stop)


def _sweep(setup: Setup) -> list[SvmState]:
    """From the heaviest penalty to the lightest."""
    kernel = setup.scene.svm_kernel
    fits = core.lambda_path(setup.X, setup.y, path_lambdas(setup), kernel)
    return [State(t, fit_call(fit.lam, kernel), fit) for t, fit in enumerate(fits)]


def draw_run(
    setup: Setup, run: SvmRun, draw: Callable[[SvmState, SvmNumbers, int], Frame]
) -> Picture:
    """`draw` gets the number of nodes for a field. Its sentence is kept at the end of the run."""

    def frame(state: SvmState) -> Frame:
        svm, result, at_end = SvmNumbers.of(setup, state), state.result, state is run.states[-1]
        shown = draw(state, svm, marks.FINE if at_end else marks.COARSE)
        if svm.lam:
            shown.cursors["lam"] = svm.lam
        if isinstance(result, SvmStep):
            shown.says = _step_sentence(run, state, result, svm)
            if len(result.touched) <= 2:  # a batch step's points have slack, marked already
                shown.marks.append(marks.glow(result.touched, "update"))
        elif not at_end:
            before = SvmNumbers.of(setup, run.states[max(state.t - 1, 0)])
            changed = np.flatnonzero(svm.states != before.states)
            shown.shows["lam"] = svm.lam
            shown.marks.append(marks.glow(changed, "update"))
            if result.status == "optimal":
                shown.says = _sweep_sentence(svm, len(changed))
        return shown

    picture = draw_frames(setup, run, frame)
    if chosen_solver(setup) != setup.scene.solver:
        need = "a soft margin" if setup.scene.hard else "the linear kernel"
        picture.notes["solver"] = f"needs {need}: SMO plays"
    return picture


def _sweep_sentence(svm: SvmNumbers, changed: int) -> str:
    inside, on, outside = (int((svm.states == state).sum()) for state in (-1, 0, 1))
    return (
        f"<b>λ = {num(svm.lam)}:</b> {outside:,} outside the margin, {on:,} on it and "
        f"{inside:,} inside; {counted(changed, 'point')} just changed."
    )


def _step_sentence(run: SvmRun, state: SvmState, step: SvmStep, svm: SvmNumbers) -> str:
    assert state.call and run.stop
    name = state.call.solver
    title, progress = SOLVERS[name], _progress(svm)
    if state is run.states[-2] and run.stop.status != "optimal":
        why = "is cut off here" if run.stop.status.endswith("_limit") else "ends here"
        proved = isinstance(run.last, core.Fit) and run.last.status == "optimal"
        ending = "exact answer" if proved else "final model"
        return f"<b>{title} {why}</b>, at step {step.t:,}{progress}. The {ending} is next."
    if step.t == 0:
        zero = "$c$" if svm.norm is None else "$w$"
        return f"<b>{title}</b> starts from {zero} = 0, where there is no boundary yet."
    return f"<b>{title}, step {step.t:,}:</b> {_deed(name, step)}{progress}."


def _progress(svm: SvmNumbers) -> str:
    if svm.gap is not None:
        return f"; the $gap$ is {num(svm.gap, 2)}"
    return "" if svm.norm is None else f"; $J$ is {num(svm.objective)}"


def _deed(name: str, step: SvmStep) -> str:
    numbers = [int(i) + 1 for i in np.sort(step.touched)[:2]]
    if name == "smo":
        return f"$c_{numbers[0]}$ and $c_{numbers[-1]}$ move to their best values"
    if name == "ascent":
        return f"$c_{numbers[0]}$ moves, and $c$ is projected back"
    if name == "stochastic":
        return f"point {numbers[0]} alone sets the direction"
    return f"the {len(step.touched):,} points with slack pull on $w$"
