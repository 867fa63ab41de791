"""The one table of the SVM's stepping solvers. Links name them, so a name may never change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from inspect import signature
from typing import cast

from core.solvers.progress import SvmStep
from core.steps import Solver


@dataclass(frozen=True)
class SvmSolver:
    title: str
    # Its module in core/solvers/, where the generator has the same name. That is called with X, y
    # and `lam`, and with `kernel` and `rate` if it takes them.
    module: str
    # What a step did. It used {count} points, of which the first two are {first} and {second}.
    step_words: str = "the model moves"
    # In the race. The stroke is for those who can't tell the colours apart.
    color: str = "bound"
    stroke: str = "dash"
    hard_margin: bool = False  # it can solve λ = 0 too
    options: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def generator(self) -> Callable[..., Solver[SvmStep]]:
        module = import_module(f"core.solvers.{self.module}")
        return cast(Callable[..., Solver[SvmStep]], getattr(module, self.module))

    @cached_property
    def parameters(self) -> frozenset[str]:
        return frozenset(signature(self.generator).parameters)


# fmt: off
SOLVERS = {
    "smo": SvmSolver(
        "SMO", "smo", "$c_{first}$ and $c_{second}$ move to their best values", "w", "solid",
        hard_margin=True),
    "ascent": SvmSolver(
        "Coordinate ascent", "coordinate_ascent", "$c_{first}$ moves, and $c$ is projected back",
        "pocket", "dash"),
    "subgradient": SvmSolver(
        "Sub-gradient descent", "subgradient", "the {count:,} points that had slack pulled on $w$",
        "update", "dot", options={"stochastic": False}),
    "stochastic": SvmSolver(
        "Stochastic sub-gradient", "subgradient", "point {first} alone sets the direction",
        "update", "dot", options={"stochastic": True}),
}
# fmt: on
# What the SVM's pages can play besides a solver: the optimum at one λ after another.
SWEEP = "sweep"
