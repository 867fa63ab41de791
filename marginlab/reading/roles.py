"""Which column is the label and which are features, as chosen or as guessed."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from core.problem import InvalidInput
from marginlab.reading.classes import find_classes, folded
from marginlab.reading.table import Column, Table
from marginlab.reading.wording import listed, quoted
from marginlab.scene.limits import check_size

LABEL_NAMES = frozenset(
    ["label", "labels", "class", "classes", "target", "category", "species", "outcome", "diagnosis"]
)
_IDENTIFIER = re.compile(r"(?i:(.*[ _.])?id)|.*[a-z](Id|ID)")
_COUNTER = re.compile(r"#|index|idx|(row|obs)[ _.]?(names?|num|number)?|n[or]\.?|unnamed: 0", re.I)
_NAME = re.compile(r"(.*[ _.-])?name|identif.*|instance", re.I)
_DATE_NAME = re.compile(r"date|datum|fecha|date[ _]?time|time[ _]?stamp", re.I)
_COORDINATE = re.compile(r"[xyz]_?[\d₁₂₃]*", re.I)
_MOST_CLASSES = 30


class ChoiceNeeded(InvalidInput):
    """The table is sound, but the field `choice` of `Choices` can't be guessed."""

    def __init__(self, message: str, choice: str) -> None:
        super().__init__(message)
        self.choice = choice


def find_column(names: Sequence[str], wanted: str | int) -> int:
    if isinstance(wanted, str):
        for spelling in (str, lambda name: folded(name.replace("_", " "))):
            spelled = spelling(wanted)
            found = [i for i, name in enumerate(names) if spelling(name) == spelled]
            if len(found) > 1:
                raise InvalidInput(
                    f"Columns {listed(i + 1 for i in found)} are all called {quoted(wanted)}. "
                    "Choose by number."
                )
            if found:
                return found[0]
    number = str(wanted).strip()
    if not re.fullmatch("[1-9][0-9]{0,8}", number) or int(number) > len(names):
        raise InvalidInput(
            f"There is no column {quoted(str(wanted))}. "
            f"The {len(names)} columns are {listed(map(quoted, names))}."
        )
    return int(wanted) - 1


def choose_features(
    table: Table, names: Sequence[str], label: int, wanted: Sequence[str | int] | None
) -> tuple[int, ...]:
    if wanted is None:
        features = guess_features(table, label)
    else:
        features = [find_column(names, column) for column in wanted]
    if not features:
        words = [quoted(each) for each in unused_columns(table, [label]).get("Text", [])]
        if words:
            raise ChoiceNeeded(
                "At least one column of numbers is needed beside the label, or else words that are "
                f"chosen as features. These hold words: {listed(words)}.",
                "features",
            )
        raise InvalidInput("At least one column of numbers is needed beside the label.")
    if label in features:
        raise InvalidInput(f"{quoted(names[label])} is the label, so it can't be a feature too.")
    if len(set(features)) < len(features):
        raise InvalidInput("A feature is chosen twice.")
    check_size(0, len(features), kernel=False)
    return tuple(features)


def guess_label(table: Table, features: Collection[int] = ()) -> int | None:
    """The label's column, or None if no column or several could be it."""
    if table.label is not None:
        return table.label
    others = (index for index in range(len(table.columns)) if index not in features)
    usable = [index for index in others if not is_row_number(table, index)]
    names = {index: table.columns[index].name.casefold() for index in usable}
    if named := [index for index in usable if names[index] in LABEL_NAMES]:
        return named[0] if len(named) == 1 else None

    usable = [index for index in usable if not holds_dates(table, index)]
    kinds = {index: _label_kind(table.columns[index]) for index in usable}
    for wanted in (("text", "±1", "0/1"), ("whole",), ("weak",)):
        if not (candidates := [index for index in usable if kinds[index] in wanted]):
            continue
        # Beside an x, a y is a coordinate.
        if "x" not in names.values() and (called_y := [i for i in candidates if names[i] == "y"]):
            return called_y[0]
        first, last = usable[0], usable[-1]
        if last in candidates:
            has_rival = kinds[first] in ("text", "±1") and kinds[last] not in ("text", kinds[first])
            return None if has_rival else last
        # A yes-or-no feature in the middle must not beat classes 1, 2, 3 at the end.
        has_rival = len(candidates) > 1 or (candidates != [first] and kinds[last] == "whole")
        return None if has_rival else candidates[0]
    return None


