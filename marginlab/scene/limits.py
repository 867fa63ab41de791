"""How much data Marginlab takes. Past these limits it refuses at once."""

from core.problem import InvalidInput
from core.svm.spaces import MAX_KERNEL_POINTS

MAX_FILE_BYTES = 20 * 2**20
MAX_FEATURES = 5000
MAX_ROWS = 100_000
# Points times features, which take 160 MB.
MAX_CELLS = 20_000_000


def check_size(n: int, d: int, kernel: bool) -> None:
    """Refuse n points of d features if they are too many for a linear model, or for a kernel."""
    if d > MAX_FEATURES:
        raise InvalidInput(f"There are {d:,} features; the limit is {MAX_FEATURES:,}.")
    if n > MAX_ROWS:
        raise InvalidInput(f"There are {n:,} points; the limit is {MAX_ROWS:,}.")
    if n * d > MAX_CELLS:
        raise InvalidInput(
            f"{n:,} points of {d:,} features are {n * d:,} cells; the limit is {MAX_CELLS:,}."
        )
    if kernel and n > MAX_KERNEL_POINTS:
        raise InvalidInput(
            f"There are {n:,} points; the limit with a kernel is {MAX_KERNEL_POINTS:,}. "
            f"Linear models take up to {MAX_ROWS:,}."
        )
