"""Results that grow a row at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.problem import InvalidInput, as_count, as_number, frozen
from core.seeds import MAX_SEED, as_seed

# A result's arrays are allocated for every run at the start.
MAX_RUNS = 100_000
Row = Mapping[str, ArrayLike]


@dataclass(frozen=True, eq=False)
class Partial:
    """The first `done` of `total` rows. Arrays have one entry for each row that is done."""

    done: int
    total: int


def tabulate[P: Partial](
    result: Callable[..., P], total: int, rows: Iterable[Row], **constants: object
) -> Iterator[P]:
    """A result after each row. They share the rows so far, which are never written again."""
    columns = {}
    for done, row in enumerate(rows, start=1):
        for name, value in row.items():
            if name not in columns:
                columns[name] = np.zeros_like(value, shape=(total, *np.shape(value)))
            columns[name][done - 1] = value
        so_far = {name: frozen(column[:done]) for name, column in columns.items()}
        yield result(done=done, total=total, **so_far, **constants)


def finished[P: Partial](experiment: Iterable[P]) -> P:
    """Run an experiment to its end."""
    return deque(experiment, maxlen=1)[0]


def run_seeds(seed: int, runs: int) -> list[int]:
    """A seed for each run: 0, 1, 2… at seed 0, and the next block of numbers at seed 1."""
    if as_count(runs, "runs", low=1) > MAX_RUNS:
        raise InvalidInput(f"runs must be at most {MAX_RUNS:,}, not {runs:,}.")
    first = as_seed(seed) * runs
    return [(first + run) % (MAX_SEED + 1) for run in range(runs)]


def positive_values(values: Iterable[float], name: str) -> list[float]:
    numbers = [as_number(value, name, low=0, strict=True) for value in values]
    if not numbers:
        raise InvalidInput(f"At least one value of {name} is needed.")
    return numbers
