"""Weka's ARFF format, dense or sparse."""

from collections.abc import Iterator, Sequence
from typing import Any

import arff
import numpy as np

from core.problem import InvalidInput, frozen
from marginlab.reading.numerals import parse_numbers
from marginlab.reading.table import Column, Table, check_shape

_CAUSES = {
    arff.BadNominalValue: "a value isn't among those that its @attribute lists",
    arff.BadNumericalValue: "a value of a numeric attribute isn't a number",
    arff.BadDataFormat: "the row doesn't have one value for each @attribute",
    arff.BadAttributeType: "an attribute must be numeric, a string or a list of values",
    arff.BadAttributeName: "two attributes have the same name",
}


def read_arff(lines: Sequence[str]) -> Table:
    line = 0

    def numbered() -> Iterator[str]:
        nonlocal line
        for text in lines:
            line += 1
            # The library would round the values of an integer attribute, and splits only on " ".
            words = text.split() if text.lstrip().startswith("@") else None
            if words and words[-1].casefold() == "integer" and len(words) > 2:
                words[-1] = "numeric"
            yield " ".join(words) if words else text

    rows, row_lines = [], []
    try:
        content = arff.load(numbered(), return_type=arff.DENSE_GEN)
        check_shape(0, len(content["attributes"]))
        for row in content["data"]:
            rows.append(row)
            row_lines.append(line)
            check_shape(len(rows), 0)
    except InvalidInput:
        raise
    except (arff.ArffException, ValueError, IndexError, TypeError) as error:
        cause = _CAUSES.get(type(error), "expected @relation, each @attribute, @data and then rows")
        raise InvalidInput(f"Line {line} isn't valid ARFF: {cause}.") from None

    columns = [
        _column(name, kind, values)
        for (name, kind), values in zip(
            content["attributes"], zip(*rows, strict=True), strict=False
        )
    ]
    # By Weka's convention the class comes last.
    last_is_nominal = bool(columns) and isinstance(content["attributes"][-1][1], list)
    return Table(
        tuple(columns),
        np.array(row_lines, dtype=np.intp),
        ("Read as ARFF.",),
        label=len(columns) - 1 if last_is_nominal else None,
    )


def _column(name: str, kind: str | list[str], values: Sequence[Any]) -> Column:
    if kind in ("NUMERIC", "REAL"):
        return Column(name, frozen(np.array(values, dtype=np.float64)))
    cells = ["" if value is None else str(value) for value in values]
    return Column(name, frozen(parse_numbers(cells, ".")), cells, is_text=True)
