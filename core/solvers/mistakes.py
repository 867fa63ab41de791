"""What the perceptrons share: which points are mistakes, and which one to correct next."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from core.model import Model
from core.problem import Floats, Indices, InvalidInput, Mask, as_count
from core.seeds import as_seed, random_stream
from core.steps import Step, Stop, counted

ORDERS = {
    "cyclic": "Carry on after the last mistake",
    "shuffled": "Shuffle once, then cycle",
    "random": "A random mistake",
    "first": "The first mistake",
    "pick": "Your own pick",
}
SIGN_RULES = {
    "mistake": "sign(0) is a mistake",
    "negative": "sign(0) = −1",
    "positive": "sign(0) = +1",
}
# Points are searched this many at a time, so that a near mistake is found without a full pass.
BLOCK = 1024

Rows = slice | Indices
Wrong = Callable[[Rows], Mask]
"""For the given rows, whether each is a mistake of one model."""
Chooser = Callable[[Wrong], int | Stop | None]
"""Gives the next mistake to correct, None if there is none, or a reason to wait."""
EVERY_ROW = slice(None)


@dataclass(frozen=True, eq=False, repr=False)
class MistakeStep(Step):
    """An update on the point `index`, whose y·f(x) under the model `previous` was `score`.

    All three are None at the start.
    """

    index: int | None
    score: float | None
    previous: Model | None
    _wrong: Wrong

    @property
    def mistakes(self) -> Indices:
        """The points that `model` gets wrong. This takes a full pass, so it waits to be asked."""
        return np.flatnonzero(self._wrong(EVERY_ROW))

    @property
    def errors(self) -> int:
        return int(np.count_nonzero(self._wrong(EVERY_ROW)))

    def _figures(self) -> dict[str, object]:
        return {"index": self.index, "errors": self.errors}


def mistake_limits(y: Floats, sign0: str) -> Floats:
    """The `up_to` of `misclassified` for each point: 0, or just under 0 in the class of sign(0)."""
    if sign0 not in SIGN_RULES:
        raise InvalidInput(f"sign0 must be one of {', '.join(SIGN_RULES)}, not {sign0!r}.")
    class_of_zero = {"mistake": 0, "negative": -1, "positive": 1}[sign0]
    # A score that has underflowed is no evidence of the right side.
    return np.nextafter(np.where(y == class_of_zero, 0.0, np.finfo(np.float64).tiny), -1)


def converged(t: int) -> Stop:
    return Stop("converged", f"No mistake is left after {counted(t, 'update')}.")


def chooser(order: str, n: int, seed: int, picks: Iterable[int] | None = None) -> Chooser:
    if order not in ORDERS:
        raise InvalidInput(f"order must be one of {', '.join(ORDERS)}, not {order!r}.")
    if picks is not None and order != "pick":
        raise InvalidInput(f"picks need the order 'pick', not {order!r}.")
    as_seed(seed)
    if order == "pick":
        return _picked(n, () if picks is None else picks)
    if order == "random":
        return _random(random_stream(seed))
    if order == "shuffled":
        return _scanning(n, resume=True, tour=random_stream(seed).permutation(n))
    return _scanning(n, resume=order == "cyclic")


def _scanning(n: int, *, resume: bool, tour: Indices | None = None) -> Chooser:
    start = 0

    def choose(wrong: Wrong) -> int | None:
        nonlocal start
        for low in (*range(start, n, BLOCK), *range(0, start, BLOCK)):
            block = slice(low, low + BLOCK)
            flags = wrong(block if tour is None else tour[block])
            if flags[offset := int(flags.argmax())]:
                place = low + offset
                start = place + 1 if resume else 0
                return place if tour is None else int(tour[place])
        return None

    return choose


def _random(stream: np.random.RandomState) -> Chooser:
    def choose(wrong: Wrong) -> int | None:
        (mistakes,) = wrong(EVERY_ROW).nonzero()
        return int(mistakes[int(stream.random_sample() * len(mistakes))]) if mistakes.size else None

    return choose


def _picked(n: int, picks: Iterable[int]) -> Chooser:
    if not isinstance(picks, Iterable):
        raise InvalidInput(f"picks must be a list of point indices, not {picks!r}.")
    indices = [as_count(pick, "A pick") for pick in picks]
    if max(indices, default=0) >= n:
        raise InvalidInput(f"Point {max(indices) + 1} was picked, but there are only {n}.")
    remaining = iter(indices)

    def choose(wrong: Wrong) -> int | Stop | None:
        flags = wrong(EVERY_ROW)
        if not flags.any():
            return None
        if (pick := next(remaining, None)) is None:
            return Stop("waiting", "Pick a mistaken point to make the next update.")
        if not flags[pick]:
            return Stop("waiting", f"Point {pick + 1} is not a mistake, so pick one that is.")
        return pick

    return choose
