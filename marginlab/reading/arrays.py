"""Arrays, lists and data frames as a `Table`, so that they follow the same rules as files."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.problem import InvalidInput
from marginlab.reading.columns import read_column
from marginlab.reading.roles import find_column
from marginlab.reading.selection import Choices, Selection, select
from marginlab.reading.table import Column, Table
from marginlab.scene.limits import check_size


def select_arrays(X: Any, y: Any, positive: Any = None, negative: Any = None) -> Selection:
    """`y` holds the labels, or names a column of a data frame. Without it, that is guessed."""
    columns = _columns(X)
    label, features = None, None
    if isinstance(y, str):
        label = find_column([column.name for column in columns], y)
    elif y is not None:
        label, features = len(columns), range(1, len(columns) + 1)
        columns.append(_labels(y, len(columns[0].numbers)))
    elif not any(column.is_named for column in columns):
        raise InvalidInput("The points need their labels: give y as well as X.")
    rows = np.arange(1, len(columns[0].numbers) + 1)
    table = Table(tuple(columns), rows, notes=(), unit="row", label=label)
    positive, negative = (None if name is None else str(name) for name in (positive, negative))
    return select(table, Choices(None, features, positive, negative, all_classes=True))


def _columns(X: Any) -> list[Column]:
    names: list[object] | None
    if isinstance(X, Mapping):
        names, vectors = list(X), [_array(values) for values in X.values()]
        if len({vector.shape for vector in vectors}) > 1 or any(v.ndim != 1 for v in vectors):
            raise InvalidInput("The columns of X must be lists of one length.")
    else:
        # The data frames of pandas and Polars both have these, and neither has to be imported.
        names, array = list(X.columns) if hasattr(X, "columns") else None, _array(X)
        if array.ndim != 2:
            raise InvalidInput(
                "X must be an array, a list or a data frame with one row per point, "
                "and with rows of one length."
            )
        vectors = list(array.T)
    if not vectors or not len(vectors[0]):
        raise InvalidInput("There are no points. For an empty plane, give no X.")
    check_size(len(vectors[0]), len(vectors), kernel=False)
    # A frame that was made from a bare array has the numbers of its columns for names.
    if names is None or names == list(range(len(names))):
        return [_column(f"column {k + 1}", each, is_named=False) for k, each in enumerate(vectors)]
    return [_column(str(name), each) for name, each in zip(names, vectors, strict=True)]


def _labels(y: Any, n: int) -> Column:
    labels = _array(y)
    if labels.shape not in ((n,), (n, 1)):
        raise InvalidInput(f"There are {n:,} points, but y has the shape {labels.shape}.")
    return _column("y", labels.ravel(), is_named=False)


def _array(values: Any) -> NDArray[Any]:
    """Lists keep their entries as they are, so that uneven rows show in the shape."""
    return np.asarray(values, dtype=None if hasattr(values, "__array__") else object)


def _column(name: str, values: NDArray[Any], *, is_named: bool = True) -> Column:
    if values.dtype.kind in "iuf":
        return Column(name, values.astype(np.float64), is_named=is_named)
    cells = ["" if value is None else str(value) for value in values]
    return read_column(name, cells, ".", is_named=is_named)
