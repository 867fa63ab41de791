"""The perceptron learning algorithm: pick a mistake, and correct it by w̃ ← w̃ + y x̃.

It never ends on data that no line separates, and running long is no evidence of that.
"""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.kernels import LINEAR, Kernel
from core.model import LinearModel
from core.problem import (
    Floats,
    Indices,
    InvalidInput,
    Mask,
    as_number,
    as_start,
    augmented,
    frozen,
    labelled,
)
from core.risk import misclassified
from core.solvers.gram import LARGEST, Gram
from core.solvers.mistakes import (
    Chooser,
    MistakeStep,
    Rows,
    chooser,
    converged,
    mistake_limits,
)
from core.solvers.running_sums import KernelSums, Terms, WeightSum
from core.steps import Solver, Stop


@dataclass(eq=False)
class _Weights:
    """PLA's w̃ at one step. Few of a long run's steps are looked at, so it works out little."""

    w: WeightSum
    run: _Run

    def wrong(self, rows: Rows) -> Mask:
        return misclassified(self.w.dot_each(self.run.signed[rows]), self.run.limits[rows])

    def score(self, i: int) -> float:
        return self.run.rate * self.w.dot(self.run.signed[i])

    @cached_property
    def model(self) -> LinearModel:
        return model_of(self.values, self.run.bias)

    @cached_property
    def values(self) -> Floats:
        return frozen(self.run.rate * self.w.value)


class _Run(NamedTuple):
    """`signed` holds each y x̃, and `corrected` the point of each update so far."""

    signed: Floats
    limits: Floats
    rate: float
    bias: bool
    corrected: array[int]


@dataclass(frozen=True, eq=False, repr=False, init=False)
class PerceptronStep(MistakeStep):
    """`weights` is w̃ = (w, w₀), with the constant last, or w alone with no bias.

    In an order with epochs, the update was made at the `visit` of that number, counted from 1.
    """

    visit: int | None
    _now: _Weights
    _before: _Weights | None

    def __init__(
        self, t: int, index: int | None, visit: int | None, now: _Weights, before: _Weights | None
    ) -> None:
        vars(self).update(t=t, index=index, visit=visit, _now=now, _before=before, _wrong=now.wrong)

    @cached_property
    def weights(self) -> Floats:
        return self._now.values

    if TYPE_CHECKING:
        model: LinearModel
        previous: LinearModel | None
    else:
        model = cached_property(lambda self: self._now.model)
        previous = cached_property(lambda self: self._before and self._before.model)
        score = cached_property(lambda self: self._before and self._before.score(self.index))

    @property
    def counts(self) -> Indices:
        """The number of updates on each point so far."""
        run = self._now.run
        return np.bincount(np.array(run.corrected[: self.t], np.intp), minlength=len(run.signed))

    @property
    def own(self) -> PerceptronStep:
        """PLA's own step, also where the model is a pocket's or an average."""
        return self


@dataclass(frozen=True, eq=False, repr=False, init=False)
class KeptStep(PerceptronStep):
    """The model, weights and mistakes are those that are kept beside PLA's.

    `current` is the PLA step that made the update; `index` and `score` are its own.
    """

    current: PerceptronStep

    def __init__(self, current: PerceptronStep, **kept: object) -> None:
        super().__init__(current.t, current.index, current.visit, current._now, current._before)
        vars(self).update(kept, current=current)

    @property
    def own(self) -> PerceptronStep:
        return self.current


@dataclass(frozen=True, eq=False, repr=False, init=False)
class PocketStep(KeptStep):
    """The pocket took its weights at step `pocketed_at`."""

    pocketed_at: int

    def _figures(self) -> dict[str, object]:
        return super()._figures() | {"pocketed_at": self.pocketed_at}


@dataclass(frozen=True, eq=False, repr=False)
class KernelPerceptronStep(MistakeStep):
    """`counts` holds aᵢ, the number of updates on each point so far."""

    counts: Floats


