"""A row of a text file or a sheet, before it is known to be data."""

from typing import NamedTuple

from marginlab.reading.numerals import is_meant_as_number, is_number
from marginlab.reading.polarity import is_boolean


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        """The number of cells, not counting empty ones at the end."""
        count = len(self.cells)
        while count and not self.cells[count - 1].strip():
            count -= 1
        return count

    @property
    def has_number(self) -> bool:
        return any(map(is_number, self.cells))

    @property
    def has_value(self) -> bool:
        """A truth table has no numbers, and is data all the same."""
        return self.has_number or any(map(is_boolean, self.cells))


def is_meant_as_value(cell: str) -> bool:
    return is_meant_as_number(cell) or is_boolean(cell)


def occurs_nowhere(cell: str, column: int, rows: list[Row]) -> bool:
    others = {row.cells[column].strip().casefold() for row in rows if column < len(row.cells)}
    return cell.strip().casefold() not in others
