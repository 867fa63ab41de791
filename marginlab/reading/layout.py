"""Finding the header and the data among titles, units and totals."""

from collections import Counter
from dataclasses import dataclass, replace

from core.problem import InvalidInput
from core.steps import counted
from marginlab.reading.numerals import is_missing
from marginlab.reading.remarks import Body, is_summary
from marginlab.reading.roles import LABEL_NAMES
from marginlab.reading.rows import Row, is_meant_as_value, occurs_nowhere
from marginlab.reading.saved import saved_classes
from marginlab.reading.table import check_shape
from marginlab.scene.limits import MAX_ROWS

_SAMPLE = 200
MAX_GRID_ROWS = MAX_ROWS + _SAMPLE


@dataclass(frozen=True)
class Layout:
    header: Row | None
    data: list[Row]
    skipped: list[Row]
    width: int


def find_layout(rows: list[Row], separator: str | None) -> Layout:
    """`rows` are the ones that aren't empty. A sheet has no separator."""
    if len(rows) > MAX_GRID_ROWS:
        check_shape(len(rows), 0)
    sample = [row for row in rows[:_SAMPLE] if any(map(is_meant_as_value, row.cells))]
    if not any(row.has_value for row in sample):
        return _of_words(rows, separator)
    # Counted from the end, so that in a tie the data outvotes a title.
    usual = Counter(len(row.cells) for row in reversed(sample)).most_common(1)[0][0]
    regular = [row for row in sample if len(row.cells) == usual]
    width = max(row.filled for row in rows if len(row.cells) == usual)
    check_shape(0, width)

    numeric = _numeric_columns(regular, width)
    first = rows.index(_first_clean_row(regular, numeric))
    if _is_header_with_numbers(rows[first], rows[first + 1 :]):
        first += 1
    body = Body(regular, numeric, width, separator)
    header = _choose_header(rows[:first], rows[first:], body)
    if header is not None and header.filled <= usual:
        width = max(width, header.filled)
        body = replace(body, width=width)
    start = rows.index(header) + 1 if header else 0
    while start < first and (body.is_remark(rows[start]) or body.is_units(rows[start])):
        start += 1
    end = len(rows)
    while end > max(first + 1, len(rows) - _SAMPLE) and (
        body.is_remark(rows[end - 1]) or is_summary(rows, end - 1)
    ):
        end -= 1

    data = rows[start:end]
    if header is not None and len(header.cells) == width - 1 and _starts_with_row_names(data):
        header = Row(header.line, ["", *header.cells])
    for row in [header, *data] if header else data:
        if len(row.cells) != width and (len(row.cells) < width or row.filled > width):
            raise InvalidInput(_ragged(row, width, separator))
    skipped = [row for row in rows[:start] if not header or row.line != header.line]
    return Layout(header, data, skipped + rows[end:], width)


def _of_words(rows: list[Row], separator: str | None) -> Layout:
    """With no number to go by, a table is rows of one width in which words come again."""
    widths = Counter(len(row.cells) for row in reversed(rows[:_SAMPLE]) if row.filled > 1)
    usual = max(widths, key=widths.__getitem__, default=0)
    regular = [row for row in rows if len(row.cells) == usual and row.filled > 1]
    width = max((row.filled for row in regular), default=0)
    if not any(len({row.cells[k] for row in regular}) < len(regular) for k in range(width)):
        raise InvalidInput(
            "The file has no rows of numbers. Each row needs a point's features and its label."
        )
    start = rows.index(regular[0])
    for row in rows[start:]:
        if len(row.cells) < width or row.filled > width:
            raise InvalidInput(_ragged(row, width, separator))
    first, *below = rows[start:]
    is_new = [occurs_nowhere(cell, k, below) for k, cell in enumerate(first.cells[:width])]
    if is_new[-1] and 2 * sum(is_new) > width:
        return Layout(first, below, rows[:start], width)
    return Layout(None, rows[start:], rows[:start], width)


def _numeric_columns(rows: list[Row], width: int) -> list[int]:
    later = rows[len(rows) // 2 :]
    return [
        column
        for column in range(width)
        if 2 * sum(is_meant_as_value(row.cells[column]) for row in later) > len(later)
    ]


def _first_clean_row(rows: list[Row], numeric: list[int]) -> Row:
    """The first row with a number in every column that usually has one."""
    clean = (row for row in rows if all(is_meant_as_value(row.cells[i]) for i in numeric))
    return next((row for row in clean if row.has_value), rows[0])


def _is_header_with_numbers(row: Row, below: list[Row]) -> bool:
    """Such as `2019,2020,class`, or the `0,1,2` that pandas writes for unnamed columns."""
    names = [cell.strip().casefold() for cell in row.cells[: row.filled]]
    telling = [column for column, name in enumerate(names) if name in LABEL_NAMES]
    numbered = names[1:] if names[0] == "" else names
    if len(numbered) > 2 and numbered == [str(number) for number in range(len(numbered))]:
        telling.append(len(names) - 1)
    return len(below) > 1 and any(occurs_nowhere(names[i], i, below) for i in telling)


def _choose_header(above: list[Row], below: list[Row], body: Body) -> Row | None:
    """Of the rows above the data, the one with the most names; in a tie, the nearest."""
    width = body.width
    if above and saved_classes(above[-1].cells[-1]):
        return above[-1]

    def names(row: Row) -> int:
        cells = {cell.strip() for cell in row.cells if not is_missing(cell)}
        return sum(not cell.startswith(("(", "[")) for cell in cells)

    def could_be_header(row: Row) -> bool:
        if row.has_number:
            return _is_header_with_numbers(row, below)
        if body.has_joined_numbers(row):
            return False
        if len(row.cells) == width - 1 and _starts_with_row_names(below):
            return names(row) > 1
        if len(row.cells) >= width >= row.filled:
            return names(row) > 1 or sum(not is_missing(cell) for cell in row.cells) > 1
        # A title has any number of words, but other rows of the wrong width deserve a message.
        return body.separator != " " and names(row) > 1

    def merit(row: Row) -> tuple[bool, int, bool]:
        return row.filled <= width, names(row), not body.is_label(row.cells[-1])

    candidates = [row for row in reversed(above) if could_be_header(row)]
    return max(candidates, key=merit, default=None)


def _starts_with_row_names(rows: list[Row]) -> bool:
    """R's `write.table` numbers the rows, and gives that column no cell in the header."""
    return all(row.cells[0].strip() == str(number) for number, row in enumerate(rows, 1))


def _ragged(row: Row, width: int, separator: str | None) -> str:
    count = row.filled if row.filled > width else len(row.cells)
    # Decimal commas make a row too long, or its header too short.
    is_split = separator == "," and (count > width or (count > 1 and not row.has_number))
    hint = " A number with a comma in it needs quotation marks." if is_split else ""
    return f"The data has {width} columns, but line {row.line} has {counted(count, 'cell')}.{hint}"
