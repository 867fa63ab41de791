"""The perceptron learning algorithm: pick a mistake, and correct it by w̃ ← w̃ + y x̃.

It never ends on data that no line separates, and running long is no evidence of that.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from core.kernels import LINEAR, Kernel
from core.model import LinearModel
from core.problem import Floats, InvalidInput, Mask, as_number, augmented, frozen, labelled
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
from core.solvers.running_sums import KernelSums, WeightSum
from core.steps import Solver, Stop


@dataclass(frozen=True, eq=False, repr=False)
class PerceptronStep(MistakeStep):
    """`weights` is w̃ = (w, w₀), with the constant last."""

    model: LinearModel
    previous: LinearModel | None
    weights: Floats


@dataclass(frozen=True, eq=False, repr=False)
class PocketStep(PerceptronStep):
    """The model, weights and mistakes are the pocket's, which it took at step `pocketed_at`.

    `current` is the PLA step that made the update; `index` and `score` are its own.
    """

    current: PerceptronStep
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
) -> Solver[PerceptronStep]:
    """Start at w̃ = 0 and correct mistakes, in one of the `ORDERS`, until none is left."""
    X, y = labelled(X, y)
    rate = as_number(rate, "rate", low=1 / LARGEST)
    if max(np.abs(X).max(), rate) > LARGEST:
        raise InvalidInput(f"Coordinates and the rate must be at most {LARGEST:g} in size.")
    signed = y[:, None] * augmented(X)
    return _pla(signed, mistake_limits(y, sign0), chooser(order, len(y), seed, picks), rate)


def pocket(
    X: ArrayLike,
    y: ArrayLike,
    order: str = "random",
    seed: int = 0,
    *,
    sign0: str = "mistake",
    rate: float = 1.0,
    picks: Iterable[int] | None = None,
) -> Solver[PocketStep]:
    """Run PLA, and keep the weights with the fewest errors so far; a tie keeps the older."""
    return _pocket(pla(X, y, order, seed, sign0=sign0, rate=rate, picks=picks))


def kernel_perceptron(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel = LINEAR,
    order: str = "cyclic",
    seed: int = 0,
    *,
    sign0: str = "mistake",
    picks: Iterable[int] | None = None,
) -> Solver[KernelPerceptronStep]:
    """PLA in a kernel's feature space: f(z) = Σ aᵢyᵢ (k(xᵢ, z) + 1), and an update is aᵢ += 1."""
    X, y = labelled(X, y)
    choose = chooser(order, len(y), seed, picks)
    return _kernel_perceptron(Gram(X, kernel), y, mistake_limits(y, sign0), choose)


def _pla(signed: Floats, limits: Floats, choose: Chooser, rate: float) -> Solver[PerceptronStep]:
    """`signed` holds each y x̃. The rate only scales w̃, so it is left out of every decision."""
    sizes = np.abs(signed)

    def wrong(w: WeightSum, rows: Rows) -> Mask:
        return misclassified(w.dot_each(signed[rows], sizes[rows]), limits[rows])

    w = WeightSum.zero(signed.shape[1])
    t, i, score, previous = 0, None, None, None
    while True:
        weights, is_wrong = frozen(rate * w.value), partial(wrong, w)
        model = LinearModel(weights[:-1], 0.0 - float(weights[-1]))
        yield PerceptronStep(t, model, i, score, previous, is_wrong, weights)

        choice = choose(is_wrong)
        if choice is None or isinstance(choice, Stop):
            return choice or converged(t)
        t, i, score, previous = t + 1, choice, rate * w.dot(signed[choice]), model

        w = w + signed[i]  # w̃ ← w̃ + y x̃


def _pocket(solver: Solver[PerceptronStep]) -> Solver[PocketStep]:
    best = current = next(solver)
    fewest, previous = best.errors, None
    while True:
        yield PocketStep(
            t=current.t,
            model=best.model,
            index=current.index,
            score=current.score,
            previous=previous,
            _wrong=best._wrong,
            weights=best.weights,
            current=current,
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
    gram: Gram, y: Floats, limits: Floats, choose: Chooser
) -> Solver[KernelPerceptronStep]:
    counts, sums = np.zeros(len(y)), KernelSums(gram, y)
    t, i, score, previous = 0, None, None, None
    while True:
        b = 0.0 - float(counts.dot(y))
        model, margins = gram.model(counts * y, b), sums.margins(b)
        is_wrong = misclassified(margins, limits).__getitem__
        yield KernelPerceptronStep(t, model, i, score, previous, is_wrong, frozen(counts.copy()))

        choice = choose(is_wrong)
        if choice is None or isinstance(choice, Stop):
            return choice or converged(t)
        t, i, score, previous = t + 1, choice, float(margins[choice]), model

        counts[i] += 1  # aᵢ ← aᵢ + 1
        sums.add(i)
