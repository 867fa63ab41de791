"""What the perceptrons share: which points are mistakes, and which one to correct next."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.model import Model
from core.printing import Printable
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
# The orders that visit every point in turn, and so have epochs.
CYCLES = ("cyclic", "shuffled")
MAX_EPOCHS = 1_000_000
# Points are searched this many at a time, so that a near mistake is found without a full pass.
BLOCK = 1024

Rows = slice | Indices
Wrong = Callable[[Rows], Mask]
"""For the given rows, whether each is a mistake of one model."""


class Mistake(NamedTuple):
    """`visit` counts the points that a cycle has looked at, up to and with this one."""

    point: int
    visit: int | None = None


Chooser = Callable[[Wrong], Mistake | Stop | None]
"""Gives the next mistake to correct, None if there is none, or another reason to stop."""
EVERY_ROW = slice(None)


@dataclass(frozen=True, eq=False, repr=False)
class MistakeStep[M: Printable = Model](Step[M]):
    """An update on the point `index`, whose y·f(x) under the model `previous` was `score`.

    All three are None at the start.
    """

    index: int | None
    score: float | None
    previous: M | None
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


def chooser(
    order: str,
    n: int,
    seed: int,
    picks: Iterable[int] | None = None,
    first: int = 0,
    epochs: int | None = None,
) -> Chooser:
    if order not in ORDERS:
        raise InvalidInput(f"order must be one of {', '.join(ORDERS)}, not {order!r}.")
    if picks is not None and order != "pick":
        raise InvalidInput(f"picks need the order 'pick', not {order!r}.")
    if as_count(first, "first") and order != "cyclic":
        raise InvalidInput(f"A first point needs the order 'cyclic', not {order!r}.")
    if first >= n:
        raise InvalidInput(f"Point {first + 1} is to come first, but there are only {n}.")
    if epochs is not None and as_count(epochs, "epochs", low=1) > MAX_EPOCHS:
        raise InvalidInput(f"epochs must be at most {MAX_EPOCHS:,}, not {epochs:,}.")
    if epochs is not None and order not in CYCLES:
        raise InvalidInput(f"Epochs need the order 'cyclic' or 'shuffled', not {order!r}.")
    as_seed(seed)
    if order == "pick":
        return _picked(n, () if picks is None else picks)
    if order == "random":
        return _random(random_stream(seed))
    if order == "first":
        return lambda wrong: None if (i := _search(wrong, n, 0)) is None else Mistake(i)
    return _cycling(n, tour(order, n, seed) if order == "shuffled" else None, first, epochs)


def tour(order: str, n: int, seed: int, first: int = 0) -> Indices:
    """The points in the order in which an epoch visits them."""
    return random_stream(seed).permutation(n) if order == "shuffled" else (np.arange(n) + first) % n


def _search(wrong: Wrong, n: int, start: int, shuffle: Indices | None = None) -> int | None:
    """The place of the next mistake from `start` on, going round."""
    low, unseen = start, n
    while unseen > 0:
        block = slice(low, low + BLOCK)
        flags = wrong(block if shuffle is None else shuffle[block])
        if flags[offset := flags.argmax()]:
            return low + int(offset)
        low, unseen = (low + len(flags)) % n, unseen - len(flags)
    return None


def _cycling(n: int, shuffle: Indices | None, first: int, epochs: int | None) -> Chooser:
    visits = 0

    def choose(wrong: Wrong) -> Mistake | Stop | None:
        nonlocal visits
        start = (first + visits) % n
        if (place := _search(wrong, n, start, shuffle)) is None:
            return None
        visits += (place - start) % n + 1
        if epochs is not None and visits > epochs * n:
            return Stop("step_limit", f"Mistakes are left after {counted(epochs, 'epoch')}.")
        return Mistake(place if shuffle is None else int(shuffle[place]), visits)

    return choose


def _random(stream: np.random.RandomState) -> Chooser:
    def choose(wrong: Wrong) -> Mistake | None:
        (mistakes,) = wrong(EVERY_ROW).nonzero()
        if not mistakes.size:
            return None
        return Mistake(int(mistakes[int(stream.random_sample() * len(mistakes))]))

    return choose


def _picked(n: int, picks: Iterable[int]) -> Chooser:
    if not isinstance(picks, Iterable):
        raise InvalidInput(f"picks must be a list of point indices, not {picks!r}.")
    indices = [as_count(pick, "A pick") for pick in picks]
    if max(indices, default=0) >= n:
        raise InvalidInput(f"Point {max(indices) + 1} was picked, but there are only {n}.")
    remaining = iter(indices)

    def choose(wrong: Wrong) -> Mistake | Stop | None:
        flags = wrong(EVERY_ROW)
        if not flags.any():
            return None
        if (pick := next(remaining, None)) is None:
            return Stop("waiting", "Pick a mistaken point to make the next update.")
        if not flags[pick]:
            return Stop("waiting", f"Point {pick + 1} is not a mistake, so pick one that is.")
        return Mistake(pick)

    return choose
