"""PLA visit by visit, updating or not: the list of visits, and the averaged perceptron."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.problem import EPS, Floats, InvalidInput, Mask, as_count, augmented, frozen, labelled
from core.risk import misclassified
from core.rounding import snapped
from core.solvers.mistakes import CYCLES, Rows, mistake_limits, tour
from core.solvers.perceptron import KeptStep, PerceptronStep, model_of, pla
from core.steps import Solver, Stop

AVERAGED_EPOCHS = 5


@dataclass(frozen=True, eq=False, repr=False, init=False)
class AveragedStep(KeptStep):
    """The weights are the mean over the first `visits`, which reach to just before the next update.

    So the last step has the mean over all the epochs.
    """

    visits: int


@dataclass(frozen=True, eq=False)
class Visit:
    """One look at the point `index`, whose y w̃·x̃ was `score`. `step` is where PLA is after it."""

    epoch: int
    index: int
    score: float
    updated: bool
    step: PerceptronStep


def averaged(
    X: ArrayLike,
    y: ArrayLike,
    order: str = "cyclic",
    seed: int = 0,
    *,
    epochs: int = AVERAGED_EPOCHS,
    **options: Any,
) -> Solver[AveragedStep]:
    """Run PLA, with any of its options, and keep the mean of w̃ after each visit of the epochs."""
    X, y = labelled(X, y)
    solver = pla(X, y, order, seed, epochs=as_count(epochs, "epochs", low=1), **options)
    bias, limits = options.get("bias", True), mistake_limits(y, options.get("sign0", "mistake"))
    return _averaged(solver, y[:, None] * augmented(X, bias), limits, epochs * len(y), bias)


def _averaged(
    solver: Solver[PerceptronStep], signed: Floats, limits: Floats, all_visits: int, bias: bool
) -> Solver[AveragedStep]:
    def wrong(mean: Floats, error: Floats, rows: Rows) -> Mask:
        scores = snapped(signed[rows] @ mean, np.abs(signed[rows]) @ error)
        return misclassified(scores, limits[rows])

    following = next(solver)
    total, sizes = np.zeros((2, len(following.weights)))
    visits, previous = 0, None
    stop: Stop | None = None
    while stop is None:
        current = following
        try:
            following = next(solver)
            held = (following.visit or 0) - 1 - visits
        except StopIteration as end:
            stop, held = end.value, all_visits - visits
        visits += held

        total = total + held * current.weights  # w̃ once for each visit that it lasts

        sizes = sizes + held * np.abs(current.weights)
        error = (2 * current.t + len(total) + 2) * EPS * sizes / max(visits, 1)
        mean = frozen(snapped(total / visits, error)) if visits else current.weights
        model = model_of(mean, bias)
        yield AveragedStep(
            current,
            model=model,
            previous=previous,
            _wrong=partial(wrong, mean, error) if visits else current._wrong,
            weights=mean,
            visits=visits,
        )
        previous = model
    return stop


def visits(
    X: ArrayLike, y: ArrayLike, order: str = "cyclic", seed: int = 0, **options: Any
) -> Iterator[Visit]:
    """Every visit of PLA with these options: of all its `epochs`, or until one has no mistake."""
    X, y = labelled(X, y)
    if order not in CYCLES:
        raise InvalidInput(f"Visits need the order 'cyclic' or 'shuffled', not {order!r}.")
    solver, epochs = pla(X, y, order, seed, **options), options.get("epochs")
    signed = y[:, None] * augmented(X, options.get("bias", True))
    round_trip = tour(order, len(y), seed, options.get("first", 0)).tolist()
    return _visits(solver, signed, round_trip, epochs)


def _visits(
    solver: Solver[PerceptronStep], signed: Floats, round_trip: list[int], epochs: int | None
) -> Iterator[Visit]:
    step, following, number, epoch = next(solver), next(solver, None), 0, 0
    while epoch != epochs:
        epoch, before = epoch + 1, step
        for i in round_trip:
            number += 1
            if following and following.visit == number:
                step, following = following, next(solver, None)
                yield Visit(epoch, i, step.score or 0.0, True, step)
            else:
                terms = signed[i] * step.weights
                error = (step.t + len(terms)) * EPS * np.abs(terms).sum()
                yield Visit(epoch, i, float(snapped(terms.sum(), error)), False, step)
        if epochs is None and step is before:
            return
