"""Dates and times of day, which are told from numbers but never given a value."""

import re
from collections.abc import Sequence

_MONTH = (
    r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sept?|o[ck]t|nov|de[cz])"
    r"(?:r?uary?|ch|z|il|[eiy]|ust|o?ber|ember)?\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_YEAR = r"(?:19|20)\d\d"
_DATES = [
    r"\d{4}[-/.]\d\d?[-/.]\d\d?",
    r"\d\d?(?P<mark>[-/]|\. ?)\d\d?(?P=mark)(?:\d\d){1,2}",
    r"\d\d?\.\d\d?\.",
    r"0\d/\d\d|\d\d/0\d",
    rf"(?:0?\d|1[0-2])[-/]{_YEAR}|{_YEAR}[-/]\d\d",
    rf"{_DAY}[- /]?{_MONTH}(?:[- /,]*\d{{2,4}})?",
    rf"{_MONTH}[- /](?:{_DAY}(?:,? {_YEAR})?|{_YEAR})",
    r"(?:\d{4}年)?\d\d?月\d\d?日",
]
_TIME = (
    r"\d\d?(?::\d\d){1,2}(?:[.,]\d+)?(?: ?(?:[ap]\.?m\.?|uhr|z|utc|[-+]\d\d:?\d\d))?"
    r"|\d\d?(?:\.\d\d)? ?(?:[ap]\.?m\.?|uhr)|\d\d?(?:\.\d\d){2}"
)
_DATE_OR_TIME = re.compile(rf"(?:{'|'.join(_DATES)})(?:(?:,? |T)(?:{_TIME}))?|{_TIME}", re.I)
_DAY_AND_MONTH = re.compile(r"\s*\d\d/\d\d\s*")


def is_date(cell: str) -> bool:
    return _DATE_OR_TIME.fullmatch(cell.strip()) is not None


def are_dates(cells: Sequence[str]) -> bool:
    """Whether most are. 10/11 could be a fraction, so it counts only beside the likes of 09/11."""
    sure = sum(map(is_date, cells))
    likely = sum(bool(_DAY_AND_MONTH.fullmatch(cell)) and not is_date(cell) for cell in cells)
    return sure > 0 and 2 * (sure + likely) > len(cells)
