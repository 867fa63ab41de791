"""The classes in a label column, however each is spelled."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.problem import Indices
from marginlab.reading.numerals import NO_LABEL, parse_number
from marginlab.reading.polarity import PLAIN_SIGNS, polarity
from marginlab.reading.table import Column, Table, number_text
from marginlab.scene.labels import class_indices, class_labels


@dataclass(frozen=True, eq=False)
class Classes:
    names: tuple[str, ...]  # in rising order
    of_row: Indices  # each row's index into `names`, or −1 where the label is missing
    respelled: tuple[tuple[str, str], ...] = ()  # other spellings, each with its class

    def find(self, name: str) -> int | None:
        return self._indices.get(name, self._indices.get(_key(name)))

    @cached_property
    def _indices(self) -> dict[object, int]:
        """By each name and by its key, for the first that has it."""
        numbered = list(enumerate(self.names))[::-1]
        return {spelling: index for index, name in numbered for spelling in (name, _key(name))}


def find_classes(column: Column) -> Classes:
    if column.cells is None:
        present = ~np.isnan(column.numbers)
        values = np.unique(column.numbers[present])
        of_row = np.where(present, np.searchsorted(values, column.numbers), -1)
        return Classes(tuple(map(number_text, values)), of_row)

    tidy = {cell: unicodedata.normalize("NFC", cell.strip()) for cell in set(column.cells)}
    counts = Counter(tidy[cell] for cell in column.cells)
    keys = {text: _key(text) for text, _ in counts.most_common() if text.casefold() not in NO_LABEL}
    if len(keys) == 2 and len(set(keys.values())) == 1 and min(keys).swapcase() == max(keys):
        # With only `a` and `A`, the letter case is all that tells the classes apart.
        keys = {text: (math.inf, text) for text in keys}
    name_of: dict[tuple[float, str], str] = {}
    for text, key in keys.items():
        name_of.setdefault(key, text if key[1] else number_text(key[0]))
    index_of = {key: index for index, key in enumerate(sorted(name_of, key=_rank))}
    of_cell = {cell: index_of[keys[text]] if text in keys else -1 for cell, text in tidy.items()}
    return Classes(
        tuple(name_of[key] for key in index_of),
        np.array([of_cell[cell] for cell in column.cells], dtype=np.intp),
        tuple(
            (text, name_of[key]) for text, key in keys.items() if key[1] and text != name_of[key]
        ),
    )


def table_classes(table: Table, label: int) -> Classes:
    """The classes in a column. A file saved by the app names its own."""
    column = table.columns[label]
    saved = table.classes if label == table.label else None
    if not saved or not np.isin(column.numbers, class_labels(np.arange(len(saved)))).all():
        return find_classes(column)
    indices = class_indices(column.numbers)
    return Classes(saved, indices) if len(saved) > 2 else Classes(saved[::-1], 1 - indices)


def sorted_names(names: Iterable[str]) -> tuple[str, ...]:
    """As LIBSVM's users have them: numbers by value, and then words by their characters."""
    return tuple(sorted(names, key=lambda name: (_key(name)[0], name)))


def folded(text: str) -> str:
    """The text without the differences that people don't mean: letter case, width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _key(name: str) -> tuple[float, str]:
    """Equal for spellings of one class."""
    if not math.isnan(number := parse_number(name)):
        return number, ""
    return math.inf, folded(name).translate(PLAIN_SIGNS) or name


def _rank(key: tuple[float, str]) -> tuple[int, float, str]:
    """Words for minus, then numbers by value, then other words, and last the words for plus."""
    number, word = key
    # Unicode puts + before -, which would make C- the greater of C+ and C-.
    return polarity(word), number, word.replace("+", "-\uffff")
