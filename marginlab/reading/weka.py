"""Weka's ARFF format, dense or sparse, split into words as Weka splits it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.problem import InvalidInput, frozen
from core.steps import counted
from marginlab.reading.numerals import is_number, parse_number, parse_numbers
from marginlab.reading.table import Column, Kind, Table, check_shape
from marginlab.reading.wording import on_lines, quoted

_QUOTED = re.compile(r""" '(?:[^'\\]++|\\.)*+' | "(?:[^"\\]++|\\.)*+" """, re.VERBOSE)
# Commas count as spaces. A comment takes the rest of the line, as does an unclosed quotation.
_WORD = re.compile(rf"""[^\s,{{}}%'"]++ | [{{}}] | {_QUOTED.pattern} | [%'"].*""", re.VERBOSE)
_MARKED_UP = re.compile(r"""[{}%'"]""")
_ESCAPE = re.compile(r"\\([0-7]{1,3}|u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|.)")
_NUMERIC = re.compile(r"(?:numeric|real|integer)\b")  # a range may follow


class Attribute(NamedTuple):
    name: str
    kind: Kind
    values: Sequence[str] | None = None  # of a nominal attribute, with their quotation marks

    @property
    def zero(self) -> str:
        """What a sparse row leaves out."""
        return self.values[0] if self.values else "0" if self.kind == "number" else "?"


def read_arff(lines: Sequence[str]) -> Table:
    numbered = enumerate(lines, 1)
    attributes = _read_header(numbered)
    zeros = [attribute.zero for attribute in attributes]
    positions = {str(index): index for index in range(len(attributes))}
    rows, row_lines, weighted = [], [], []
    for line, text in numbered:
        if not (words := _words(text, line)):
            continue
        if len(words) > 3 and words[-1] == "}" and words[-3] == "{" and is_number(words[-2]):
            if parse_number(words[-2]) != 1:
                weighted.append(line)
            del words[-3:]
        if words[0] == "{":
            words = _sparse_row(words, zeros, positions, line)
        elif len(words) != len(attributes):
            words = _row_with_empty_cells(text, len(words), len(attributes), line)
        rows.append(words)
        row_lines.append(line)
        check_shape(len(rows), len(attributes))

    by_column = zip(attributes, zip(*rows, strict=True), strict=False)
    columns = tuple(_column(attribute, words, row_lines) for attribute, words in by_column)
    notes = ["Read as ARFF."]
    if weighted:
        notes.append(f"Every row counts once, despite the weights: {on_lines(weighted, 'line')}.")
    # By Weka's convention the class comes last.
    label = len(columns) - 1 if attributes and attributes[-1].values is not None else None
    return Table(columns, np.array(row_lines, dtype=np.intp), tuple(notes), label=label)


def _read_header(lines: Iterator[tuple[int, str]]) -> list[Attribute]:
    """The attributes. `lines` is left after @data."""
    attributes: dict[str, Attribute] = {}
    for line, text in lines:
        if text.lstrip().casefold().startswith("@relation") or not (words := _words(text, line)):
            continue
        keyword = words[0].casefold()
        if keyword == "@data" and len(words) == 1:
            return list(attributes.values())
        if keyword != "@attribute" or len(words) < 3:
            raise _invalid(line, "expected @attribute with a name and a type, or @data alone")
        attribute = _attribute(_unquoted(words[1]), words[2:], line)
        if attribute.name in attributes:
            raise _invalid(line, f"two attributes are called {quoted(attribute.name)}")
        attributes[attribute.name] = attribute
        check_shape(0, len(attributes))
    raise InvalidInput("The ARFF file has no @data line.")


def _attribute(name: str, words: list[str], line: int) -> Attribute:
    declared = words[0].casefold()
    if declared == "{":
        if "}" not in words:
            raise _invalid(line, f"the values of {quoted(name)} don't end with }}")
        return Attribute(name, "text", words[1 : words.index("}")])
    if _NUMERIC.match(declared):
        return Attribute(name, "number")
    if declared in ("string", "date"):
        return Attribute(name, "date" if declared == "date" else "text")
    raise InvalidInput(
        f"Line {line}: {quoted(name)} has the type {quoted(words[0])}, but only numeric, nominal, "
        "string and date attributes are read."
    )


def _words(text: str, line: int) -> list[str]:
    """Quoted words keep their marks, so that '{' isn't taken for a brace."""
    if not _MARKED_UP.search(text):
        return text.replace(",", " ").split()
    words: list[str] = _WORD.findall(text)
    if words[-1][0] == "%":
        words.pop()
    elif words[-1][0] in "'\"" and not _QUOTED.fullmatch(words[-1]):
        raise _invalid(line, "a quotation mark isn't closed")
    return words


def _sparse_row(
    words: list[str], zeros: list[str], positions: dict[str, int], line: int
) -> list[str]:
    indices, values = words[1:-1:2], words[2:-1:2]
    if words[-1] != "}" or len(indices) != len(values) or len(set(indices)) < len(indices):
        raise _invalid(line, "a sparse row is {index value, …}, with each index once")
    row = zeros.copy()
    for index, value in zip(indices, values, strict=True):
        if index not in positions:
            raise _invalid(line, f"{quoted(index)} isn't an index from 0 to {len(row) - 1}")
        row[positions[index]] = value
    return row


def _row_with_empty_cells(text: str, found: int, width: int, line: int) -> list[str]:
    """Converters from CSV leave a missing value empty."""
    cells = [cell.strip() for cell in text.split(",")]
    if len(cells) != width or sum(map(bool, cells)) != found:
        cause = f"it has {counted(found, 'value')}, not one value for each of {width} attributes"
        raise _invalid(line, cause)
    return cells


def _column(attribute: Attribute, words: Sequence[str], lines: list[int]) -> Column:
    name, kind, values = attribute
    if kind == "number" and not _MARKED_UP.search("".join(words)):
        numbers = frozen(parse_numbers(words, "."))
        return Column(name, numbers, words if np.isnan(numbers).any() else None)
    text_of = {word: "" if word == "?" else _unquoted(word) for word in dict.fromkeys(words)}
    declared = None if values is None else tuple(dict.fromkeys(map(_unquoted, values)))
    if declared is not None:
        allowed = {"", *declared}
        for word, text in text_of.items():
            if text not in allowed:
                cause = f"{quoted(text)} isn't among the values of {quoted(name)}"
                raise _invalid(lines[words.index(word)], cause)
    cells = [text_of[word] for word in words]
    return Column(name, frozen(parse_numbers(cells, ".")), cells, kind, values=declared)


def _unquoted(word: str) -> str:
    return _ESCAPE.sub(_unescaped, word[1:-1]) if _QUOTED.fullmatch(word) else word


def _unescaped(match: re.Match[str]) -> str:
    code = match[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    if len(code) > 1:
        return chr(int(code[1:], 16))
    return {"n": "\n", "r": "\r", "t": "\t"}.get(code, code)


def _invalid(line: int, cause: str) -> InvalidInput:
    return InvalidInput(f"Line {line} isn't valid ARFF: {cause}.")
