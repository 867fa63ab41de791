"""Telling titles, units, totals and footnotes from a broken first or last row of data."""

import re
from dataclasses import dataclass
from itertools import pairwise

from marginlab.reading.dates import is_date
from marginlab.reading.numerals import is_meant_as_number, is_missing, is_number
from marginlab.reading.rows import Row, is_meant_as_value, occurs_nowhere

_SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt"}
_WORD = re.compile(r"[^\s,;|]+")
_DIGITS = re.compile(r"\d+")
_CUT_NUMBER = re.compile(r"[-−+.]*\d\S*")


@dataclass(frozen=True)
class Body:
    """What the rows of data are like."""

    rows: list[Row]  # a sample, all with the usual number of cells
    numeric: list[int]  # the columns that hold numbers
    width: int
    separator: str | None

    @property
    def names(self) -> int:
        """How many columns of text come before the first number."""
        return min(self.numeric, default=0)

    def is_remark(self, row: Row) -> bool:
        """A title or a footnote, as opposed to data with gaps or slips."""
        start = row.cells[0]
        if len(row.cells) >= self.width >= row.filled > 1 or is_missing(start) or is_number(start):
            return False
        return not (
            self._starts_like_data(start.strip())
            or self._has_number_cells(row)
            or self.has_joined_numbers(row)
            or self._ends_in_label(row)
        )

    def is_units(self, row: Row) -> bool:
        if len(row.cells) < self.width or any(map(is_meant_as_value, row.cells)):
            return False
        if self.has_joined_numbers(row) or self.is_label(row.cells[self.width - 1]):
            return False
        return not all(is_missing(row.cells[column]) for column in self.numeric)

    def has_joined_numbers(self, row: Row) -> bool:
        """Whether it has the data's first two numbers, if perhaps with the wrong separator."""
        return [*map(is_number, _words(row)[self.names :][:2])] == [True, True]

    def _starts_like_data(self, start: str) -> bool:
        """With a known name, with one such as P5 after P4, or with a damaged number."""
        shapes = {_DIGITS.sub("0", row.cells[0].strip().casefold()) for row in self.rows}
        is_cut = not self.names and _CUT_NUMBER.fullmatch(start) and not is_date(start)
        return bool(is_cut) or _DIGITS.sub("0", start.casefold()) in shapes

    def _has_number_cells(self, row: Row) -> bool:
        if 0 < self.names < row.filled <= self.width and is_meant_as_number(row.cells[self.names]):
            return True
        # Between spaces, the words of a title are cells too.
        is_telling = self.names > 0 or self.separator != " "
        return is_telling and any(map(all, pairwise(map(is_number, row.cells))))

    def _ends_in_label(self, row: Row) -> bool:
        """After a number, or after nothing but a name: "cat or dog" is a title."""
        *before, last = _words(row) or [""]
        follows_data = any(map(is_number, before[-1:])) or 1 < row.filled <= self.names + 1
        return follows_data and self.is_label(last)

    def is_label(self, cell: str) -> bool:
        is_word = not is_number(cell) and not is_missing(cell)
        return is_word and not occurs_nowhere(cell, self.width - 1, self.rows)


def is_summary(rows: list[Row], index: int) -> bool:
    return any(
        cell.strip(" :").casefold() in _SUMMARIES and occurs_nowhere(cell, column, rows[:index])
        for column, cell in enumerate(rows[index].cells)
    )


def _words(row: Row) -> list[str]:
    return _WORD.findall(" ".join(row.cells))
