"""Both sides of each inequality in the perceptron's convergence proof, along a run."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.bound import Bound
from core.problem import Floats, Indices, InvalidInput, as_number, frozen
from core.solvers.perceptron import PerceptronStep, PocketStep


@dataclass(frozen=True, eq=False)
class Proof:
    """One entry a step, with ‖w_f‖ = 1:

    alignment = w_f·w̃ₜ      ≥  least_alignment = tρ
    squared_length = ‖w̃ₜ‖²  ≤  most_squared_length = tR²
    cosine = cos(w_f, w̃ₜ)   ≥  least_cosine = √t ρ/R, and is NaN at the start, where w̃ = 0
    t                       ≤  most_updates = R²/ρ²
    """

    t: Indices
    alignment: Floats
    least_alignment: Floats
    squared_length: Floats
    most_squared_length: Floats
    cosine: Floats
    least_cosine: Floats
    most_updates: float


def proof_along(steps: Iterable[PerceptronStep], bound: Bound, *, rate: float = 1.0) -> Proof:
    """The proof for steps of PLA or pocket. The run's `rate` is divided out of its weights."""
    walk = [step.current if isinstance(step, PocketStep) else step for step in steps]
    if {len(step.weights) for step in walk} != {len(bound.separator)}:
        raise InvalidInput("The proof needs steps that were taken on the bound's own points.")
    t = np.array([step.t for step in walk], dtype=np.intp)
    rate = as_number(rate, "rate", low=0, strict=True)
    weights = np.array([step.weights for step in walk]) / rate
    alignment, squared_length = weights @ bound.separator, (weights**2).sum(axis=1)
    length = np.where(squared_length > 0, np.sqrt(squared_length), np.nan)
    updates = t.astype(np.float64)
    return Proof(
        t=frozen(t),
        alignment=frozen(alignment),
        least_alignment=frozen(updates * bound.rho),
        squared_length=frozen(squared_length),
        most_squared_length=frozen(updates * bound.radius**2),
        cosine=frozen(np.minimum(alignment / length, 1)),
        least_cosine=frozen(np.sqrt(updates) * bound.rho / bound.radius),
        most_updates=bound.updates,
    )
