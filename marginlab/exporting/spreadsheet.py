"""CSV files for spreadsheets: text stays text, and numbers keep every digit."""

import csv
import io
import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import partial
from typing import Any

import numpy as np

from core.model import Model
from core.multiclass import MulticlassModel
from core.problem import Floats
from core.solvers.mistakes import MistakeStep
from core.steps import Step

Cell = float | str | None
TraceRow = dict[str, Cell]


def table_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """UTF-8 with the signature that Excel needs to recognise it."""
    output = io.StringIO()
    # Quoted, since a spreadsheet that splits on another separator would start a cell there.
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_guarded(c) if isinstance(c, str) else c for c in row] for row in rows)
    return output.getvalue().encode("utf-8-sig", errors="replace")


def points_csv(X: Floats, y: Floats, features: Sequence[str], classes: Sequence[str]) -> bytes:
    """Labels are written as +1, −1, 3, 4 and so on, and the header says which classes these are."""
    labels = ["+1", "-1", *range(3, len(classes) + 1)]
    names = map(partial(json.dumps, ensure_ascii=False), classes)
    named = ", ".join(f"{label} = {name}" for label, name in zip(labels, names, strict=True))
    header = [*features, f"label ({named})"]
    points = ([*x, int(label)] for x, label in zip(X.tolist(), y, strict=True))
    return table_csv([header, *points])


def trace_rows(steps: Iterable[Step[Any]]) -> list[TraceRow]:
    """A row for each step of any solver, all with the same keys. Points are counted from 1."""
    rows = [trace_row(step) for step in steps]
    keys = dict.fromkeys(key for row in rows for key in row)
    return [{key: row.get(key) for key in keys} for row in rows]


def trace_row(step: Step[Any]) -> TraceRow:
    row: TraceRow = {"t": step.t}
    if isinstance(step, MistakeStep):
        row |= {"point": None if step.index is None else step.index + 1, "errors": step.errors}
    elif (touched := getattr(step, "touched", None)) is not None:
        # A step on all points would list them all, and say nothing by it.
        points = [int(index) + 1 for index in touched] if len(touched) <= 2 else []
        row["point"], row["second_point"] = [*points, None, None][:2]
    for field in (each for each in fields(step) if not each.name.startswith("_")):
        value = getattr(step, field.name)
        value = value.item() if isinstance(value, np.generic) else value
        if field.name not in ("index", "previous", "visit") and isinstance(value, int | Cell):
            value = (
                value + 1 if field.name in ("own", "rival") and isinstance(value, int) else value
            )
            row[field.name] = None if isinstance(value, float) and math.isinf(value) else value
    return row | model_cells(step.model)


def model_cells(model: Model | MulticlassModel) -> TraceRow:
    if isinstance(model, MulticlassModel):
        each = enumerate(map(model_cells, model.models), 1)
        return {f"class{k}_{name}": value for k, cells in each for name, value in cells.items()}
    weights = [] if model.w is None else model.w.tolist()
    return {**{f"w{number}": value for number, value in enumerate(weights, 1)}, "b": float(model.b)}


def _guarded(text: str) -> str:
    """Only text that starts with a letter is sure not to be taken for a formula or a number."""
    return text if text[:1].isalpha() else f"'{text}"
