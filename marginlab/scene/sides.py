"""Two sides among many classes, for the pages that tell only +1 from −1."""

from dataclasses import dataclass

import numpy as np

from core.problem import Floats, frozen
from marginlab.scene.labels import THE_REST, class_indices
from marginlab.scene.points import Points
from marginlab.scene.table import Scene


@dataclass(frozen=True)
class ChosenSides:
    """The indices of the classes +1 and −1, of which None is the rest, and their names."""

    positive: int
    negative: int | None
    names: tuple[str, str]

    @classmethod
    def of(cls, scene: Scene) -> ChosenSides | None:
        """None if the scene's own labels serve. Unless told, the first class meets the rest."""
        positive, negative = map(scene.class_called, (scene.positive, scene.negative))
        if positive is None and negative is None and scene.class_count == 2:
            return None
        positive = int(negative == 0) if positive is None else positive
        names = scene.class_names(1 + max(positive, negative or 0))
        negative = 1 - positive if len(names) == 2 else None if negative == positive else negative
        other = THE_REST if negative is None else names[negative]
        return cls(positive, negative, (names[positive], other))

    def signs(self, y: Floats) -> Floats:
        """+1 or −1 for each label, or 0 if it is on neither side."""
        indices = class_indices(y)
        is_negative = self.negative is None or indices == self.negative
        return np.where(indices == self.positive, 1.0, 0.0 - is_negative)

    def among(self, points: Points) -> Points:
        signs = self.signs(points.y)
        return Points(frozen(points.X[signs != 0]), frozen(signs[signs != 0]))
