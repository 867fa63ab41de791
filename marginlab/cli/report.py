"""What `marginlab fit` prints."""

import math
from collections.abc import Iterator

from marginlab.cli.models import Outcome
from marginlab.exporting.spreadsheet import TraceRow
from marginlab.reading import Selection
from marginlab.reading.wording import listed, printable

_TITLES = {
    "updates": "Updates",
    "radius": "R",
    "rho": "ρ",
    "bound": "Bound R²/ρ²",
    "objective": "Objective",
    "gap": "Duality gap",
    "support_vectors": "Support vectors",
}


def as_json(outcome: Outcome, training: Selection) -> dict[str, object]:
    model, (n, d) = outcome.model, training.X.shape
    result: dict[str, object] = {"status": outcome.status, "n": n, "d": d}
    result["w"] = None if model is None or model.w is None else (model.w + 0.0).tolist()
    result["b"] = None if model is None else model.b + 0.0
    for key in ("train_errors", "test_errors", *_TITLES):
        value = outcome.figures.get(key)
        # JSON has no infinity.
        result[key] = value if value is not None and math.isfinite(value) else None
    return result if outcome.steps is None else result | {"steps": outcome.steps}


def data_notes(training: Selection, test: Selection | None) -> list[str]:
    """What was understood of the files."""
    notes = [*training.notes, training.census(), f"Features: {listed(training.features, 20)}."]
    if test is not None:
        notes += [f"Test file: {note}" for note in (*test.notes, test.census())]
    return [printable(note) for note in notes]


def summary(outcome: Outcome, training: Selection, test: Selection | None) -> Iterator[str]:
    yield from data_notes(training, test)
    if outcome.steps:
        yield ""
        yield from _step_table(outcome.steps)
    rows = {"Model": outcome.setting, "Status": outcome.status}
    if (model := outcome.model) is not None:
        if model.w is not None:
            rows["w"] = f"({', '.join(map(_number, model.w))})"
        function = "Σ cᵢyᵢ k(xᵢ, x)" if model.w is None else "w·x"
        rows["b"] = f"{_number(model.b)}, in f(x) = {function} − b"
    for title, key, points in (("Training", "train", training), ("Test", "test", test)):
        if points and (errors := outcome.figures.get(f"{key}_errors")) is not None:
            count = len(points.y)
            rows[f"{title} errors"] = f"{errors:,} of {count:,} ({errors / count:.2%})"
    for key, title in _TITLES.items():
        if (value := outcome.figures.get(key)) is not None:
            rows[title] = f"{value:.1e}" if key == "gap" and value else _number(value)
    yield ""
    yield from (f"{title:<17}{text}" for title, text in rows.items())
    yield ""
    yield outcome.message


def _step_table(steps: list[TraceRow]) -> Iterator[str]:
    rows = [list(steps[0]), *([_number(value) for value in step.values()] for step in steps)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
    if steps[-1]["t"] != len(steps) - 1:
        yield f"The run is long, so only {len(steps):,} of its steps are listed."


def _number(value: float | str | None) -> str:
    if isinstance(value, float):
        return f"{value + 0.0:.8g}"
    return "" if value is None else str(value)
