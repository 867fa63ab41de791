"""Points as homework prints them: (3, 3, +), ((3, 3), +1) or Positive: (3, 3), (4, 3)."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from marginlab.reading.delimited import COMMENT, DECORATION, NUMERAL, comment_notes
from marginlab.reading.grid import grid_table
from marginlab.reading.layout import MAX_GRID_ROWS
from marginlab.reading.polarity import polarity
from marginlab.reading.rows import Row
from marginlab.reading.table import Table

# A Chinese or Japanese keyboard types these.
_FULL_WIDTH = str.maketrans("（）［］｛｝，；：", "()[]{},;:")
_OPEN, _CLOSE = r"(\[{⟨", r")\]}⟩"
_INSIDE = rf"[^{_OPEN}{_CLOSE}]"
_POINT = re.compile(rf"[{_OPEN}]\s*+{NUMERAL}(?:\s*+[,;|]|\s++{NUMERAL}){_INSIDE}*+[{_CLOSE}]")
# Beside a sound point, a broken one is a point too, and gets its message.
_ANY_POINT = re.compile(
    rf"[{_OPEN}]((?=[^{_OPEN}{_CLOSE},;|]*+[,;|]|\s*+{NUMERAL}\s){_INSIDE}*+)[{_CLOSE}]"
)
_BRACKET = re.compile(rf"[{_OPEN}{_CLOSE}]")
_FILLER = re.compile(
    r"\b[xy][_\d₀-₉]*+\s*+=|\^T|[ᵀ⊤→↦⇒:$\\]|[-=]>|=|\band\b|\.\s*+$", re.IGNORECASE
)
_BULLET = re.compile(r"\s*+(?:\d++[.)]|\(?[a-z]\)|[*•])(?=\s)")


def is_bracketed(lines: Sequence[str]) -> bool:
    content = (
        line[:2000].translate(_FULL_WIDTH) for line in islice(lines, 200) if not COMMENT.match(line)
    )
    telling = [line for line in content if re.search(r"\d", line)]
    points = sum(map(_holds_only_points, telling))
    return points > 0 and 2 * points >= len(telling)


def read_bracketed(lines: Sequence[str]) -> Table:
    comments: list[int] = []
    found = list(islice(_rows(lines, comments), MAX_GRID_ROWS + 1))
    headings = {heading for heading, _ in found if heading is not None}
    # One heading for all, such as "D =", tells nothing unless it is a sign.
    is_telling = len(headings) > 1 or any(map(polarity, headings))
    rows = [
        Row(row.line, [heading, *row.cells]) if is_telling and heading is not None else row
        for heading, row in found
    ]
    return grid_table(rows, ["Read as points in brackets.", *comment_notes(comments)], " ")


def _holds_only_points(line: str) -> bool:
    """As opposed to a table in which one of many cells has brackets."""
    if not _POINT.search(line):
        return False
    before, _, after, *_ = _ANY_POINT.split(line)
    return not re.search(r'\d\.\d|.\s*"\s*$', before) and all(
        len(_cells_outside(text)) < 2 for text in (before, after) if re.search(r"[,;|\t]", text)
    )


def _rows(lines: Sequence[str], comments: list[int]) -> Iterator[tuple[str | None, Row]]:
    """Each point with the text that last stood before one; other lines have None there."""
    heading = ""
    for number, line in enumerate((line.translate(_FULL_WIDTH) for line in lines), 1):
        if COMMENT.match(line):
            comments.append(number)
        elif _POINT.search(line):
            before, *parts = _ANY_POINT.split(line)
            heading = " ".join(_cells_outside(_BULLET.sub("", before, count=1))) or heading
            for inside, after in zip(parts[::2], parts[1::2], strict=False):
                yield heading, Row(number, _cells(inside) + _cells_outside(after))
        elif not DECORATION.fullmatch(line) and (cells := _cells_outside(line)):
            yield None, Row(number, cells)


def _cells(text: str) -> list[str]:
    """Between semicolons or bars, a comma is a decimal mark."""
    separator = next((mark for mark in ";|," if mark in text), None)
    return [cell.strip().strip("'\"") for cell in text.split(separator)]


def _cells_outside(text: str) -> list[str]:
    cells = re.split(r"[,;|\t]", _BRACKET.sub(",", _FILLER.sub(" ", text)))
    return [cell for cell in (cell.strip().strip("'\"") for cell in cells) if cell]
