import io

import openpyxl
import pytest
import scipy.io

from core import InvalidInput
from marginlab.reading import Choices, read_table, select


def read(content, **choices):
    data = content.encode() if isinstance(content, str) else content
    return select(read_table(data), Choices(**choices))


def rows(content, **choices):
    """Each point as its features and then ±1."""
    points = read(content, **choices)
    return [[*x, y] for x, y in zip(points.X.tolist(), points.y.tolist(), strict=True)]


def refusal(content, **choices):
    with pytest.raises(InvalidInput) as error:
        read(content, **choices)
    return str(error.value)


def xlsx(merged=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        for row in content:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def mat(options=None, **variables):
    file = io.BytesIO()
    scipy.io.savemat(file, variables, **(options or {}))
    return file.getvalue()
