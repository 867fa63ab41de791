"""Turning rows of text, from a delimited file or a sheet, into a table of columns."""

from collections.abc import Sequence

import numpy as np

from core.problem import InvalidInput
from marginlab.reading.columns import read_column
from marginlab.reading.layout import find_layout
from marginlab.reading.numerals import holds_fraction, is_number, proven_marks
from marginlab.reading.rows import Row
from marginlab.reading.saved import saved_classes, unguarded
from marginlab.reading.table import Column, Table, check_shape
from marginlab.reading.wording import listed, on_lines, quoted


def grid_table(rows: list[Row], notes: Sequence[str], separator: str | None) -> Table:
    """`separator` is None for a sheet."""
    layout, unit = find_layout(rows, separator), "line" if separator else "row"
    check_shape(len(layout.data), layout.width)
    names = layout.header.cells[: layout.width] if layout.header else [""] * layout.width
    classes = saved_classes(names[-1])
    texts = zip(*(row.cells for row in layout.data), strict=False)
    used = [
        (number, name, cells)
        for number, (name, cells) in enumerate(zip(names, texts, strict=False), 1)
        if name.strip() or any(map(str.strip, cells))
    ]
    if separator == "\t" and not layout.header:
        _check_spaces([cells for _, _, cells in used], layout.data[0].line)
    marks = _decimal_marks([cells for _, _, cells in used], separator)
    columns = []
    for position, ((_, name, cells), mark) in enumerate(zip(used, marks, strict=True), 1):
        title = unguarded(name) if classes else " ".join(name.split()) or f"column {position}"
        columns.append(read_column(title, cells, mark, is_named=bool(name.strip())))

    notes = [
        *notes,
        f"The column names are in {unit} {layout.header.line}."
        if layout.header
        else "There is no header.",
    ]
    if layout.skipped:
        skipped = on_lines((row.line for row in layout.skipped), unit)
        notes.append(f"Skipped text that isn't data: {skipped}.")
    notes += _number_notes(columns, [cells for _, _, cells in used], marks)
    lines = np.array([row.line for row in layout.data], dtype=np.intp)
    label = len(columns) - 1 if classes else None
    return Table(tuple(columns), lines, tuple(notes), unit, label, classes)


def _check_spaces(columns: list[tuple[str, ...]], line: int) -> None:
    """Course files mix spaces and tabs, so without a header 100 200 may be two numbers."""
    for cells in columns:
        if all(" " in cell.strip() and is_number(cell) for cell in cells):
            raise InvalidInput(
                f"Line {line}: {quoted(cells[0])} could be one number or several. "
                "Remove the spaces, or put a tab between all numbers."
            )


def _decimal_marks(columns: list[tuple[str, ...]], separator: str | None) -> list[str]:
    """The marks in use in each column: by its own cells, or else by the rest of the file."""
    own = [proven_marks(cells) for cells in columns]
    elsewhere = "".join(sorted(set("".join(own))))
    marks = []
    for cells, mark in zip(columns, own, strict=True):
        if mark and separator:
            marks.append(mark)
            continue
        mark, has_comma = mark or elsewhere, "," in "".join(cells)
        if separator is None and has_comma and mark == ".":
            mark = ""  # the points are from true numbers, which say nothing about text cells
        # Semicolons suggest a decimal comma, so there even 1.234 needs proof.
        marks.append(mark or ("" if has_comma or separator == ";" else "."))
    return marks


def _number_notes(
    columns: list[Column], texts: list[tuple[str, ...]], marks: list[str]
) -> list[str]:
    """Say so wherever a cell was read in any way but as a plain decimal."""
    meanings: dict[str, list[str]] = {}
    for column, cells, mark in zip(columns, texts, marks, strict=True):
        text = "\n".join(cells) if column.kind == "number" else ""
        if holds_fraction(text):
            meanings.setdefault("Fractions are read as numbers", []).append(column.name)
            text = "".join(cell.strip() for cell in cells if not holds_fraction(cell))
        elif " " in text:
            text = "".join(map(str.strip, cells))
        if mark == "," and "," in text:
            meanings.setdefault("Commas are decimal marks", []).append(column.name)
        if {".": ",", ",": "."}.get(mark, " ") in text or " " in text:
            meanings.setdefault("Thousands marks are dropped", []).append(column.name)
    return [f"{meaning} in {listed(map(quoted, names), 5)}." for meaning, names in meanings.items()]
