"""A page's run, before it is drawn. The plane, the words, the tabs and the exports all read it."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

import core
from core.solvers.progress import SvmStep
from core.steps import Step, Stop
from marginlab.scene.setup import Setup

Result = core.Fit | core.MulticlassFit | Step[Any] | core.LinearModel


@dataclass(frozen=True)
class Call:
    """`function(X, y, **options)`. The page runs it, and the exported code spells it."""

    function: Callable[..., Any]
    options: Mapping[str, Any] = field(default_factory=dict)
    solver: str = ""  # its name in a trace

    def on(self, setup: Setup) -> Any:
        return self.function(setup.X, setup.targets, **self.options)


@dataclass(frozen=True)
class State[R: Result]:
    """What one frame shows. A line that the user drew has no `call`."""

    t: int
    call: Call | None
    result: R

    def model(self, setup: Setup) -> core.Model:
        """On a page of two classes."""
        result = self.result
        assert not isinstance(result, core.MulticlassFit)
        if isinstance(result, core.Fit | SvmStep):
            return core.without_noise(result.model, setup.X, result.margins)
        return result.model if isinstance(result, Step) else core.without_noise(result, setup.X)


@dataclass(frozen=True)
class Timeline[R: Result]:
    states: Sequence[State[R]]
    stop: Stop | None = None  # why a stepping solver ended
    end_only: bool = False  # the steps before the end were not asked for, so nothing counted them

    def index_at(self, step: int | None) -> int:
        """Where the player stands at a scene's step."""
        last = len(self.states) - 1
        return last if step is None else bisect_left(self.states, step, hi=last, key=lambda s: s.t)

    def state_at(self, step: int | None) -> State[R]:
        return self.states[self.index_at(step)]

    def shown(self, setup: Setup) -> Sequence[State[R]]:
        """The states to draw: all of them, or only the scene's if no more are wanted."""
        return self.states if setup.whole else [self.state_at(setup.scene.step)]

    @property
    def last(self) -> R:
        return self.states[-1].result

    def traced(self) -> Iterable[State[Result]]:
        """The rows of the trace. A model that holds still while the picture moves has one."""
        return (next(same) for _, same in groupby(self.states, lambda state: id(state.result)))
