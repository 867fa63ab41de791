"""A fitted SVM, and the duality gap that proves it."""

from dataclasses import dataclass
from typing import Literal

from core.model import Model
from core.problem import Floats, Indices

Status = Literal["optimal", "not_psd", "step_limit"]
GAP = 1e-8


@dataclass(frozen=True, eq=False)
class Fit:
    model: Model
    c: Floats
    C: float
    lam: float
    objective: float
    hinge: float
    penalty: float
    norm: float
    margins: Floats
    gap: float | None
    status: Status
    message: str
    b_range: tuple[float, float]
    support: Indices
    states: Indices