def pla(
    X: ArrayLike,
    y: ArrayLike,
    order: str = "cyclic",
    seed: int = 0,
    *,
    sign0: str = "mistake",
    rate: float = 1.0,
    picks: Iterable[int] | None = None,
    bias: bool = True,
    start: ArrayLike | None = None,
    first: int = 0,
    epochs: int | None = None,
) -> Solver[PerceptronStep]:
    """From w̃ = `start`, or 0, correct mistakes in one of the `ORDERS` until none is left.

    A cycle begins at the point of index `first`, and ends after `epochs` rounds if those are given.
    """
    X, y = labelled(X, y)
    rate, start = as_number(rate, "rate", low=1 / LARGEST), as_start(start, X.shape[1], bias)
    if max(np.abs(X).max(), np.abs(start).max(), rate) > LARGEST:
        raise InvalidInput(f"Coordinates, start and rate must be at most {LARGEST:g} in size.")
    choose = chooser(order, len(y), seed, picks, first, epochs)
    signed, limits = y[:, None] * augmented(X, bias), mistake_limits(y, sign0)
    return _pla(_Run(signed, limits, rate, bias, array("i")), start, choose)


def pocket(
    X: ArrayLike, y: ArrayLike, order: str = "random", seed: int = 0, **options: Any
) -> Solver[PocketStep]:
    """Run PLA, and keep the weights with the fewest errors so far; a tie keeps the older."""
    return _pocket(pla(X, y, order, seed, **options))


def kernel_perceptron(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel = LINEAR,
    order: str = "cyclic",
    seed: int = 0,
    *,
    sign0: str = "mistake",
    picks: Iterable[int] | None = None,
    bias: bool = True,
    first: int = 0,
    epochs: int | None = None,
) -> Solver[KernelPerceptronStep]:
    """PLA in a kernel's feature space: f(z) = Σ aᵢyᵢ (k(xᵢ, z) + 1), and an update is aᵢ += 1.

    With no bias, the 1 is left out.
    """
    X, y = labelled(X, y)
    choose = chooser(order, len(y), seed, picks, first, epochs)
    return _kernel_perceptron(Gram(X, kernel), y, mistake_limits(y, sign0), choose, bias)


def model_of(weights: Floats, bias: bool) -> LinearModel:
    return (
        LinearModel(weights[:-1], 0.0 - float(weights[-1])) if bias else LinearModel(weights, 0.0)
    )


def _pla(run: _Run, start: Floats, choose: Chooser) -> Solver[PerceptronStep]:
    """The sum is w̃/η, so that the rate takes part in no decision."""
    terms = Terms(run.signed, start / run.rate, run.bias)  # each y x̃
    w, before = terms.start, None
    t, i, visit = 0, None, None
    while True:
        yield PerceptronStep(t, i, visit, now := _Weights(w, run), before)

        choice = choose(now.wrong)
        if choice is None or isinstance(choice, Stop):
            return choice or converged(t)
        t, (i, visit), before = t + 1, choice, now
        run.corrected.append(i)

        w = w + terms[i]  # w̃ ← w̃ + η y x̃


def _pocket(solver: Solver[PerceptronStep]) -> Solver[PocketStep]:
    best = current = next(solver)
    fewest, previous = best.errors, None
    while True:
        yield PocketStep(
            current,
            model=best.model,
            previous=previous,
            _wrong=best._wrong,
            weights=best.weights,
            pocketed_at=best.t,
        )
        try:
            current = next(solver)
        except StopIteration as end:
            stop: Stop = end.value
            return stop
        previous = best.model
        if (errors := current.errors) < fewest:
            best, fewest = current, errors


def _kernel_perceptron(
    gram: Gram, y: Floats, limits: Floats, choose: Chooser, bias: bool
) -> Solver[KernelPerceptronStep]:
    counts, sums = np.zeros(len(y)), KernelSums(gram, y)
    t, i, score, previous = 0, None, None, None
    while True:
        b = 0.0 - float(counts.dot(y)) if bias else 0.0
        model, margins = gram.model(counts * y, b), sums.margins(b)
        is_wrong = misclassified(margins, limits).__getitem__
        yield KernelPerceptronStep(t, model, i, score, previous, is_wrong, frozen(counts.copy()))

        choice = choose(is_wrong)
        if choice is None or isinstance(choice, Stop):
            return choice or converged(t)
        t, i, score, previous = t + 1, choice.point, float(margins[choice.point]), model

        counts[i] += 1  # aᵢ ← aᵢ + 1
        sums.add(i)
