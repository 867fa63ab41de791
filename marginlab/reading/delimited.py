"""Delimited text. The `csv` module splits it, on the separator that makes numbers of it."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from core.problem import InvalidInput
from core.steps import counted
from marginlab.reading.grid import grid_table
from marginlab.reading.layout import MAX_GRID_ROWS, Row
from marginlab.reading.numerals import is_number
from marginlab.reading.table import MAX_COLUMNS, Table, check_shape
from marginlab.reading.wording import on_lines
from marginlab.spreadsheet import saved_classes

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}

# A spreadsheet's #N/A and a colour such as #ff0000 are data.
_COMMENT = re.compile(r"\s*+(?!#n/a|#[\w/]+[!?]|#[\da-f]{6}[^\w.])(#+|%+|//)", re.I)
# Excel's hint at the separator, and Markdown's code fences and table rules.
_DECORATION = re.compile(r'\s*(?:"?sep=.?"?|```\w*|(?=.*---)[-|:+ ]++)\s*', re.I)
_SEVERAL_NUMBERS = re.compile(r"[-+.]*+\d[-+.\deE]*+(?:[\s,;|]++[-+.]*+\d[-+.\deE]*+)+")


def read_delimited(lines: Sequence[str]) -> Table:
    separator = _choose_separator(lines)
    comments: list[int] = []
    rows = list(islice(_rows(lines, separator, comments), MAX_GRID_ROWS + 1))
    if rows and (header := _commented_header(lines, rows[0], separator)):
        rows.insert(0, header)
        comments.remove(header.line)
    notes = [f"Read as text separated by {SEPARATORS[separator]}."]
    if comments:
        notes.append(f"Skipped {counted(len(comments), 'comment')}: {on_lines(comments, 'line')}.")
    return grid_table(rows, notes, separator)


def _choose_separator(lines: Sequence[str]) -> str:
    content = (line for line in lines if line.strip() and not _COMMENT.match(line))
    sample = [line[:2000] for line in islice(content, 100)]
    found = {
        separator: [size for line in sample if (size := _digits_found(line, separator))]
        for separator in SEPARATORS
    }
    most = max(map(len, found.values()))
    fitting = [separator for separator in SEPARATORS if 2 * len(found[separator]) >= most]
    # Spaces also occur inside cells, so they separate only when nothing else does.
    return max(
        fitting,
        key=lambda separator: (
            separator != " ",
            sum(found[separator]),
            sum(separator in line for line in sample),
        ),
    )


def _digits_found(line: str, separator: str) -> int:
    """How many characters of the line read as numbers; 0 if this makes no row of data of it."""
    cells = [cell.strip() for cell in _split(line, separator)]
    if len(cells) < 2 or any(_SEVERAL_NUMBERS.fullmatch(c) and not is_number(c) for c in cells):
        return 0
    return sum(len(cell) for cell in cells if is_number(cell))


def _split(line: str, separator: str) -> list[str]:
    return next(_cells(iter([line[:100_000]]), separator), [])


def _cells(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _rows(lines: Sequence[str], separator: str, comments: list[int]) -> Iterator[Row]:
    """The rows that aren't empty. The line numbers of comments are added to `comments`."""
    taken: list[int] = []  # the lines of the row being read; a quoted cell may span several

    def content() -> Iterator[str]:
        for number, line in enumerate(lines, 1):
            if not taken and (line.isspace() or _DECORATION.fullmatch(line)):
                continue
            if not taken and _COMMENT.match(line):
                comments.append(number)
            else:
                taken.append(number)
                yield line

    try:
        for cells in _cells(content(), separator):
            if len(taken) > 1 and _swallows_rows(cells, [lines[n - 1] for n in taken], separator):
                raise csv.Error
            if any(map(str.strip, cells)):
                row = Row(taken[0], cells)
                if len(cells) > MAX_COLUMNS and any(map(is_number, cells[MAX_COLUMNS:][:10])):
                    check_shape(0, row.filled)
                yield row
            taken.clear()
    except csv.Error:
        raise InvalidInput(
            f"Line {taken[0]} has a quotation mark that isn't closed, or a very long cell."
        ) from None


def _swallows_rows(cells: list[str], lines: list[str], separator: str) -> bool:
    """Whether a row spans these lines because of a stray quotation mark."""
    if saved_classes(cells[-1]):
        return False
    return '"' not in lines[-1] or any(_digits_found(line, separator) for line in lines[1:-1])


def _commented_header(lines: Sequence[str], first: Row, separator: str) -> Row | None:
    """Column names in a comment right above the numbers, as NumPy's `savetxt` writes them."""
    above = lines[first.line - 2] if first.line > 1 else ""
    if (marker := _COMMENT.match(above)) and any(map(is_number, first.cells)):
        names = _split(above[marker.end() :], separator)
        if len(names) == len(first.cells) and not any(map(is_number, names)):
            return Row(first.line - 1, names)
    return None
