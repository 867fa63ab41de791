"""From a table and the user's choices to labelled points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.multiclass.model import MAX_CLASSES
from core.problem import Floats, Indices, InvalidInput, Mask, frozen
from core.steps import counted
from marginlab.reading.classes import Classes, sorted_names, table_classes
from marginlab.reading.gaps import complete_rows
from marginlab.reading.nominal import coded, indicators, values_of
from marginlab.reading.polarity import polarity
from marginlab.reading.roles import (
    ChoiceNeeded,
    choose_features,
    find_column,
    guess_label,
    unused_columns,
)
from marginlab.reading.table import Column, Table
from marginlab.reading.wording import listed, on_lines, quoted
from marginlab.scene.labels import THE_REST, class_indices, class_labels
from marginlab.scene.limits import check_size


@dataclass(frozen=True)
class Choices:
    """What is None is guessed. Columns go by name, or by number from 1."""

    label: str | int | None = None
    features: Sequence[str | int] | None = None
    positive: str | None = None  # alone, it means this class against the rest
    negative: str | None = None
    all_classes: bool = False  # where there are more than two, and neither side is named


@dataclass(frozen=True)
class Recipe:
    """The choices with nothing left to guess, so that a test file can be read alike."""

    names: tuple[str, ...]  # of all columns
    by_name: bool
    label: int
    features: tuple[int, ...]
    classes: tuple[str, ...]  # all that the training file has
    positive: str | None  # None stands for every other class. If both are, all are kept apart
    negative: str | None
    values: tuple[tuple[str, ...] | None, ...]  # of each feature that holds words


@dataclass(frozen=True, eq=False)
class Selection:
    X: Floats
    y: Floats
    features: tuple[str, ...]
    classes: tuple[str, ...]  # the names of the labels +1 and −1, and then of 3, 4 and so on
    notes: tuple[str, ...]
    lines: Indices  # where each point stands in the file
    recipe: Recipe
    unit: str = "line"  # what `lines` counts

    @property
    def indices(self) -> Indices:
        """Each point's index into `classes`."""
        return class_indices(self.y)

    def place(self, point: int, feature: int) -> str:
        """Where an entry of X stands in the file, to start a message with."""
        return f"{self.unit.capitalize()} {self.lines[point]}, {quoted(self.features[feature])}"

    def census(self) -> str:
        """How many points there are, and which class is +1."""
        if len(self.classes) > 2:
            sizes = np.bincount(self.indices, minlength=len(self.classes))
            each = (f"{name} ({size:,})" for name, size in zip(self.classes, sizes, strict=True))
            return f"{counted(len(self.y), 'point')} in {len(sizes)} classes: {listed(each)}."
        positives = int(np.count_nonzero(self.y > 0))
        return (
            f"{counted(len(self.y), 'point')}: +1 is {self.classes[0]} ({positives:,}), "
            f"−1 is {self.classes[1]} ({len(self.y) - positives:,})."
        )


def select(table: Table, choices: Choices = Choices()) -> Selection:
    names = tuple(column.name for column in table.columns)
    if choices.label is None:
        # Words look like a label, unless they are named as features.
        named = {find_column(names, column) for column in choices.features or ()}
        label = guess_label(table, {index for index in named if table.columns[index].is_text})
    else:
        label = find_column(names, choices.label)
    if label is None:
        raise ChoiceNeeded(
            f"It isn't clear which column is the label: {listed(map(quoted, names))}.", "label"
        )
    features = choose_features(table, names, label, choices.features)
    classes = table_classes(table, label)
    positive, negative = _choose_sides(table, classes, label, choices)
    columns = [table.columns[index] for index in features]
    values = tuple(values_of(each) if each.kind == "text" else None for each in columns)
    keeps_all = positive is None and negative is None and not table.classes
    order = sorted_names(classes.names) if keeps_all else classes.names
    recipe = Recipe(names, table.has_header, label, features, order, positive, negative, values)

    notes = [] if label == table.label else [f"The label is {_describe(table, label)}."]
    if choices.features is None:
        for reason, unused in unused_columns(table, [label, *features]).items():
            notes.append(f"{reason}, so not among the features: {listed(map(quoted, unused))}.")
    if booleans := [quoted(names[i]) for i in features if table.columns[i].kind == "boolean"]:
        notes.append(f"True is 1 and false is 0 in {listed(booleans, 5)}.")
    sizes = np.bincount(classes.of_row + 1)
    if keeps_all and sizes.max() > 2 and (lone := sizes[classes.of_row + 1] == 1).any():
        where = on_lines(table.lines[lone], table.unit)
        notes.append(f"A label that no other row has may be a slip: {where}.")
    if words := [quoted(names[i]) for i, each in zip(features, values, strict=True) if each]:
        notes.append(f"Each value is a feature of 0 and 1 in {listed(words, 5)}.")
    return _gather(table, columns, classes, recipe, notes)


