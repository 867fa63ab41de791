"""The import dialog: from the files and the choices so far to the form, and at last the scene.

A request has `train` and perhaps `test` and `validation` (see uploads.py), `choices` by the names
of the fields, and `accept`.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from core.problem import InvalidInput
from core.scaling import Standardizer
from core.steps import counted
from marginlab.reading import Choices, Selection, Table, select, select_test
from marginlab.reading.roles import unused_columns
from marginlab.reading.wording import listed, printable, quoted, shortened
from marginlab.scene.kinds import MAX_NAME_LENGTH
from marginlab.scene.limits import MAX_FILE_BYTES
from marginlab.scene.points import MAX_COORDINATE, Points
from marginlab.scene.table import Scene
from marginlab.service.fields import Field, Fields
from marginlab.service.import_choices import (
    ask_classes,
    ask_encoding,
    ask_features,
    ask_label,
    column_titles,
)
from marginlab.service.uploads import is_file, table_in

# A wider table shows its first columns and its last.
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 50, 220
_FORMATS = "CSV or other delimited text, xlsx, LIBSVM, ARFF or MATLAB"


@dataclass
class Form:
    """Filled in from the top, as far as the first error allows. All its words are plain text."""

    choices: dict[str, object]  # for the stage to send back, with the next choice added
    fields: list[Field]
    most_bytes: int = MAX_FILE_BYTES
    formats: str = f"{_FORMATS}, up to {MAX_FILE_BYTES >> 20} MB"
    preview: list[list[str]] = field(default_factory=list)  # headings, then rows led by their line
    roles: list[str] = field(default_factory=list)  # "label", "feature" or "left out", by column
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tally: str = ""  # empty until there are points to take
    error: str = ""
    scene: dict[str, object] | None = None
    notice: str | None = None


def import_form(request: Mapping[str, object]) -> Form:
    fields = Fields(request.get("choices", {}))
    form = Form(fields.choices, fields.shown)
    if request.get("train") is not None:
        try:
            _fill(form, fields, request)
        except InvalidInput as error:
            form.error = printable(str(error))
    return form


def _fill(form: Form, fields: Fields, request: Mapping[str, object]) -> None:
    has_file = any(is_file(request.get(name)) for name in ("train", "test", "validation"))
    encoding = ask_encoding(fields) if has_file else None
    table = table_in(request["train"], encoding)
    form.preview = _preview(table)
    form.choices = fields.choices = _choices_for(table, fields.choices)

    label = ask_label(fields, table)
    classes = ask_classes(fields, table, label)
    features, why_no_more = ask_features(fields, table, label)
    hint = "Mean 0 and standard deviation 1 on the training rows"
    standardize = fields.checkbox("standardize", "Standardise the features", hint)
    hint = "To choose C and γ by, unless there is a validation file"
    marked = table.validation
    if marked and not fields.checkbox("marked", "Validate on Xval and yval", hint, default=True):
        marked = None

    roles = {label: "label"} | dict.fromkeys(features, "feature")
    form.roles = [roles.get(number, "left out") for number in _previewed(table)]
    for reason, names in unused_columns(table, [number - 1 for number in roles]).items():
        count, why = counted(len(names), "column"), (reason or why_no_more).lower()
        form.left_out.append(f"Left out {count} ({why}): {listed(map(quoted, names))}.")

    training = select(table, Choices(label, features, *classes, all_classes=True))
    form.notes += map(printable, training.notes)
    _check_coordinates(training)
    scale = Standardizer.fit(training.X) if standardize else None
    held: dict[str, Selection] = {}
    for name, instead in (("test", None), ("validation", marked)):
        try:
            upload = request.get(name)
            if other := instead if upload is None else table_in(upload, encoding):
                other = other.validation if name == "validation" and other.validation else other
                held[name] = select_test(other, training)
                _check_coordinates(held[name], scale)
                form.notes += (f"{name.title()} file: {printable(n)}" for n in held[name].notes)
        except InvalidInput as error:
            raise InvalidInput(f"{name.title()} file: {error}") from None
    if request.get("accept") is True:
        form.scene = _scene(training, held, scale).to_json()
        many = ["The Classes page shows all the classes."] * (len(training.classes) > 2)
        form.notice = " ".join(
            [*many, *form.left_out, *form.notes, "Undo brings back the points before."]
        )
    form.tally = _tally(training, held, len(table.columns) - len(roles))


def _previewed(table: Table) -> dict[int, str]:
    *others, last = column_titles(table).items()
    return dict([*others[: _PREVIEW_COLUMNS - 1], last])


def _preview(table: Table) -> list[list[str]]:
    titles = _previewed(table)
    rows = [
        [str(line), *(shortened(table.columns[number - 1].cell(row)) for number in titles)]
        for row, line in enumerate(table.lines[:_PREVIEW_ROWS])
    ]
    return [[table.unit, *titles.values()], *rows]


def _choices_for(table: Table, choices: dict[str, object]) -> dict[str, object]:
    """Choices outlast a mended row, but don't carry over to a table with other columns."""
    columns = zlib.crc32(ascii([column.name for column in table.columns]).encode())
    if choices.get("columns", columns) != columns:
        choices = {name: value for name, value in choices.items() if name.startswith("encoding")}
    return choices | {"columns": columns}


def _check_coordinates(points: Selection, scale: Standardizer | None = None) -> None:
    """Refuse what the plane can't hold, while its place in the file is still known."""
    too_large = np.abs(points.X) > MAX_COORDINATE
    when = ""
    if scale is not None and not too_large.any():
        too_large = np.abs(points.X - scale.mean) / MAX_COORDINATE > scale.scale
        when = " once standardised"
    if too_large.any():
        point, feature = np.argwhere(too_large)[0].tolist()
        raise InvalidInput(
            f"{points.place(point, feature)}: {points.X[point, feature]:g} is too large{when}. "
            f"A coordinate must be within ±{MAX_COORDINATE:g}."
        )


def _scene(training: Selection, held: Mapping[str, Selection], scale: Standardizer | None) -> Scene:
    def points(selection: Selection) -> Points:
        return Points.checked(scale(selection.X) if scale else selection.X, selection.y)

    suffix = " (standardised)" if scale else ""
    return Scene(
        points=points(training),
        test=points(held["test"]) if "test" in held else None,
        validation=points(held["validation"]) if "validation" in held else None,
        features=tuple((name + suffix)[:MAX_NAME_LENGTH] for name in training.features),
        classes=tuple(name[:MAX_NAME_LENGTH] for name in training.classes),
        standardized=scale is not None,
        finish=len(training.features) > 2,
        means=tuple(scale.mean.tolist()) if scale else (),
        deviations=tuple(scale.scale.tolist()) if scale else (),
    )


def _tally(training: Selection, held: Mapping[str, Selection], unused: int) -> str:
    census = replace(training, classes=tuple(map(shortened, training.classes))).census()
    tested = "".join(f" {counted(len(each.y), f'{name} point')}." for name, each in held.items())
    left_out = f", {counted(unused, 'column')} left out" if unused else ""
    return f"{census} {counted(len(training.features), 'feature')}{left_out}.{tested}"
