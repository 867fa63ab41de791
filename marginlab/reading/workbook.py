"""Excel's xlsx format."""

import io
import warnings
import zipfile
from typing import Any

import openpyxl

from core.problem import InvalidInput
from marginlab.reading.grid import grid_table
from marginlab.reading.layout import MAX_GRID_ROWS, Row
from marginlab.reading.numerals import unambiguous
from marginlab.reading.table import MAX_LINES, Table, check_bytes, check_shape, number_text
from marginlab.reading.wording import listed, quoted


def read_workbook(data: bytes) -> Table:
    """The visible sheet with the most rows of numbers."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_bytes(sum(member.file_size for member in archive.infolist()), unpacked=True)
        # openpyxl warns of styles and extensions that it drops; only the values matter here.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {s.title: _rows(s) for s in book.worksheets if s.sheet_state == "visible"}
        name = max(sheets, key=lambda name: sum(row.has_number for row in sheets[name]))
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
    rows = []
    for line, values in enumerate(sheet.iter_rows(max_row=MAX_LINES, values_only=True), 1):
        if values.count(None) < len(values):
            row = Row(line, [_text(value) for value in values])
            if filled := row.filled:
                rows.append(Row(line, row.cells[:filled]))
                check_shape(len(rows) if len(rows) > MAX_GRID_ROWS else 0, filled)
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _text(value: object) -> str:
    if value is None:
        return ""
    return unambiguous(number_text(value)) if isinstance(value, float) else str(value)
