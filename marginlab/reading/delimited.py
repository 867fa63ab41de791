"""Delimited text. The `csv` module splits it, on the separator that makes numbers of it."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from core.problem import InvalidInput
from core.steps import counted
from marginlab.reading.dates import is_date
from marginlab.reading.grid import grid_table
from marginlab.reading.layout import MAX_GRID_ROWS
from marginlab.reading.numerals import VULGAR_FRACTIONS, is_number
from marginlab.reading.polarity import is_boolean
from marginlab.reading.rows import Row
from marginlab.reading.saved import saved_classes
from marginlab.reading.table import MAX_COLUMNS, Table, check_shape
from marginlab.reading.wording import on_lines

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}

# A spreadsheet's #N/A and a colour such as #ff0000 are data.
COMMENT = re.compile(r"\s*+(?!#n/a|#[\w/]+[!?]|#[\da-f]{6}[^\w.])(#+|%+|//)", re.I)
# Excel's hint at the separator, and Markdown's code fences and table rules.
DECORATION = re.compile(r'\s*(?:"?sep=.?"?|```\w*|(?=.*---)[-|:+ ]++)\s*', re.I)
NUMERAL = rf"[-−+.]*+[\d{VULGAR_FRACTIONS}][-−+./\deE{VULGAR_FRACTIONS}]*+"
_SEVERAL_NUMBERS = re.compile(rf"{NUMERAL}(?:[\s,;|]++{NUMERAL})+")


def read_delimited(lines: Sequence[str]) -> Table:
    separator = _choose_separator(lines)
    comments: list[int] = []
    rows = list(islice(_rows(lines, separator, comments), MAX_GRID_ROWS + 1))
    if rows and (header := _commented_header(lines, rows[0], separator)):
        rows.insert(0, header)
        comments.remove(header.line)
    notes = [f"Read as text separated by {SEPARATORS[separator]}."]
    return grid_table(rows, notes + comment_notes(comments), separator)


def comment_notes(lines: list[int]) -> list[str]:
    note = f"Skipped {counted(len(lines), 'comment')}: {on_lines(lines, 'line')}."
    return [note] if lines else []


def _choose_separator(lines: Sequence[str]) -> str:
    content = (line for line in lines if line.strip() and not COMMENT.match(line))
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
            separator != " " and (most > 0 or any(separator in line for line in sample)),
            sum(found[separator]),
            sum(separator in line for line in sample),
        ),
    )


def _digits_found(line: str, separator: str) -> int:
    """How many characters of the line read as numbers; 0 if this makes no row of data of it."""
    cells = [cell.strip() for cell in _split(line, separator)]
    several = filter(_SEVERAL_NUMBERS.fullmatch, cells)
    if len(cells) < 2 or any(not is_number(cell) and not is_date(cell) for cell in several):
        return 0
    return sum(len(cell) for cell in cells if is_number(cell) or is_boolean(cell))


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
            if not taken and (line.isspace() or DECORATION.fullmatch(line)):
                continue
            if not taken and COMMENT.match(line):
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
    if '"' not in lines[-1]:
        return True
    # An address has numbers and commas too, but not just where its row has them.
    numeric = [index for index, cell in enumerate(cells) if is_number(cell)]
    inside = (_split(line, separator) for line in lines[1:-1])
    return any(
        len(row) == len(cells) and all(is_number(row[index]) for index in numeric) for row in inside
    )


def _commented_header(lines: Sequence[str], first: Row, separator: str) -> Row | None:
    """Column names in a comment right above the numbers, as NumPy's `savetxt` writes them."""
    above = lines[first.line - 2] if first.line > 1 else ""
    if (marker := COMMENT.match(above)) and any(map(is_number, first.cells)):
        names = _split(above[marker.end() :], separator)
        if len(names) == len(first.cells) and not any(map(is_number, names)):
            return Row(first.line - 1, names)
    return None
