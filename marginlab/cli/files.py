"""The points that a command's files and data flags give."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from core.kernels import LINEAR, Kernel
from core.maps import Mapped
from core.problem import Floats, InvalidInput
from core.scaling import Standardizer
from marginlab.cli.progress import progress
from marginlab.reading import Choices, Selection, Table, read_table, select, select_test
from marginlab.reading.encoding import EncodingNeeded
from marginlab.reading.roles import ChoiceNeeded
from marginlab.reading.wording import listed, printable
from marginlab.scene.limits import MAX_FILE_BYTES


@dataclass(frozen=True)
class Data:
    """Exact answers start from the `typed` points, which `map` takes to the training points."""

    training: Selection
    test: Selection | None
    typed: Floats
    map: Kernel = LINEAR
    validation: Selection | None = None


def read_points(options: argparse.Namespace, *, all_classes: bool = False) -> Data:
    sides = options.positive, options.negative
    with _table_in(options.file, options.encoding) as table:
        training = select(table, Choices(options.label, options.features, *sides, all_classes))
        data = _with_marked(options, table, Data(training, None, training.X))
    if options.test is not None:
        with _table_in(options.test, options.encoding) as table:
            data = replace(data, test=select_test(table, training))
    if (path := vars(options).get("validation")) is not None:
        with _table_in(path, options.encoding) as table:
            data = replace(data, validation=select_test(table.validation or table, training))
    if options.map is not None:
        own = Mapped(options.map)
        note = f"The model acts on φ(x) = ({', '.join(each.text for each in own.coordinates)})."
        data = replace(_transformed(data, own.lift, note), map=own)
    return _standardized(data) if options.standardize else data


def _with_marked(options: argparse.Namespace, table: Table, data: Data) -> Data:
    """A file's own validation points serve where there are lists, and no other way to choose."""
    if not table.validation or options.model != "svm" or vars(options).get("validation", True):
        return data
    if not options.folds and any(len(values) > 1 for values in options.lists.values()):
        return replace(data, validation=select_test(table.validation, data.training))
    note = "“Xval” and “yval” choose among lists, such as --C 1,10, unless there are --folds."
    return replace(data, training=replace(data.training, notes=(*data.training.notes, note)))


def _standardized(data: Data) -> Data:
    scale = Standardizer.fit(data.training.X)
    means, scales = (listed((f"{v:.7g}" for v in row), 200) for row in (scale.mean, scale.scale))
    note = f"The model acts on standardised features, (x − [{means}]) / [{scales}]."
    data = _transformed(data, scale, note)
    return replace(data, typed=data.training.X, map=LINEAR)


def _transformed(data: Data, change: Callable[[Floats], Floats], note: str) -> Data:
    training = replace(data.training, X=change(data.training.X), notes=(*data.training.notes, note))
    test, validation = (
        each and replace(each, X=change(each.X)) for each in (data.test, data.validation)
    )
    return replace(data, training=training, test=test, validation=validation)


def content_of(path: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInput(f"Can't read {path}: {error.strerror}.") from None


@contextmanager
def _table_in(path: str, encoding: str | None) -> Iterator[Table]:
    """Complaints about the table are prefixed with the file's name."""
    data = content_of(path)
    try:
        with progress(lambda: f"Reading {printable(path)}"):
            yield read_table(data, path, encoding)
    except ChoiceNeeded as error:
        raise InvalidInput(f"{path}: {error} Choose it with --{error.choice}.") from None
    except EncodingNeeded as error:
        raise InvalidInput(f"{path}: {error} Name the right one with --encoding.") from None
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None
