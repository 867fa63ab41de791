"""Playing a solver up to the exact optimum, for the pages that show an SVM."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

import core
from core.solvers.progress import SvmStep
from core.steps import Run
from marginlab.ask import Ask
from marginlab.picture import Frame, Picture, film, frames_for, saying
from marginlab.scene.table import SOLVERS
from marginlab.views import states
from marginlab.views.runs import chosen_solver, recorded, svm_solver, svm_steps
from marginlab.words import num


@dataclass(frozen=True)
class Ending:
    """The exact optimum, as the step after a solver's last."""

    t: int


def optimum(ask: Ask, kernel: core.Kernel | None = None) -> core.Fit | Picture:
    """The scene's SVM, or a picture of why it has no hard margin."""
    kernel = kernel or ask.scene.svm_kernel
    states.require_both_classes(ask, kernel)
    try:
        return core.fit_svm(ask.X, ask.y, ask.scene.svm_lam, kernel)
    except core.NotSeparable as evidence:
        reason, drawn = states.obstacle(ask, evidence)
        sentence = f"<b>No hard margin exists:</b> {reason}. Switch it off to allow slack."
        return saying(sentence, drawn, states.HULL_LEGEND)


def ending_on(ask: Ask, final: Frame, play: Callable[[], Picture]) -> Picture:
    """The final frame alone while that is all the stage wants, so that a click waits for no run."""
    return Picture([final], whole=False, steps=None) if ask.at_rest else play()


def solver_film(ask: Ask, final: Frame, draw: Callable[[SvmStep], Frame]) -> Picture:
    name = chosen_solver(ask)

    def play() -> Picture:
        keep = frames_for(ask, 160 if ask.scene.kernel == "linear" else 100)
        run = recorded(ask, svm_solver(ask, name), svm_steps(ask), keep)
        # A solver that got there ends on the optimum itself; one that didn't is followed by it.
        arrived = run.stop.status == "optimal" and run.last.t > 0
        steps: list[SvmStep | Ending] = [*(run.steps[:-1] if arrived else run.steps)]
        steps.append(Ending(run.last.t + (not arrived)))

        def frame(step: SvmStep | Ending) -> Frame:
            if isinstance(step, Ending):
                return final
            shown = draw(step)
            shown.says = _sentence(name, step, run)
            return shown

        return film(ask, steps, frame)

    return ending_on(ask, final, play)


def _sentence(name: str, step: SvmStep, run: Run[SvmStep]) -> str:
    title = SOLVERS[name]
    if step is run.last:
        why = "is cut off here" if run.stop.status.endswith("_limit") else "ends here"
        return (
            f"<b>{title} {why}</b>, at step {step.t:,}{progress(step)}. The exact answer is next."
        )
    if step.t == 0:
        return f"<b>{title}</b> starts from $w$ = 0, where there is no boundary yet."
    return f"<b>{title}, step {step.t:,}:</b> {deed(name, step)}{progress(step)}."


def progress(step: SvmStep) -> str:
    if step.gap is None:
        return f"; $J$ is {num(step.primal)}"
    return f"; the $gap$ is {num(step.gap, 2)}"


def deed(name: str, step: SvmStep) -> str:
    numbers = [int(i) + 1 for i in np.sort(step.touched)[:2]]
    if name == "smo":
        return f"$c_{numbers[0]}$ and $c_{numbers[-1]}$ move to their best values"
    if name == "ascent":
        return f"$c_{numbers[0]}$ moves, and $c$ is projected back"
    if name == "stochastic":
        return f"point {numbers[0]} alone sets the direction"
    return f"the {len(step.touched):,} points with slack pull on $w$"
