"""How results print: on one line, with numbers to four digits."""

from typing import Protocol

import numpy as np

# A longer vector shows only its ends.
_MOST_ENTRIES = 6


class Printable(Protocol):
    def figures(self) -> dict[str, object]: ...


def summary(result: object, **figures: object) -> str:
    """The result's type with those of the `figures` that aren't None."""
    shown = (f"{name}={_spelled(value)}" for name, value in figures.items() if value is not None)
    return f"{type(result).__name__}({', '.join(shown)})"


def _spelled(value: object) -> str:
    if isinstance(value, np.ndarray):
        if len(value) > _MOST_ENTRIES:
            return f"[{', '.join([*map(_spelled, value[:3]), '...', *map(_spelled, value[-2:])])}]"
        return f"[{', '.join(map(_spelled, value))}]"
    if isinstance(value, float | np.floating):
        return f"{float(f'{value:.4g}') + 0.0:g}"
    return repr(str(value)) if isinstance(value, str) else str(value)
