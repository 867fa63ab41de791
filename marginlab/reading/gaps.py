"""Which rows lack a value, and whether the rest are enough to go on with."""

import numpy as np
from numpy.typing import NDArray

from core.problem import InvalidInput
from core.steps import counted
from marginlab.reading.numerals import complaint, is_missing
from marginlab.reading.table import Column, Table
from marginlab.reading.wording import listed, quoted

Mask = NDArray[np.bool_]


def complete_rows(table: Table, features: list[Column], labelled: Mask, wanted: Mask) -> Mask:
    """Of the rows of the `wanted` classes, those with every feature. A broken cell is refused."""
    gaps = [wanted & ~np.isfinite(column.numbers) for column in features]
    for column, unread in zip(features, gaps, strict=True):
        _check_missing(table, column, unread)
    if not wanted.any():
        raise InvalidInput("No row has one of the chosen classes.")
    kept: Mask = wanted & ~np.logical_or.reduce(gaps)
    # Missing labels are taken to cost each class the same share of its rows.
    if 2 * int(kept.sum()) * int(labelled.sum()) >= int(wanted.sum()) * len(labelled):
        return kept

    names = [*(quoted(column.name) for column in features), "the label"]
    counts = np.count_nonzero([*gaps, ~labelled], axis=1)
    worst = (f"{names[i]} lacks {counts[i]:,}" for i in np.argsort(-counts) if counts[i])
    raise InvalidInput(
        f"Missing values would leave only {kept.sum():,} of "
        f"{counted(int((wanted | ~labelled).sum()), 'row')}: {listed(worst)}. "
        "Fill them in or remove those rows"
        + (", or choose features without them." if counts[:-1].any() else ".")
    )


def _check_missing(table: Table, column: Column, unread: Mask) -> None:
    for row in np.flatnonzero(unread).tolist():
        if not is_missing(cell := column.cell(row)):
            fault = "is neither true nor false" if column.kind == "boolean" else complaint(cell)
            raise InvalidInput(
                f"{table.unit.capitalize()} {table.lines[row]}: {quoted(cell)} in "
                f"{quoted(column.name)} {fault}."
            )
