"""Which model a page is about, as the `core` call that makes it."""

from dataclasses import dataclass
from typing import Any

import core
from core.solvers.mistakes import MistakeStep
from core.steps import Run
from marginlab.ask import Ask
from marginlab.limits import check_size
from marginlab.views.kernel_gram import kernel_of
from marginlab.views.runs import KERNEL_UPDATES, MAX_SECONDS, perceptron_options, pla_budget


@dataclass(frozen=True)
class Subject:
    """`core.<function>(X, y, **options)`. A stepping solver also has a `budget`."""

    ask: Ask
    function: str
    options: dict[str, Any]
    budget: int | None = None

    def fit(self) -> core.Fit:
        return core.fit_svm(self.ask.X, self.ask.y, **self.options)

    def run(self, keep: int = 2) -> Run[MistakeStep]:
        solver = getattr(core, self.function)(self.ask.X, self.ask.y, **self.options)
        return core.record(solver, max_steps=self.budget or 0, max_seconds=MAX_SECONDS, keep=keep)


def subject_of(page: str, ask: Ask) -> Subject:
    scene = ask.scene
    if page in ("perceptron", "bound"):
        return Subject(ask, "pla", perceptron_options(ask) | {"rate": scene.rate}, pla_budget(ask))
    kernel = kernel_of(ask) if page == "kernels" else scene.svm_kernel
    check_size(len(ask.X), ask.X.shape[1], kernel=kernel != core.LINEAR)
    if page == "kernels" and scene.tab == "perceptron":
        options = {"kernel": kernel, **perceptron_options(ask)}
        return Subject(ask, "kernel_perceptron", options, KERNEL_UPDATES)
    return Subject(ask, "fit_svm", {"lam": scene.svm_lam, "kernel": kernel})
