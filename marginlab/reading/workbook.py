"""Excel's xlsx format."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left
from itertools import compress
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries

from core.problem import InvalidInput
from marginlab.reading.grid import grid_table
from marginlab.reading.layout import MAX_GRID_ROWS
from marginlab.reading.numerals import unambiguous
from marginlab.reading.rows import Row
from marginlab.reading.table import MAX_LINES, Table, check_bytes, check_shape, number_text
from marginlab.reading.wording import listed, quoted
from marginlab.scene.limits import MAX_ROWS

# openpyxl lists merged cells only if it builds the whole sheet in memory, which is far slower.
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")


def read_workbook(data: bytes) -> Table:
    """The visible sheet with the most rows of numbers."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_bytes(sum(member.file_size for member in archive.infolist()), unpacked=True)
        # openpyxl warns of styles and extensions that it drops; only the values matter here.
        with warnings.catch_warnings(action="ignore"):
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
            reader.read()
            sheets = {s.title: _rows(s) for s in reader.wb.worksheets if s.sheet_state == "visible"}
            parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        name = max(sheets, key=lambda name: sum(row.has_value for row in sheets[name]))
        for cells in _MERGED.findall(reader.archive.read(parts[name])):
            _fill_down(sheets[name], cells.decode())
    except InvalidInput:
        raise
    except Exception:  # a damaged archive can fail in any layer of zip, XML and openpyxl
        raise InvalidInput(
            "The file is a zip archive, but not an xlsx workbook that can be read."
        ) from None
    others = [quoted(other) for other, rows in sheets.items() if rows and other != name]
    note = f"Read the sheet {quoted(name)}" + (f", and not {listed(others)}." if others else ".")
    return grid_table(sheets[name], [note], separator=None)


def _rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    rows, width = [], 0
    for line, values in enumerate(sheet.iter_rows(max_row=MAX_LINES, values_only=True), 1):
        if values.count(None) < len(values):
            row = Row(line, [_text(value) for value in values])
            if filled := row.filled:
                rows.append(Row(line, row.cells[:filled]))
                # Titles and footnotes don't count as rows.
                width = max(width, filled)
                check_shape(len(rows) - (MAX_GRID_ROWS - MAX_ROWS), width)
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _fill_down(rows: list[Row], merged: str) -> None:
    """A merged cell, such as C2:C5, shows its value beside every row but stores it in the first."""
    left, top, _, bottom = range_boundaries(merged)
    start, end = (bisect_left(rows, line, key=lambda row: row.line) for line in (top, bottom + 1))
    if start == end or rows[start].line != top or left > len(rows[start].cells):
        return
    first, column = rows[start], left - 1
    for row in map(rows.__getitem__, range(start + 1, end)):
        # Given a name from the header above it, a row of units would pass for the header.
        is_units = not row.has_value and all(compress(first.cells, row.cells))
        if is_units or row.cells[column] or not first.cells[column]:
            break
        row.cells[column] = first.cells[column]


def _text(value: object) -> str:
    if value is None:
        return ""
    return unambiguous(number_text(value)) if isinstance(value, float) else str(value)
