"""What every format is read into, before any column is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.problem import Floats, Indices, InvalidInput
from marginlab.scene.limits import MAX_CELLS, MAX_FEATURES, MAX_FILE_BYTES, MAX_ROWS

# Room beside the features for the label, row numbers and text.
_SPARE_COLUMNS = 20
MAX_COLUMNS = MAX_FEATURES + _SPARE_COLUMNS
MAX_LINES = 2**20  # those of a full sheet in Excel

# What most of a column's cells are; some may be broken or missing.
Kind = Literal["number", "boolean", "date", "text"]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Floats  # NaN where a cell is missing or isn't a number
    cells: Sequence[str] | None = None  # the text, kept only if `numbers` doesn't say it all
    kind: Kind = "number"
    is_named: bool = True
    values: tuple[str, ...] | None = None  # as a nominal attribute declares them

    @property
    def is_text(self) -> bool:
        """As opposed to numbers, or to booleans, which count as 1 and 0."""
        return self.kind in ("date", "text")

    def cell(self, row: int) -> str:
        """The number as it was understood, or else the text as it was written."""
        if self.cells is not None and (self.kind != "number" or np.isnan(self.numbers[row])):
            return self.cells[row]
        return number_text(self.numbers[row])


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Indices  # where each row stands in the file, counted from 1
    notes: tuple[str, ...]
    unit: str = "line"  # what `lines` counts
    label: int | None = None  # the label's column, where the format fixes it
    classes: tuple[str, ...] | None = None  # in a file saved by the app: of +1, −1, 3, 4…
    is_sparse: bool = False  # a feature that is never mentioned is 0
    validation: Table | None = None  # further points, which the file marks as being for that

    def __post_init__(self) -> None:
        check_shape(len(self.lines), len(self.columns))
        if len(self.lines) == 0:
            raise InvalidInput("The file has no rows of data.")
        if len(self.columns) < 2:
            raise InvalidInput("There is only one column, but a point needs a feature and a label.")

    @property
    def has_header(self) -> bool:
        return any(column.is_named for column in self.columns)


def number_text(number: float) -> str:
    """The shortest text that reads back as this number; nothing for NaN."""
    return "" if np.isnan(number) else repr(float(number) + 0.0).removesuffix(".0")


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InvalidInput(f"The file has more rows than the limit of {MAX_ROWS:,}.")
    if columns > MAX_COLUMNS:
        raise InvalidInput(
            f"The file has {columns:,} columns; the limit is {MAX_FEATURES:,} features."
        )
    if rows * (columns - _SPARE_COLUMNS) > MAX_CELLS:
        raise InvalidInput(
            f"The file has {rows:,} or more rows of {columns:,} columns; "
            f"the limit is {MAX_CELLS:,} cells."
        )


def check_bytes(size: int, *, unpacked: bool = False) -> None:
    if size > MAX_FILE_BYTES:
        subject = "Unpacked, the file" if unpacked else "The file"
        raise InvalidInput(f"{subject} is larger than the limit of {MAX_FILE_BYTES >> 20} MB.")
