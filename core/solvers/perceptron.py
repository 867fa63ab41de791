"""The perceptron learning algorithm: pick a mistake, and correct it by w̃ ← w̃ + y x̃.

It never ends on data that no line separates, and running long is no evidence of that.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from core.kernels import LINEAR, DistanceKernel, Kernel
from core.model import LinearModel
from core.problem import EPS, Floats, InvalidInput, Mask, as_number, augmented, frozen, labelled
from core.rounding import snapped
from core.solvers.gram import LARGEST, Gram
from core.solvers.mistakes import (
    Chooser,
    MistakeStep,
    Rows,
    chooser,
    converged,
    passing_scores,
)
from core.steps import Solver, Stop


@dataclass(frozen=True, eq=False)
class PerceptronStep(MistakeStep):
    """`weights` is w̃ = (w, w₀), with the constant last."""

    model: LinearModel
    previous: LinearModel | None
    weights: Floats


@dataclass(frozen=True, eq=False)
class PocketStep(PerceptronStep):
    """The model, weights and mistakes are the pocket's, which it took at step `pocketed_at`.

    `current` is the PLA step that made the update; `index` and `score` are its own.
    """

    current: PerceptronStep
    pocketed_at: int


@dataclass(frozen=True, eq=False)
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
    return _pla(signed, passing_scores(y, sign0), chooser(order, len(y), seed, picks), rate)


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
    return _kernel_perceptron(Gram(X, kernel), y, passing_scores(y, sign0), choose)


def _pla(signed: Floats, passing: Floats, choose: Chooser, rate: float) -> Solver[PerceptronStep]:
    """`signed` holds each y x̃. The rate only scales w̃, so it is left out of every decision."""
    sizes, terms = np.abs(signed), signed.shape[1]
    # The constant's weight is a whole number, so adding to it rounds nothing.
    unit_error = np.append(np.full(terms - 1, EPS), 0.0)

    def scores(w: Floats, error: Floats, rows: Rows) -> Floats:
        return snapped(signed[rows].dot(w), sizes[rows].dot(error))

    def wrong(w: Floats, error: Floats, rows: Rows) -> Mask:
        return scores(w, error, rows) < passing[rows]

    # `drift` bounds how far w is from the sum on paper; `error` adds a dot product's rounding.
    w = drift = error = np.zeros(terms)
    t, index, score, previous = 0, None, None, None
    while True:
        weights = frozen(rate * w)
        model = LinearModel(weights[:-1], 0.0 - float(weights[-1]))
        is_wrong = partial(wrong, w, error)
        yield PerceptronStep(t, model, index, score, previous, is_wrong, weights)

        choice = choose(is_wrong)
        if choice is None or isinstance(choice, Stop):
            return choice or converged(t)
        t, index, previous = t + 1, choice, model
        score = rate * float(scores(w, error, slice(index, index + 1))[0])
        drift = drift + unit_error * (np.abs(w) + sizes[index])
        w = snapped(w + signed[index], drift)
        error = drift + terms * EPS * np.abs(w)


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
    gram: Gram, y: Floats, passing: Floats, choose: Chooser
) -> Solver[KernelPerceptronStep]:
    def wrong(flags: Mask, rows: Rows) -> Mask:
        return flags[rows]

    # A kernel of x·z can cancel, so its rounding goes by ‖φ(x)‖‖φ(z)‖ and not by its own size.
    cancels = not isinstance(gram.kernel, DistanceKernel)
    lengths = np.sqrt(np.abs(gram.diagonal))
    counts, sums, drift = np.zeros((3, len(y)))
    t, index, score, previous = 0, None, None, None
    while True:
        b = 0.0 - float(counts @ y)
        model, scores = gram.model(counts * y, b), snapped(y * (sums - b), drift)
        is_wrong = partial(wrong, scores < passing)
        yield KernelPerceptronStep(
            t, model, index, score, previous, is_wrong, frozen(counts.copy())
        )

        choice = choose(is_wrong)
        if choice is None or isinstance(choice, Stop):
            return choice or converged(t)
        t, index, score, previous = t + 1, choice, float(scores[choice]), model
        column = gram.column(index)
        counts[index] += 1
        sums += y[index] * column
        drift += EPS * (np.abs(sums) + 32 * (lengths[index] * lengths if cancels else column))
