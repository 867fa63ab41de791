"""What a column of cells holds: numbers, booleans, dates or text."""

from collections.abc import Sequence

import numpy as np

from core.problem import Floats, frozen
from marginlab.reading.dates import are_dates
from marginlab.reading.numerals import is_meant_as_number, is_missing, parse_numbers
from marginlab.reading.polarity import BOOLEANS, is_boolean
from marginlab.reading.table import Column, Kind

_SAMPLE = 500


def read_column(name: str, cells: Sequence[str], marks: str, *, is_named: bool) -> Column:
    """`marks` are the decimal marks in use."""
    numbers = parse_numbers(cells, marks)
    kind = _kind(cells, numbers)
    if kind == "boolean":
        known = zip(cells, numbers, strict=True)
        numbers = np.array([BOOLEANS.get(cell.strip().casefold(), value) for cell, value in known])
    is_plain = kind == "number" and not np.isnan(numbers).any()
    return Column(name, frozen(numbers), None if is_plain else cells, kind, is_named)


def _kind(cells: Sequence[str], numbers: Floats) -> Kind:
    """The kind of most cells, so that a slip is refused by its line and costs no column."""
    unread = np.flatnonzero(np.isnan(numbers))
    spread = cells[:: 1 + len(cells) // _SAMPLE]
    if len(unread) == 0 and "/" not in "".join(spread):
        return "number"
    filled = [cell for cell in spread if not is_missing(cell)]
    if 2 * sum(map(is_boolean, filled)) > len(filled):
        return "boolean"
    if are_dates(filled):
        return "date"
    sample = [cells[row] for row in unread[:: 1 + len(unread) // _SAMPLE].tolist()]
    weight = len(unread) / max(1, len(sample))
    words = weight * sum(not is_missing(cell) and not is_meant_as_number(cell) for cell in sample)
    gaps = weight * sum(map(is_missing, sample))
    return "text" if 2 * words > len(cells) - gaps or gaps >= len(cells) else "number"
