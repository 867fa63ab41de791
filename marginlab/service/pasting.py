"""Rows pasted into the Points table. They may be in any form that the file reader takes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.problem import Floats, InvalidInput
from core.steps import counted
from marginlab.reading import Choices, Selection, read_table, select
from marginlab.reading.classes import folded
from marginlab.reading.table import Column
from marginlab.reading.wording import listed, quoted
from marginlab.scene.labels import class_indices, class_labels
from marginlab.scene.points import Points

_MOST_LETTERS = 1_000_000


def pasted(text: str, label: float, classes: Sequence[str]) -> dict[str, object]:
    """Rows with no label get `label`. `classes` are the names that the page's classes have."""
    if len(text) > _MOST_LETTERS:
        raise InvalidInput("This is too much to paste here. Use Import.")
    table, is_many = read_table(text), len(classes) > 2
    if has_no_label := len(table.columns) == 2 and not table.columns[1].is_text:
        labels = Column("label", np.full(len(table.lines), label))
        table = replace(table, columns=(*table.columns, labels))
    choices = Choices(3, [1, 2]) if len(table.columns) == 3 else Choices()
    points = select(table, replace(choices, all_classes=is_many))
    if points.X.shape[1] != 2:
        raise InvalidInput(
            "Each row needs two coordinates, and then its label. For more, use Import."
        )
    if is_many:
        y = np.full(len(points.y), label) if has_no_label else _among_many(points, classes)
        sizes = zip(classes, np.bincount(class_indices(y)), strict=False)
        added = listed(f"{size:,} as {name}" for name, size in sizes if size)
    else:
        known = dict(zip(map(folded, classes), (1, -1), strict=False))
        positive, negative = (known.get(folded(name)) for name in points.classes)
        y = -points.y if positive == -1 or negative == 1 else points.y
        added = f"{(y > 0).sum():,} as +1 and {(y < 0).sum():,} as −1"
    left_out = [note for note in points.notes if note.startswith(("Left out", "Skipped"))]
    notice = " ".join([f"Added {counted(len(y), 'point')}: {added}.", *left_out])
    return {"rows": Points.checked(points.X, y).rows(), "notice": notice}


def _among_many(points: Selection, classes: Sequence[str]) -> Floats:
    """Labels by the classes' names, or by their numbers, or else in the order that they have."""
    used, rows = np.unique(points.indices, return_inverse=True)
    names = [folded(points.classes[k]) for k in used]
    by_name = {folded(name): k for k, name in enumerate(classes)}
    by_number = {"-1": 1} | {str(k + 1): k for k in range(len(classes))}
    for known in (by_name, by_number):
        if known.keys() >= set(names):
            return class_labels(np.array([known[name] for name in names])[rows])
    if by_name.keys() & names or not 2 < len(names) <= len(classes):
        stranger = next(points.classes[k] for k in used if folded(points.classes[k]) not in by_name)
        raise InvalidInput(f"There is no class {quoted(stranger)}. Use one of {listed(classes)}.")
    return class_labels(rows)
