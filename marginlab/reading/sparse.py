"""LIBSVM's sparse format: `label index:value index:value …`, where a feature left out is 0."""

import math
import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from core.problem import InvalidInput, frozen
from marginlab.reading.columns import read_column
from marginlab.reading.numerals import is_number, parse_number
from marginlab.reading.table import Column, Table, check_shape
from marginlab.reading.wording import quoted
from marginlab.scene.limits import MAX_FEATURES, MAX_ROWS

# One pair alone could be the time of day in a row of delimited text, so it must be plainer.
_START = re.compile(
    r"[^\s:;]+\s+(qid:\d+\s+)?\d+:[^\s:;]+\s+\d+:"
    r"|([^\s:;,|]+|[-+]?\d+(,[-+]?\d+)+)\s+(qid:\d+\s+)?\d+:[^\s:;,|]+(,\d+)?$"
)
_INDICES = {str(index): index for index in range(MAX_FEATURES + 1)}


def is_sparse(lines: Sequence[str]) -> bool:
    # A row with the label alone is all zeros, and tells nothing.
    telling = [text for _, text in islice(_content(lines), 100) if len(text.split(None, 1)) > 1]
    return 2 * sum(_START.match(text) is not None for text in telling) >= max(1, len(telling))


def read_sparse(lines: Sequence[str]) -> Table:
    rows = list(islice(_content(lines), MAX_ROWS + 1))
    check_shape(len(rows), 0)
    # The table's width is known only at the end.
    of_row, of_column, numbers = array("i"), array("i"), array("d")
    labels: list[str] = []
    for row, (line, text) in enumerate(rows):
        label, *pairs = text.split()
        if ":" in label:
            raise InvalidInput(f"Line {line} starts with {quoted(label)} instead of a label.")
        if "," in label or (pairs and ":" not in pairs[0] and is_number(pairs[0])):
            raise InvalidInput(
                f"Line {line} has several labels, but each point must have exactly one class."
            )
        entries = [_entry(pair, line) for pair in pairs if not pair.startswith("qid:")]
        values = dict(entries)
        if len(values) < len(entries):
            raise InvalidInput(f"Line {line} gives the same feature twice.")
        of_row.extend([row] * len(values))
        of_column.extend(values)
        numbers.extend(values.values())
        labels.append(label)

    indices = range(int(0 not in of_column), max(of_column, default=0) + 1)
    check_shape(len(rows), len(indices))
    X = np.zeros((len(rows), indices.stop), order="F")
    X[of_row, of_column] = numbers
    columns = [Column(f"x{index}", frozen(X)[:, index]) for index in indices]
    columns.append(read_column("label", labels, ".", is_named=True))
    return Table(
        tuple(columns),
        np.array([line for line, _ in rows], dtype=np.intp),
        ("Read in LIBSVM's sparse format.",),
        label=len(columns) - 1,
        is_sparse=True,
    )


def _content(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if (text := line.partition("#")[0].strip()) and not text.startswith("```"):
            yield number, text


def _entry(pair: str, line: int) -> tuple[int, float]:
    index, _, text = pair.partition(":")
    try:
        value = float(text)
    except ValueError:
        value = parse_number(text, marks="")
    if not index.isascii() or not index.isdigit() or not math.isfinite(value):
        raise InvalidInput(f"Line {line}: {quoted(pair)} isn't index:value with a finite value.")
    if (position := _INDICES.get(index.lstrip("0") or "0")) is None:
        raise InvalidInput(
            f"Line {line}: {quoted(pair)} is past the limit of {MAX_FEATURES:,} features."
        )
    return position, value
