"""The body of the dialog that brings in the user's own points.

Streamlit renders labels and alerts as Markdown, so text from a file goes only into options,
tables, `st.text` and escaped HTML.
"""

import zlib
from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st
from markupsafe import Markup

from core.problem import Floats, InvalidInput
from core.scaling import Standardizer
from core.steps import counted
from marginlab.reading import Choices, Selection, Table, read_table, select, select_test
from marginlab.reading.classes import table_classes
from marginlab.reading.encoding import EncodingNeeded
from marginlab.reading.roles import guess_features, guess_label
from marginlab.reading.selection import THE_REST
from marginlab.reading.wording import printable
from marginlab.scene.limits import MAX_FILE_BYTES
from marginlab.scene.points import MAX_COORDINATE

_PREVIEW_ROWS = 50
_MOST_CLASSES = 200
_MEGABYTES = MAX_FILE_BYTES >> 20
_ENCODINGS = {
    "utf-8": "Unicode",
    "windows-1252": "Western",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "mac-roman": "old Mac",
    "gbk": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_ALERT = Markup(
    '<div role="alert" style="padding: .6rem 1rem; border-radius: 8px; overflow-wrap: anywhere; '
    'border-left: 4px solid #d33; background: #dd333318">{}</div>'
)


@dataclass(frozen=True, eq=False)
class Imported:
    """Neither X nor test_X is standardised yet."""

    X: Floats
    y: Floats
    features: tuple[str, ...]
    classes: tuple[str, str]  # the names of +1 and −1
    test_X: Floats | None
    test_y: Floats | None
    standardize: bool
    notes: tuple[str, ...]


def import_form() -> Imported | None:
    """Draw the form. The points are returned on the run in which the user accepts them."""
    data, name, encoding = _source()
    alert = st.empty()  # above the choices, which fill a phone's screen
    try:
        return None if data is None else _form(data, name, encoding)
    except InvalidInput as error:
        alert.html(_ALERT.format(printable(str(error))))
        return None


def _form(data: bytes | str, name: str, encoding: str | None) -> Imported | None:
    table = _read(data, name, encoding)
    key = f"{_key(data)}_{encoding}"
    controls, preview = st.columns([2, 3], gap="medium")
    with preview:
        _show_table(table)
    with controls:
        choices = _choose(table, key)
    with preview:
        standardize = st.checkbox(
            "Standardise the features",
            key="import_standardize",
            help="Mean 0 and standard deviation 1, measured on the training rows only.",
        )
    with preview, st.expander("Test file (optional)"):
        test_file = st.file_uploader(
            "A file with the same columns", key=f"{_key(data)}_test", max_upload_size=_MEGABYTES
        )

    training, test = select(table, choices), None
    _check_coordinates(training)
    notes = training.notes
    if test_file is not None:
        try:
            test = select_test(_read(test_file.getvalue(), test_file.name, encoding), training)
            _check_coordinates(test, Standardizer.fit(training.X) if standardize else None)
        except InvalidInput as error:
            raise InvalidInput(f"Test file: {error}") from None
        notes += tuple(f"Test file: {note}" for note in test.notes)

    st.text(printable(" ".join(notes)))
    with st.container(horizontal=True, vertical_alignment="center"):
        accepted = st.button("Use these points", type="primary", key="import_use")
        st.text(_tally(training, test))
    if not accepted:
        return None
    test_X, test_y = (test.X, test.y) if test else (None, None)
    features, classes = training.features, training.classes
    return Imported(training.X, training.y, features, classes, test_X, test_y, standardize, notes)


def _source() -> tuple[bytes | str | None, str, str | None]:
    """A file with its name and its chosen encoding, or pasted text."""
    way = st.radio(
        "Source",
        ["Upload a file", "Paste"],
        horizontal=True,
        label_visibility="collapsed",
        key="import_source",
    )
    if way == "Paste":
        text = st.text_area(
            "One point a row, with its label. Ctrl+Enter reads them.",
            placeholder="x, y, label\n3, 3, yes\n1, 1, no",
            key="import_text",
        )
        return (text if text.strip() else None), "", None
    upload, beside = st.columns([3, 1], gap="medium")
    file = upload.file_uploader(
        "CSV or other delimited text, xlsx, LIBSVM, ARFF or MATLAB",
        key="import_file",
        max_upload_size=_MEGABYTES,
    )
    if file is None:
        return None, "", None
    data = file.getvalue()
    encoding = beside.selectbox(
        "Encoding",
        _ENCODINGS,
        index=None,
        format_func=lambda name: f"{name} ({_ENCODINGS[name]})" if name in _ENCODINGS else name,
        placeholder="Detected",
        accept_new_options=True,
        help="For text files. If letters look wrong, choose one or type its name.",
        key=f"{_key(data)}_encoding",
    )
    return data, file.name, encoding


def _key(data: bytes | str) -> str:
    """New data gets new widgets, so that no choice carries over from the last file."""
    return f"import_{zlib.crc32(data.encode(errors='replace') if isinstance(data, str) else data)}"


@st.cache_resource(max_entries=4, ttl=600, show_spinner="Reading the file")
def _read(data: bytes | str, name: str, encoding: str | None) -> Table:
    try:
        return read_table(data, name, encoding)
    except EncodingNeeded as error:
        raise InvalidInput(f"{error} Choose the right one under Encoding.") from None


def _check_coordinates(points: Selection, scale: Standardizer | None = None) -> None:
    """Refuse what the plane can't hold, while its place in the file is still known."""
    too_large = np.abs(points.X) > MAX_COORDINATE
    when = ""
    if scale is not None and not too_large.any():
        too_large = np.abs(points.X - scale.mean) / MAX_COORDINATE > scale.scale
        when = " once standardised"
    if too_large.any():
        point, feature = np.argwhere(too_large)[0]
        raise InvalidInput(
            f"{points.place(point, feature)}: {points.X[point, feature]:g} is too large{when}. "
            f"A coordinate must be within ±{MAX_COORDINATE:g}."
        )


def _titles(table: Table) -> list[str]:
    """Numbered, because names may repeat."""
    return [
        f"{number}: {column.name}" if column.is_named else column.name
        for number, column in enumerate(table.columns, 1)
    ]


def _show_table(table: Table) -> None:
    rows = range(min(_PREVIEW_ROWS, len(table.lines)))
    cells = {
        title: [column.cell(row) for row in rows]
        for title, column in zip(_titles(table), table.columns, strict=True)
    }
    lines = pd.Index(table.lines[:_PREVIEW_ROWS], name=table.unit)
    st.dataframe(pd.DataFrame(cells, index=lines), height=173, row_height=27)


def _choose(table: Table, key: str) -> Choices:
    titles = _titles(table)
    label = st.selectbox(
        "Label",
        range(len(titles)),
        index=guess_label(table),
        format_func=titles.__getitem__,
        placeholder="Choose the column of classes",
        key=f"{key}_label",
    )
    if label is None:
        raise InvalidInput("It isn't clear which column is the label. Choose it below.")
    key = f"{key}_{label}"
    positive, negative = _choose_classes(table, label, key)
    features = _choose_features(table, label, key)
    # Left to guess the same features, the reader also says why it left out the other columns.
    chosen = None if features == guess_features(table, label) else [i + 1 for i in features]
    return Choices(label + 1, chosen, positive, negative)


def _choose_classes(table: Table, label: int, key: str) -> tuple[str | None, str | None]:
    names = table_classes(table, label).names
    if len(names) > _MOST_CLASSES:
        raise InvalidInput(f"This column has {len(names):,} different values. Is it the label?")
    if len(names) < 2:
        return None, None
    left, right = st.columns(2)
    start = 1 if len(names) == 2 else 0
    positive = left.selectbox("Class +1", names, index=start, key=f"{key}_positive")
    others: list[str | None] = [name for name in names if name != positive]
    negative = right.selectbox(
        "Class −1",
        [None, *others] if len(others) > 1 else others,
        format_func=lambda name: f"({THE_REST})" if name is None else name,
        placeholder=f"({THE_REST})",
        key=f"{key}_negative",
    )
    return positive, negative


def _choose_features(table: Table, label: int, key: str) -> list[int]:
    titles, usual = _titles(table), guess_features(table, label)
    options = [i for i, column in enumerate(table.columns) if i != label and not column.is_text]
    if len(usual) > 2:
        # All of them, as `marginlab fit` takes: two would silently change a homework's answer.
        ways = ["Train on all", "Draw and edit two"]
        way = st.radio(
            "Features", ways, horizontal=True, label_visibility="collapsed", key=f"{key}_way"
        )
        wants_two = way == ways[1]
    else:
        wants_two = True
    if not wants_two or len(usual) < 2:
        return st.multiselect(
            "Features to train on",
            options,
            default=usual,
            format_func=titles.__getitem__,
            key=f"{key}_features",
        )
    return [
        place.selectbox(
            axis, options, options.index(first), titles.__getitem__, key=f"{key}_{axis.lower()}"
        )
        for place, axis, first in zip(st.columns(2), ("Across", "Up"), usual, strict=False)
    ]


def _tally(training: Selection, test: Selection | None) -> str:
    tested = f" {counted(len(test.y), 'test point')}." if test else ""
    return printable(f"{training.census()} {counted(len(training.features), 'feature')}.{tested}")
