"""A point's label tells its class: +1, −1, and then 3, 4, 5 and so on.

So two classes are labelled as the mathematics has them, and a third changes no other label.
"""

from collections.abc import Sequence
from itertools import chain, count, islice
from string import ascii_uppercase

import numpy as np

from core.multiclass.model import MAX_CLASSES, MulticlassModel, Sides
from core.problem import Floats, Indices

THE_REST = "the rest"
# As many as the stage has shapes. A file may bring more.
DRAWN_CLASSES = 6


def class_indices(y: Floats) -> Indices:
    """0 for the first class, 1 for the second, and so on."""
    return np.where(y < 0, 1, y - 1).astype(np.intp)


def class_labels(indices: Indices) -> Floats:
    return np.where(indices == 1, -1.0, indices + 1.0)


def are_labels(y: Floats) -> bool:
    return bool((np.abs(y) == 1).all() or np.isin(y, class_labels(np.arange(MAX_CLASSES))).all())


def side_names(model: MulticlassModel, sides: Sides, names: Sequence[str]) -> list[str]:
    """Of one of the model's classifiers, where its classes are indices into the names."""
    return [THE_REST if k is None else names[model.classes[k]] for k in sides]


def padded(names: Sequence[str], length: int) -> tuple[str, ...]:
    """These names, and letters for as many further classes as make up the length."""
    later = chain(ascii_uppercase[len(names) :], map(str, count(27)))
    spare = (name for name in later if name not in names)
    return (*names, *islice(spare, max(0, length - len(names))))
