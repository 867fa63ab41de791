"""Seeded random streams that give the same numbers in every NumPy version."""

import numpy as np

from core.problem import InvalidInput, as_count

MAX_SEED = 2**32 - 1


def as_seed(seed: object) -> int:
    if (number := as_count(seed, "seed")) > MAX_SEED:
        raise InvalidInput(f"seed must be at most {MAX_SEED}, not {number}.")
    return number


def random_stream(seed: int, *branch: int) -> np.random.RandomState:
    """An independent stream for each seed and branch.

    Links name seeds, so this is a RandomState: NumPy freezes its stream, but not a Generator's.
    """
    return np.random.RandomState([as_seed(seed), len(branch), *branch])
