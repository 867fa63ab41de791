"""The open tab's table, or else the points, as LaTeX or Markdown."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from core.problem import InvalidInput
from marginlab.exporting import latex
from marginlab.picture.blocks import Table, TableColumn
from marginlab.picture.words import num
from marginlab.scene.labels import class_indices
from marginlab.scene.setup import Setup
from marginlab.views.answers import answer, study_of
from marginlab.views.kernels.gram import MOST_AS_NUMBERS
from marginlab.views.view import View

MOST_CELLS = 50_000


def latex_table(view: View[Any], setup: Setup) -> str:
    return latex.tabular([list(map(latex.text, row)) for row in _cells(view, setup)]) + "\n"


def markdown_table(view: View[Any], setup: Setup) -> str:
    def cell(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(text.split()))

    head, *body = ([*map(cell, row)] for row in _cells(view, setup))
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, ["--:"] * len(head), *body])


def _cells(view: View[Any], setup: Setup) -> list[list[str]]:
    columns = _columns(view, setup)
    if len(columns) * len(columns[0].values) > MOST_CELLS:
        raise InvalidInput(f"This table has over {MOST_CELLS:,} cells. Take it as CSV instead.")
    texts = [[column.title, *_texts(column)] for column in columns]
    return [list(row) for row in zip(*texts, strict=True)]


def _texts(column: TableColumn) -> Sequence[str]:
    if not isinstance(column.values, np.ndarray):
        return column.values
    return [column.names[int(v)] if column.names else num(v) for v in column.values.tolist()]


def _columns(view: View[Any], setup: Setup) -> Sequence[TableColumn]:
    shown = answer(view, setup)
    rows = [*shown.panel, *shown.frames[0].panel]
    if shown.study and shown.tab == "gram" and len(setup.y) <= MOST_AS_NUMBERS:
        rows += next(study_of(view, setup)).panel()
    if tables := [block for row in rows for block in row if isinstance(block, Table)]:
        return tables[0].columns
    if setup.X.size > MOST_CELLS:
        return [TableColumn("", setup.X.ravel())]
    coordinates = [
        TableColumn(name, [num(x, 12) for x in values])
        for name, values in zip(setup.features, setup.X.T.tolist(), strict=True)
    ]
    numbers = TableColumn("i", np.arange(len(setup.y)) + 1)
    names = setup.names["classes"] if setup.all_classes else ["+1", "−1"]
    labels = TableColumn("y", class_indices(setup.y), names)
    return [numbers, *coordinates, labels, *shown.frames[0].columns]
