"""What every solver yields and returns, and the one recorder that owns the budgets.

A solver is a generator. It yields the start (t = 0) and one frozen step per update, and returns
a `Stop`. Left alone, it may run for ever.
"""

import math
import time
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, Literal

from core.model import Model
from core.printing import Printable, summary
from core.problem import as_count, as_number
from core.progress import report

Status = Literal[
    "converged",
    "optimal",
    "not_separable",
    "not_psd",
    "diverged",
    "step_limit",
    "time_limit",
    "waiting",
    "stalled",
]
_REPORT_SECONDS = 0.05


@dataclass(frozen=True, eq=False)
class Step[M: Printable = Model]:
    """The model after t updates."""

    t: int
    model: M

    def __repr__(self) -> str:
        return summary(self, t=self.t, **self.model.figures(), **self._figures())

    def _figures(self) -> dict[str, object]:
        """What it prints beside its model."""
        return {}


@dataclass(frozen=True)
class Stop:
    """Why a run ended, and one sentence on what to do about it."""

    status: Status
    message: str


type Solver[S: Step[Any]] = Generator[S, None, Stop]


@dataclass(frozen=True)
class Run[S: Step[Any]]:
    steps: tuple[S, ...]
    stop: Stop

    def __repr__(self) -> str:
        return summary(self, status=self.stop.status, steps=len(self.steps), last=self.last)

    @property
    def last(self) -> S:
        return self.steps[-1]


def record[S: Step[Any]](
    solver: Solver[S],
    *,
    max_steps: int,
    max_seconds: float | None = None,
    keep: int = 600,
    include: int | None = None,
) -> Run[S]:
    """Run a solver within a budget, holding at most `keep` steps at any time.

    A run that doesn't fit keeps its first keep/2 steps, its last step, the step whose t is
    `include`, and evenly spaced steps in between.
    """
    as_count(max_steps, "max_steps")
    as_count(keep, "keep", low=2 if include is None else 3)
    if include is not None:
        as_count(include, "include")
    seconds = math.inf if max_seconds is None else as_number(max_seconds, "max_seconds", low=0)
    began = time.monotonic()
    deadline, report_at = began + seconds, began + _REPORT_SECONDS
    earlier: list[S] = []
    stride = 1

    def wanted(step: S) -> bool:
        return step.t < keep // 2 or step.t % stride == 0 or step.t == include

    last = next(solver)
    while True:
        # Asked before the budget is, since only the solver knows whether `last` was its end.
        try:
            step = next(solver)
        except StopIteration as end:
            return Run((*earlier, last), end.value)
        if step.t > max_steps:
            return Run((*earlier, last), _unfinished("step_limit", last.t, "steps"))
        if (now := time.monotonic()) >= deadline:
            return Run((*earlier, last), _unfinished("time_limit", last.t, "time"))
        if now >= report_at:
            spent = max(step.t / max(max_steps, 1), (now - began) / seconds)
            report(f"Update {step.t:,} of at most {max_steps:,}", spent)
            report_at = now + _REPORT_SECONDS
        if wanted(last):
            earlier.append(last)
        while len(earlier) >= keep:
            stride *= 2
            earlier = list(filter(wanted, earlier))
        last = step


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _unfinished(status: Status, t: int, budget: str) -> Stop:
    return Stop(
        status,
        f"The run was out of {budget} after {counted(t, 'update')} and had not finished, "
        "so don't take its last model for the answer.",
    )
