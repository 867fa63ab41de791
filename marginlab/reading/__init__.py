"""The one reader of data files: bytes become a `Table`, and choices make that a `Selection`."""

from marginlab.reading.formats import read_table
from marginlab.reading.selection import Choices, Selection, select, select_test
from marginlab.reading.table import Table

__all__ = ["Choices", "Selection", "Table", "read_table", "select", "select_test"]
