"""What `marginlab fit` prints."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from core.notation import Notation
from marginlab.cli.models import MOST_STEP_ROWS, Outcome
from marginlab.exporting.spreadsheet import TraceRow
from marginlab.reading import Selection
from marginlab.reading.wording import listed, printable, shortened
from marginlab.views.svm.fractions import exact_parts, span

_TITLES = {
    "updates": "Updates",
    "radius": "R",
    "rho": "ρ",
    "bound": "Bound R²/ρ²",
    "margin": "Margin 1/$‖w‖$",
    "objective": "Objective",
    "gap": "Duality gap",
    "support_vectors": "Support vectors",
}
# The summary lists a number for each point up to here. JSON has them all.
_MOST_LISTED = 40


def as_json(outcome: Outcome, training: Selection) -> dict[str, object]:
    model, (n, d) = outcome.model, training.X.shape
    result: dict[str, object] = {"status": outcome.status, "n": n, "d": d}
    result["w"] = None if model is None or model.w is None else (model.w + 0.0).tolist()
    result["b"] = None if model is None else model.b + 0.0
    for key in ("train_errors", "test_errors", *_TITLES):
        value = outcome.figures.get(key)
        # JSON has no infinity.
        result[key] = value if value is not None and math.isfinite(value) else None
    fit, exact = outcome.fit, outcome.exact
    result["intercept"] = None if model is None else 0.0 - model.b
    result["counts"] = outcome.counts
    result["c"] = [*map(float, exact.c if exact else fit.c.tolist())] if fit else None
    result["exact"] = exact and {
        "w": exact.w and [*map(str, exact.w)],
        "b": str(exact.b),
        "c": [*map(str, exact.c)],
    }
    result["unique"] = outcome.unique and outcome.unique._asdict()
    result["classes"] = training.classes if len(training.classes) > 2 else None
    result |= {"classifiers": outcome.classifiers or None, "confusion": outcome.confusion or None}
    return result if outcome.steps is None else result | {"steps": outcome.steps}


def data_notes(
    training: Selection, test: Selection | None = None, validation: Selection | None = None
) -> list[str]:
    """What was understood of the files."""
    notes = [*training.notes, training.census(), f"Features: {listed(training.features, 20)}."]
    for name, held in (("Test", test), ("Validation", validation)):
        if held is not None:
            notes += [f"{name} file: {note}" for note in (*held.notes, held.census())]
    return [printable(note) for note in notes]


def summary(
    outcome: Outcome, training: Selection, test: Selection | None, notation: Notation
) -> Iterator[str]:
    if outcome.steps:
        yield ""
        yield from _step_table(outcome.steps, notation)
    yield from _many_classes(outcome, training.classes, notation)
    rows = {"Model": printable(outcome.setting), "Status": outcome.status}
    if (model := outcome.model) is not None:
        if model.w is not None:
            rows["$w$"] = _vector(model.w)
        function = "Σ $c_i$yᵢ k(xᵢ, x) $− b$" if model.w is None else "$w·x − b$"
        rows["$b$"] = f"{_number(notation.offset(model.b))}, in f(x) = {function}"
    for title, key, points in (("Training", "train", training), ("Test", "test", test)):
        if points and (errors := outcome.figures.get(f"{key}_errors")) is not None:
            count = len(points.y)
            rows[f"{title} errors"] = f"{errors:,} of {count:,} ({errors / count:.2%})"
    for key, title in _TITLES.items():
        if (value := outcome.figures.get(key)) is not None:
            if key == "objective" and outcome.fit:
                value = notation.objective(value, outcome.fit.lam)
            title = "Bound" if key == "bound" and ", start" in outcome.setting else title
            rows[title] = f"{value:.1e}" if key == "gap" and value else _number(value)
    if len(training.y) <= _MOST_LISTED:
        rows |= _by_point(outcome, notation)
    rows |= _not_unique(outcome, notation)
    yield ""
    yield from (f"{notation.spell(name):<17}{notation.spell(text)}" for name, text in rows.items())
    yield ""
    yield notation.spell(outcome.message)


def _many_classes(outcome: Outcome, classes: Sequence[str], notation: Notation) -> Iterator[str]:
    def cells(each: dict[str, Any]) -> dict[str, str]:
        is_svm, (positive, negative) = "gap" in each, map(shortened, each["sides"])
        row = {"+1": positive, "−1": negative} if is_svm else {"class": positive}
        row |= {"support vectors": str(each["support_vectors"])} if is_svm else {}
        row |= {notation.w: _vector(each["w"])} if 0 < len(each["w"] or ()) <= 10 else {}
        return row | {notation.b: _number(notation.offset(each["b"]))}

    if rows := [*map(cells, outcome.classifiers)]:
        yield ""
        yield from aligned([[*rows[0]], *([*row.values()] for row in rows)])
    names = [*map(shortened, classes)]
    for key, counts in outcome.confusion.items():
        yield ""
        source = "test" if key == "test" else "training"
        yield f"The {source} points of each class (a row), by what they are called:"
        yield from aligned(
            [
                ["", *names],
                *([name, *map(str, row)] for name, row in zip(names, counts, strict=True)),
            ]
        )


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.rjust, row, widths, strict=True)) for row in rows)


def _by_point(outcome: Outcome, notation: Notation) -> dict[str, str]:
    if outcome.counts:
        return {"Updates by point": _vector(outcome.counts)}
    if not (exact := outcome.exact):
        return {"$c$": _vector(outcome.fit.c)} if outcome.fit else {}
    parts = exact_parts(notation, exact) | {"$c$": _vector(map(str, exact.c))}
    rows = {f"Exact {name}": text.replace("−", "-") for name, text in parts.items()}
    return {"$c$": _vector(map(float, exact.c))} | rows


def _not_unique(outcome: Outcome, notation: Notation) -> dict[str, str]:
    rows, fit, exact, unique = {}, outcome.fit, outcome.exact, outcome.unique
    if fit and unique and unique.b is False:
        ends = " to ".join(map(_number, sorted(map(notation.offset, fit.b_range))))
        ends = span(map(notation.offset, exact.b_range)).replace("−", "-") if exact else ends
        rows["Not unique: $b$"] = f"any from {ends}"
    if unique and unique.c is False:
        ranges = enumerate(exact.c_ranges if exact else (), 1)
        free = [f"$c_{i}$ from {span(ends)}" for i, ends in ranges if ends[0] < ends[1]]
        rows["Not unique: $c$"] = ", ".join(free) or "other sets give the same $w$"
    return rows


def _step_table(steps: list[TraceRow], notation: Notation) -> Iterator[str]:
    def title(key: str) -> str:
        owner, bar, name = key.rpartition("_")
        own = notation.b if name == "b" else notation.w + name[1:] if name[1:].isdigit() else name
        return owner + bar + own

    def cell(key: str, value: float | str | None) -> str:
        is_offset = key.rpartition("_")[2] == "b"
        return _number(notation.offset(value) if is_offset and isinstance(value, float) else value)

    rows = [[*map(title, steps[0])], *([cell(*item) for item in step.items()] for step in steps)]
    yield from aligned(rows)
    if len(steps) == MOST_STEP_ROWS if "epoch" in steps[0] else steps[-1]["t"] != len(steps) - 1:
        yield f"The run is long, so only {len(steps):,} of its steps are listed."


def _vector(values: Iterable[float | str]) -> str:
    return f"({', '.join(map(_number, values))})"


def _number(value: float | str | None) -> str:
    if isinstance(value, float):
        return f"{value + 0.0:.8g}"
    return "" if value is None else str(value)
