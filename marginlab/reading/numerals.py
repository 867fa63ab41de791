"""Numbers as people write them: with either decimal mark, thousands marks, or as fractions."""

import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from core.problem import Floats
from marginlab.reading.dates import is_date

NO_LABEL = frozenset(
    ["", "?", "na", "n/a", "<na>", "nan", "null"]
    + [f"#{error}" for error in ("n/a", "div/0!", "value!", "ref!", "num!", "name?", "null!")]
)
# These can name a class, but stand for a gap among numbers.
NO_NUMBER = NO_LABEL | {"-", "--", "–", "—", ".", "none", "missing", "n.a."}

VULGAR_FRACTIONS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_PLAIN_SIGNS = str.maketrans("−–‐‑－＋．，’\xa0\u202f\u2009⁄∕／", "-----+.,'   ///") | {
    ord(sign): " " + unicodedata.normalize("NFKC", sign).replace("⁄", "/")
    for sign in VULGAR_FRACTIONS
}
_WITH_MARK = {
    mark: re.compile(
        rf"[-+]?(?:[1-9]\d{{0,2}}(?P<group>[{other} '])\d{{3}}(?:(?P=group)\d{{3}})*|\d*)"
        rf"(?:[{mark}]\d*)?(?<=[\d.])(?:[eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
# Most cells, and too short to overflow.
_PLAIN = re.compile(r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
# A leading zero, as in 01/02, marks a date.
_FRACTION = re.compile(r"([-+]?) *+(?:(\d++) ++)?(0|[1-9]\d*+) ?/ ?(-?[1-9]\d*+)")
_FRACTION_SIGN = re.compile(rf"\d ?[/⁄∕／] ?[-−]?\d|[{VULGAR_FRACTIONS}]")
_DECORATED = re.compile(r"[^\w\s]{0,2} ?\d[\d.,]*+(?:/\W?\d[\d.,]*+)? ?\D{0,8}")


def parse_number(cell: str, marks: str = ".") -> float:
    """The cell's value, or NaN. `marks` are the decimal marks in use; they settle 1,234."""
    if cell[:1].isalpha():
        return math.nan
    cell = cell.translate(_PLAIN_SIGNS).strip()
    if "/" in cell:
        return _fraction(cell)
    if _EITHER_WAY.fullmatch(cell):
        return _with_mark(cell, marks) if len(marks) == 1 else math.nan
    value = _with_mark(cell, ".")
    return _with_mark(cell, ",") if math.isnan(value) else value


def parse_numbers(cells: Sequence[str], marks: str) -> Floats:
    """`parse_number` for a whole column, leaving the usual cells to `float`, which is quicker."""
    text = "".join(cells)
    if "_" in text or (marks != "." and "." in text):
        known = {cell: parse_number(cell, marks) for cell in set(cells)}
        return np.array([known[cell] for cell in cells])
    plain = [cell.replace(",", ".") for cell in cells] if marks == "," else cells
    values: list[float] = []
    known, rest = {}, map(float, plain)
    while len(values) < len(cells):
        try:
            values.extend(rest)  # keeps what came before a failure, and resumes after it
        except ValueError:
            if (cell := cells[len(values)]) not in known:
                known[cell] = parse_number(cell, marks)
            values.append(known[cell])
    numbers = np.array(values)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def proven_marks(cells: Sequence[str]) -> str:
    """The decimal marks that some cell proves: 1,5 and 1.234.567 prove the comma, 1,234 nothing."""
    text = "".join(cells)
    if "." not in text and "," not in text:
        return ""
    found = set()
    for cell in cells:
        if "." in cell or "," in cell:
            cell = cell.translate(_PLAIN_SIGNS).strip()
            fitting = [mark for mark, pattern in _WITH_MARK.items() if pattern.fullmatch(cell)]
            if len(fitting) == 1:
                found.add(fitting[0])
                if len(found) == 2 or "." not in text or "," not in text:
                    break
    return "".join(sorted(found))


def is_number(cell: str) -> bool:
    return _PLAIN.fullmatch(cell) is not None or not math.isnan(parse_number(cell))


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in NO_NUMBER


def is_meant_as_number(cell: str) -> bool:
    """True also for 5 cm, $5 and (5), which deserve a message rather than to pass as text."""
    return is_number(cell) or (_DECORATED.fullmatch(cell.strip()) is not None and not is_date(cell))


def holds_fraction(text: str) -> bool:
    return ("/" in text or not text.isascii()) and _FRACTION_SIGN.search(text) is not None


def unambiguous(decimal: str) -> str:
    """The decimal, spelled so that its mark can't be taken for a thousands mark."""
    return f"{decimal}0" if _EITHER_WAY.fullmatch(decimal) else decimal


def complaint(cell: str) -> str:
    """Why the cell gave no value."""
    if match := _EITHER_WAY.fullmatch(cell.translate(_PLAIN_SIGNS).strip()):
        whole, decimal = match[0].replace(match[1], ""), match[0].replace(",", ".")
        return f"could mean {whole} or {decimal}. Write it as {whole} or as {unambiguous(match[0])}"
    return "is not a finite number"


def _fraction(cell: str) -> float:
    if not (match := _FRACTION.fullmatch(cell)):
        return math.nan
    whole, above, below = map(float, match.groups("0")[1:])
    if match[2] and not above < below:  # 3 4/2 is two numbers, not a mixed one
        return math.nan
    value = (whole * below + above) / below * (-1 if match[1] == "-" else 1)
    return value if math.isfinite(value) else math.nan


def _with_mark(cell: str, mark: str) -> float:
    match = _WITH_MARK[mark].fullmatch(cell)
    if match is None:
        return math.nan
    try:
        value = float(cell.replace(match["group"] or " ", "").replace(",", "."))
    except ValueError:  # a mark without digits
        return math.nan
    return value if math.isfinite(value) else math.nan
