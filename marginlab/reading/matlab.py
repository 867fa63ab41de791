"""MATLAB's .mat files: a matrix X with a vector y, or one matrix with the labels in a column."""

import io
import struct
import subprocess
import sys
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.problem import InvalidInput, frozen
from marginlab.reading.numerals import parse_numbers
from marginlab.reading.table import Column, Table, check_bytes, check_shape
from marginlab.reading.wording import listed, quoted
from marginlab.scene.limits import MAX_FILE_BYTES

Variables = dict[str, NDArray[Any]]
_HEADER_BYTES, _COMPRESSED = 128, 15
_DAMAGED = "The .mat file is damaged."


def read_matlab(data: bytes) -> Table:
    if sys.platform == "emscripten":  # there is no SciPy for it, and no second process
        raise InvalidInput(
            "This site can't read .mat files. Save the points as CSV: in MATLAB or Octave, "
            "dlmwrite('points.csv', [X y(:)], 'precision', 17)"
        )
    if data.startswith(b"MATLAB 7.3"):
        raise InvalidInput("MATLAB's 7.3 format isn't supported. Save with: save -v7 data.mat X y")
    if data.startswith(b"MATLAB"):
        _check_unpacked_size(data)
    variables = _load(data)
    points, labels = _choose(variables)
    held = _named(variables, "xval", "yval")
    if not held or points in held:
        return _table(variables, points, labels)
    rest = {name: array for name, array in variables.items() if name not in held}
    validation = _table({name: variables[name] for name in held}, *held)
    return replace(_table(rest, points, labels), validation=validation)


def _table(variables: Variables, points: str, labels: str | None) -> Table:
    notes = [f"Read the MATLAB variables {quoted(points)} and {quoted(labels or '')}."]
    if labels is None:
        notes = [f"Read the MATLAB variable {quoted(points)}."]
    if others := [quoted(name) for name in variables if name not in (points, labels)]:
        notes.append(f"Not used: {listed(others)}.")

    X = variables[points]
    if labels is not None and len(X) != variables[labels].size:
        X = X.T
        notes.append(f"Each column of {quoted(points)} is a point.")
    check_shape(*X.shape)
    X = frozen(X.astype(np.float64))
    columns = [Column(f"column {i + 1}", X[:, i], is_named=False) for i in range(X.shape[1])]
    if labels is not None:
        columns.append(_label_column(labels, variables[labels].ravel()))
    label = None if labels is None else len(columns) - 1
    return Table(tuple(columns), np.arange(1, len(X) + 1), tuple(notes), "row", label)


def _check_unpacked_size(data: bytes) -> None:
    """After the header, each variable is a type, a length, and that many bytes."""
    tag = struct.Struct("<II" if data[126:128] == b"IM" else ">II")
    position, size = _HEADER_BYTES, 0
    while position + tag.size <= len(data):
        kind, length = tag.unpack_from(data, position)
        content = data[position + tag.size : position + tag.size + length]
        position += tag.size + length
        try:
            if kind == _COMPRESSED:
                content = zlib.decompressobj().decompress(content, MAX_FILE_BYTES + 1)
        except zlib.error:
            raise InvalidInput(_DAMAGED) from None
        if not content:
            raise InvalidInput(_DAMAGED)
        size += len(content)
        check_bytes(size, unpacked=True)


def _load(data: bytes) -> Variables:
    script = Path(__file__).with_name("matlab_loader.py")
    try:
        result = subprocess.run(
            [sys.executable, "-P", script, str(MAX_FILE_BYTES)],
            input=data,
            capture_output=True,
            timeout=20,
            check=True,
        )
    except subprocess.SubprocessError:
        raise InvalidInput(_DAMAGED) from None
    with np.load(io.BytesIO(result.stdout)) as arrays:
        names, *values = arrays.values()
    check_bytes(int(names[0]), unpacked=True)
    return dict(zip(map(str, names[1:]), values, strict=True))


def _pairs(variables: Variables) -> list[tuple[str, str]]:
    """Each matrix with each vector that could be its labels."""
    vectors = [name for name, array in variables.items() if array.size == max(array.shape)]
    return [
        (points, labels)
        for points, array in variables.items()
        for labels in vectors
        if array.dtype.kind != "U" and points != labels and variables[labels].size in array.shape
    ]


def _named(variables: Variables, *usual: str) -> tuple[str, str] | None:
    pairs = _pairs(variables)
    return next(
        (p for p in pairs if tuple(n.casefold().replace("_", "") for n in p) == usual), None
    )


def _choose(variables: Variables) -> tuple[str, str | None]:
    """The names of the points and of their labels."""
    if usual := _named(variables, "x", "y") or _named(variables, "xtrain", "ytrain"):
        return usual
    numeric = [name for name, array in variables.items() if array.dtype.kind != "U"]
    pairs = _pairs(variables)
    if len(pairs) == 1:
        return pairs[0]
    if len(variables) == len(numeric) == 1:
        return numeric[0], None
    found = listed(f"{quoted(n)} ({'×'.join(map(str, a.shape))})" for n, a in variables.items())
    raise InvalidInput(
        "The .mat file needs a matrix X with a row for each point, and a vector y of their "
        f"labels. It has {found or 'no matrix of real numbers'}."
    )


def _label_column(name: str, labels: NDArray[Any]) -> Column:
    if labels.dtype.kind != "U":
        return Column(name, frozen(labels.astype(np.float64)), is_named=False)
    cells = labels.tolist()
    return Column(name, frozen(parse_numbers(cells, ".")), cells, kind="text", is_named=False)