def select_test(table: Table, training: Selection) -> Selection:
    """The same columns and classes as in training: by name if both files have a header."""
    recipe, notes = training.recipe, []
    names = tuple(column.name for column in table.columns)
    features = [recipe.names[index] for index in recipe.features]
    if table.is_sparse and recipe.by_name and recipe.names[recipe.label] == names[-1]:
        if extra := [quoted(name) for name in names if name not in recipe.names]:
            notes.append(f"Not in the training file, so not used: {listed(extra)}.")
        zeros = np.zeros(len(table.lines))
        known = {column.name: column for column in table.columns}
        columns = [known.get(name, Column(name, zeros)) for name in features]
        label = len(names) - 1
    elif recipe.by_name and table.has_header and names != recipe.names:
        columns = [table.columns[find_column(names, name)] for name in features]
        label = len(names) - 1 if table.classes else find_column(names, recipe.names[recipe.label])
    elif len(names) == len(recipe.names):
        columns, label = [table.columns[index] for index in recipe.features], recipe.label
    else:
        raise InvalidInput(
            f"There are {len(names)} columns, but the training file has {len(recipe.names)}."
        )

    classes, trained = table_classes(table, label), Classes(recipe.classes, training.lines)
    new = [name for name in classes.names if trained.find(name) is None]
    has_rest = (recipe.positive is None) != (recipe.negative is None)
    if new and (not has_rest or len(new) == len(classes.names)):
        line = table.lines[np.argmax(classes.of_row == classes.names.index(new[0]))]
        raise InvalidInput(
            f"{table.unit.capitalize()} {line} has the class {quoted(new[0])}, but the training "
            f"file has only {listed(map(quoted, recipe.classes))}."
        )
    selection = _gather(table, columns, classes, recipe, notes)
    return replace(selection, features=training.features, classes=training.classes)


def _choose_sides(
    table: Table, classes: Classes, label: int, choices: Choices
) -> tuple[str | None, str | None]:
    names, where = classes.names, _describe(table, label)
    if not names:
        raise InvalidInput(f"The label, {where}, is empty.")
    chosen: list[str | None] = []
    for wanted in (choices.positive, choices.negative):
        index = None if wanted is None else classes.find(wanted)
        if wanted is not None and index is None:
            raise InvalidInput(
                f"There is no class {quoted(wanted)} in {where}. It has {_census(table, classes)}."
            )
        chosen.append(None if index is None else names[index])
    positive, negative = chosen
    if positive is None and negative is None:
        if len(names) > MAX_CLASSES and choices.all_classes:
            raise ChoiceNeeded(
                f"The label, {where}, has {len(names):,} different values, and the limit is "
                f"{MAX_CLASSES} classes. Another column may be meant.",
                "label",
            )
        if len(names) > 2 and choices.all_classes:
            return None, None
        if len(names) > 2:
            raise ChoiceNeeded(
                f"The label, {where}, has {len(names):,} classes: {_census(table, classes)}. "
                "One of them must be +1, against another or against the rest.",
                "positive",
            )
        if len(names) == 1:
            is_negative = names[0] == "0" or polarity(names[0]) < 0
            return (None, names[0]) if is_negative else (names[0], None)
        if polarity(names[0]) == polarity(names[1]) != 0 and not table.classes:
            raise ChoiceNeeded(
                f"The two classes in {where} have the same sign: {_census(table, classes)}. "
                "It isn't clear which is +1.",
                "positive",
            )
        return names[1], names[0]
    if positive == negative:
        raise InvalidInput("The positive and the negative class must differ.")
    if len(names) == 2:
        first_is_positive = positive == names[0] or negative == names[1]
        return (names[0], names[1]) if first_is_positive else (names[1], names[0])
    return positive, negative


