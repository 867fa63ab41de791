"""`marginlab fit`: read the files, train the model, print the result."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from core.problem import InvalidInput
from core.scaling import Standardizer
from marginlab.cli.models import fit_perceptron, fit_svm
from marginlab.cli.options import parse_options
from marginlab.cli.progress import progress
from marginlab.cli.report import as_json, data_notes, summary
from marginlab.reading import (
    Choices,
    Selection,
    Table,
    read_table,
    select,
    select_test,
)
from marginlab.reading.encoding import EncodingNeeded
from marginlab.reading.selection import ChoiceNeeded
from marginlab.reading.wording import printable
from marginlab.scene.limits import MAX_FILE_BYTES


def fit(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> None:
    try:
        options = parse_options(parser, arguments)
        training, test = _read_points(options)
        outcome = (fit_svm if options.model == "svm" else fit_perceptron)(options, training, test)
    except InvalidInput as error:
        parser.error(printable(str(error)))
    if options.json:
        print(*data_notes(training, test), outcome.message, sep="\n", file=sys.stderr)
        print(json.dumps(as_json(outcome, training)))
    else:
        print(*summary(outcome, training, test), sep="\n")


def _read_points(options: argparse.Namespace) -> tuple[Selection, Selection | None]:
    choices = Choices(options.label, options.features, options.positive, options.negative)
    with _table_in(options.file, options.encoding) as table:
        training = select(table, choices)
    test = None
    if options.test is not None:
        with _table_in(options.test, options.encoding) as table:
            test = select_test(table, training)
    if options.standardize:
        scale = Standardizer.fit(training.X)
        means, scales = (", ".join(f"{v:.7g}" for v in row) for row in (scale.mean, scale.scale))
        note = f"The model acts on standardised features, (x − [{means}]) / [{scales}]."
        training = replace(training, X=scale(training.X), notes=(*training.notes, note))
        test = test and replace(test, X=scale(test.X))
    return training, test


@contextmanager
def _table_in(path: str, encoding: str | None) -> Iterator[Table]:
    """Complaints about the table are prefixed with the file's name."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInput(f"Can't read {path}: {error.strerror}.") from None
    try:
        with progress(lambda: f"Reading {printable(path)}"):
            yield read_table(data, path, encoding)
    except ChoiceNeeded as error:
        raise InvalidInput(f"{path}: {error} Choose it with --{error.choice}.") from None
    except EncodingNeeded as error:
        raise InvalidInput(f"{path}: {error} Name the right one with --encoding.") from None
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None
