"""The run of the pages that show one SVM: a solver or a sweep of λ, and then the exact optimum."""

import core
from core.progress import part
from core.solvers.progress import SvmStep
from marginlab.scene.setup import Setup
from marginlab.scene.solvers import SWEEP
from marginlab.views import obstacles
from marginlab.views.runs import (
    SOLVER_SECONDS,
    fit_call,
    recorded,
    solver_call,
    svm_budget,
    unmet_need,
)
from marginlab.views.svm.numbers import SvmState
from marginlab.views.svm.path import path_lambdas
from marginlab.views.timeline import State, Timeline
from marginlab.views.view import frames_for

SvmRun = Timeline[core.Fit | SvmStep]


def optimum(setup: Setup, kernel: core.Kernel | None = None) -> State[core.Fit]:
    """The scene's SVM. Raises NoRun if it has no hard margin."""
    kernel = kernel or setup.scene.svm_kernel
    obstacles.require_both_classes(setup, kernel)
    call = fit_call(setup.svm_lam, kernel)
    try:
        return State(0, call, call.on(setup))
    except core.NotSeparable as evidence:
        advice = " Switch it off to allow slack."
        raise obstacles.no_run(setup, call, evidence, "No hard margin exists", advice) from None


def svm_run(setup: Setup) -> SvmRun:
    end = optimum(setup)
    if setup.wants_only_the_end:  # so that a click waits for no run
        return Timeline([end], end_only=True)
    name = "smo" if unmet_need(setup, setup.scene.solver) else setup.scene.solver
    if name == SWEEP:
        sweep = _sweep(setup)
        return Timeline([*sweep, State(len(sweep), end.call, end.result)])
    keep = frames_for(setup, 160 if setup.scene.kernel == "linear" else 100)
    run = recorded(setup, solver_call(setup, name), svm_budget(setup), keep, SOLVER_SECONDS)
    # A solver that got there ends on the optimum itself; one that didn't is followed by it.
    arrived = run.stop is not None and run.stop.status == "optimal" and run.last.t > 0
    steps = run.states[:-1] if arrived else run.states
    return Timeline([*steps, State(run.last.t + (not arrived), end.call, end.result)], run.stop)


def solver_note(setup: Setup) -> dict[str, str]:
    """For beside the solver's control, if the chosen one can't run."""
    need = unmet_need(setup, setup.scene.solver)
    return {"solver": f"needs {need}: SMO plays"} if need else {}


def _sweep(setup: Setup) -> list[SvmState]:
    """From the heaviest penalty to the lightest."""
    kernel = setup.scene.svm_kernel
    lams, states = path_lambdas(setup), list[SvmState]()
    fits = core.lambda_path(setup.X, setup.y, lams, kernel)
    for t in range(len(lams)):
        with part(f"Fitting SVM {t + 1} of {len(lams)}", t, len(lams)):
            fit = next(fits)
        states.append(State(t, fit_call(fit.lam, kernel), fit))
    return states
