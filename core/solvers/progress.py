"""What the SVM's stepping solvers report, and how a diverging run is recognised."""

from dataclasses import dataclass

from core.problem import Floats, Indices, InvalidInput, as_number
from core.steps import Step, Stop
from core.svm.fitting import SOLVABLE_LAMBDAS

# Far past any useful rate, yet one such step can't overflow.
MAX_RATE = 1e9
# An objective this many times too large ends a run at once, long before anything overflows.
EXPLODED = 1e12
DIVERGED = Stop(
    "diverged",
    "The steps overshoot and keep undoing the run's progress; use a smaller step size.",
)


@dataclass(frozen=True, eq=False, repr=False)
class SvmStep(Step):
    """A step that used the points `touched`. `margins` holds each yᵢf(xᵢ), and `norm` is ‖w‖.

    `primal` is J, `dual` is 2λD and `gap` is (primal − dual)/primal. For the hard margin, `dual`
    is D and `primal` is ½‖w‖² once w is scaled to put every point outside the margin; until w
    separates the classes no scale does that, so `primal` is infinite and `gap` is 1. Where a
    solver has no proof to offer, `dual` and `gap` are None.

    `work` counts the inner products, w·x or k(x, z), that the method has needed so far. It gives
    no credit for caching, and doesn't charge for what is computed only to fill in this report.
    """

    touched: Indices
    primal: float
    dual: float | None
    gap: float | None
    margins: Floats
    norm: float
    work: int

    def _figures(self) -> dict[str, object]:
        return {"primal": self.primal, "dual": self.dual, "gap": self.gap}


def as_rate(rate: float) -> float:
    return _between(rate, "rate", 1 / MAX_RATE, MAX_RATE)


def as_lambda(lam: float) -> float:
    return as_number(lam, "λ", low=0) and _between(lam, "λ", *SOLVABLE_LAMBDAS)


def _between(value: float, name: str, low: float, high: float) -> float:
    if not low <= (number := as_number(value, name)) <= high:
        raise InvalidInput(f"{name} must be between {low:g} and {high:g}, not {number:g}.")
    return number


class Overshoot:
    """Tells divergence from the setbacks of a sound run: bad steps must far outnumber good ones."""

    def __init__(self, n: int) -> None:
        # A stochastic run may need a pass or two over the points to recover.
        self.patience, self.excess = 100 + 2 * n, 0

    def lasts(self, *, bad_step: bool) -> bool:
        self.excess = max(0, self.excess + (1 if bad_step else -1))
        return self.excess >= self.patience
