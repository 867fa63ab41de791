"""A column of words as features: a column of 0 and 1 for each of its values."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.problem import Floats, Indices
from marginlab.reading.classes import Classes, find_classes, sorted_names
from marginlab.reading.table import Column


def values_of(column: Column) -> tuple[str, ...]:
    """In the declared order, or else sorted."""
    return column.values or sorted_names(find_classes(column).names)


def coded(column: Column, values: Sequence[str]) -> Floats:
    """Each row's index into the values. It is −1 for another word, and NaN for a missing one."""
    own, known = _spelled(column), Classes(tuple(values), np.arange(0))
    found = (known.find(name) for name in own.names)
    return np.array([*(-1 if index is None else index for index in found), np.nan])[own.of_row]


def indicators(codes: Floats, count: int) -> Iterator[Floats]:
    return ((codes == index).astype(np.float64) for index in range(count))


def _spelled(column: Column) -> Classes:
    """A declared value is taken as it stands, even if it is NA or differs only in letter case."""
    if not (column.values and column.cells):
        return find_classes(column)
    index_of = {value: index for index, value in enumerate(column.values)}
    of_row: Indices = np.array([index_of.get(cell, -1) for cell in column.cells], dtype=np.intp)
    return Classes(column.values, of_row)