def _gather(
    table: Table, columns: list[Column], classes: Classes, recipe: Recipe, notes: list[str]
) -> Selection:
    notes = [*table.notes, *notes]
    if classes.respelled:
        pairs = (f"{quoted(text)} as {quoted(name)}" for text, name in classes.respelled)
        notes.append(f"Counted {listed(pairs, 5)}.")
    keeps_all = recipe.positive is None and recipe.negative is None
    y, more = (_all_labels if keeps_all else _two_labels)(classes, recipe)
    labelled, wanted = classes.of_row >= 0, y != 0
    columns = [
        Column(column.name, coded(column, values)) if values else column
        for column, values in zip(columns, recipe.values, strict=True)
    ]
    kept = complete_rows(table, columns, labelled, wanted)
    if (gaps := ~labelled | (wanted & ~kept)).any():
        where = on_lines(table.lines[gaps], table.unit)
        more.append(f"Left out {counted(int(gaps.sum()), 'row')} with missing values: {where}.")
    if keeps_all and (lost := np.setdiff1d(classes.of_row[wanted], classes.of_row[kept])).size:
        more.append(f"That leaves no row of {listed(quoted(classes.names[k]) for k in lost)}.")
    X, features, unknown = _features(table, columns, recipe, kept)
    sides = (_side_name(recipe.positive), _side_name(recipe.negative))
    return Selection(
        X=frozen(X),
        y=frozen(y[kept]),
        features=features,
        classes=recipe.classes if keeps_all else sides,
        notes=(*notes, *more, *unknown),
        lines=table.lines[kept],
        recipe=recipe,
        unit=table.unit,
    )


def _all_labels(classes: Classes, recipe: Recipe) -> tuple[Floats, list[str]]:
    """Each row's label, which is 0 if it has none; and no notes."""
    kept = Classes(recipe.classes, classes.of_row)
    labels = class_labels(np.array([kept.find(name) for name in classes.names]))
    return np.append(labels, 0)[classes.of_row], []


def _two_labels(classes: Classes, recipe: Recipe) -> tuple[Floats, list[str]]:
    """Each row's label, which is 0 if it is on neither side; and notes on the other classes."""
    labelled = classes.of_row >= 0
    found = [None if n is None else classes.find(n) for n in (recipe.positive, recipe.negative)]
    if recipe.classes == classes.names and len(classes.names) == 2 and found[0] == found[1]:
        found = [1, 0]  # the app saves classes even if their names are the same
    positive, negative = (labelled & (classes.of_row == index) for index in found)
    if recipe.positive is None:
        positive = labelled & ~negative
    if recipe.negative is None:
        negative = labelled & ~positive
    notes = []
    if None in (recipe.positive, recipe.negative):
        if rest := [quoted(name) for i, name in enumerate(classes.names) if i not in found]:
            notes.append(f"The rest is {listed(rest)}.")
    elif others := int((labelled & ~positive & ~negative).sum()):
        notes.append(f"Left out {counted(others, 'row')} of other classes.")
    return positive * 1.0 - negative, notes


def _features(
    table: Table, columns: list[Column], recipe: Recipe, kept: Mask
) -> tuple[Floats, tuple[str, ...], list[str]]:
    """X, the names of its columns, and notes on words that the training file doesn't have."""
    check_size(int(kept.sum()), sum(len(each or " ") for each in recipe.values), kernel=False)
    vectors: list[Floats] = []
    names, notes = [], []
    for column, values in zip(columns, recipe.values, strict=True):
        numbers = column.numbers[kept]
        vectors += indicators(numbers, len(values)) if values else [numbers]
        names += [f"{column.name} = {value}" for value in values] if values else [column.name]
        if values and (numbers < 0).any():
            where = on_lines(table.lines[kept][numbers < 0], table.unit)
            notes.append(f"A new value of {quoted(column.name)} has 0 in all its columns: {where}.")
    return np.column_stack(vectors), tuple(names), notes


def _side_name(name: str | None) -> str:
    return THE_REST if name is None else name


def _describe(table: Table, index: int) -> str:
    column = table.columns[index]
    return f"{quoted(column.name)} (column {index + 1})" if column.is_named else column.name


def _census(table: Table, classes: Classes) -> str:
    """The classes with their sizes. A class of one row is often a slip, so it gets its line."""
    rows = np.flatnonzero(classes.of_row >= 0)
    sizes = np.bincount(classes.of_row[rows], minlength=len(classes.names))
    lines = np.zeros_like(sizes)
    lines[classes.of_row[rows]] = table.lines[rows]
    return listed(
        f"{quoted(name)} ({f'{table.unit} {line}' if size == 1 else counted(size, 'row')})"
        for name, size, line in zip(classes.names, sizes.tolist(), lines, strict=True)
    )
