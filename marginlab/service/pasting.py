"""Rows pasted into the Points table. They may be in any form that the file reader takes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.problem import InvalidInput
from core.steps import counted
from marginlab.reading import Choices, read_table, select
from marginlab.reading.classes import folded
from marginlab.reading.table import Column
from marginlab.scene.points import Points

_MOST_LETTERS = 1_000_000


def pasted(text: str, label: float, classes: Sequence[str]) -> dict[str, object]:
    """Rows with no label get `label`. `classes` are the names that +1 and −1 have already."""
    if len(text) > _MOST_LETTERS:
        raise InvalidInput("This is too much to paste here. Use Import.")
    table = read_table(text)
    if len(table.columns) == 2 and not table.columns[1].is_text:
        labels = Column("label", np.full(len(table.lines), label))
        table = replace(table, columns=(*table.columns, labels))
    points = select(table, Choices(3, [1, 2]) if len(table.columns) == 3 else Choices())
    if points.X.shape[1] != 2:
        raise InvalidInput(
            "Each row needs two coordinates, and then its label. For more, use Import."
        )
    known = dict(zip(map(folded, classes), (1, -1), strict=False))
    positive, negative = (known.get(folded(name)) for name in points.classes)
    y = -points.y if positive == -1 or negative == 1 else points.y
    notice = (
        f"Added {counted(len(y), 'point')}: {(y > 0).sum():,} as +1 and {(y < 0).sum():,} as −1."
    )
    left_out = [note for note in points.notes if note.startswith(("Left out", "Skipped"))]
    return {"rows": Points.checked(points.X, y).rows(), "notice": " ".join([notice, *left_out])}