def guess_features(table: Table, label: int) -> list[int]:
    others = (index for index in range(len(table.columns)) if index != label)
    return [index for index in others if why_no_feature(table, index) is None]


def why_no_feature(table: Table, index: int) -> str | None:
    """What the column holds, if that keeps it from being guessed to be a feature."""
    if holds_dates(table, index):
        return "Dates or times"
    if (column := table.columns[index]).values:
        return "Names or identifiers" if _holds_names(column) else None
    if column.is_text:
        return "Text"
    return "Row numbers" if is_row_number(table, index) else None


def _holds_names(column: Column) -> bool:
    """Some files declare every animal's name as the values of a nominal attribute."""
    cells = [cell for cell in column.cells or () if cell]
    distinct = len(set(cells))
    is_called_so = _IDENTIFIER.fullmatch(column.name) or _NAME.fullmatch(column.name)
    is_many = distinct >= 10 or distinct == len(cells) >= 5
    return 2 * distinct > len(cells) and bool(is_called_so or is_many)


def unused_columns(table: Table, used: Sequence[int]) -> dict[str | None, list[str]]:
    """The names of the other columns, grouped by `why_no_feature`."""
    groups: dict[str | None, list[str]] = {}
    taken = set(used)
    for index, column in enumerate(table.columns):
        if index not in taken:
            groups.setdefault(why_no_feature(table, index), []).append(column.name)
    return groups


def holds_dates(table: Table, index: int) -> bool:
    """Only its name tells that a column of 20240110 or of 1/2 holds dates."""
    column = table.columns[index]
    return column.kind == "date" or (not table.classes and bool(_DATE_NAME.fullmatch(column.name)))


def is_row_number(table: Table, index: int) -> bool:
    column, count = table.columns[index], len(table.lines)
    numbers = column.numbers
    if table.classes or table.is_sparse or index == table.label or column.is_text:
        return False
    if not (numbers == np.round(numbers)).all() or _COORDINATE.fullmatch(column.name):
        return False
    distinct = len(np.unique(numbers))
    if _IDENTIFIER.fullmatch(column.name):
        return 2 * distinct > count and (distinct > 2 or column.name.casefold() == "id")
    if _COUNTER.fullmatch(column.name) or (index == 0 and table.has_header and not column.is_named):
        return distinct == count
    # A few typed points may well have the coordinates 1, 2, 3.
    enough = 4 if index == 0 and len(table.columns) > 3 else 8
    return count >= enough and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())


def _label_kind(column: Column) -> str | None:
    """How the column resembles a label, if it does."""
    if column.kind != "number" or (column.cells is not None and np.isnan(column.numbers).all()):
        if len(set(column.cells or ())) > max(1000, len(column.numbers) // 2):
            return None  # names, which would take long to sort into classes
        classes = find_classes(column)
        repeats = len(classes.names) <= max(3, len(classes.of_row) // 2)
        return (
            None
            if not classes.names or not repeats
            else ("text" if len(classes.names) > 1 else "weak")
        )
    values = np.unique(column.numbers[~np.isnan(column.numbers)])
    if len(values) > _MOST_CLASSES or (values != np.round(values)).any():
        return None
    if len(values) == 2 and values[1] == 1 and values[0] in (-1, 0):
        return "±1" if values[0] == -1 else "0/1"
    if 1 < len(values) <= (len(column.numbers) + 1) // 2:
        return "whole"
    return "weak" if len(values) in (1, 2) else None
