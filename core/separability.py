"""Whether two classes can be separated, with the evidence when they can't."""

import numpy as np

from core.kernels import Kernel, Linear
from core.nearest import nearest
from core.problem import Floats, augmented


class NotSeparable(Exception):
    """The classes' convex hulls meet.

    `weights` has one entry a point and sums to 1 in each class. Both weighted means are `point`,
    which is None when they meet in a kernel's feature space.
    """

    def __init__(self, weights: Floats, point: Floats | None) -> None:
        super().__init__(weights, point)
        self.weights, self.point = weights, point

    def __str__(self) -> str:
        where = " in the kernel's feature space" if self.point is None else ""
        return f"The classes can't be separated: their convex hulls meet{where}."


def best_separator(X: Floats, y: Floats) -> Floats:
    """The unit w_f with the largest ρ."""
    weights, direction = nearest(y[:, None] * augmented(X))
    if direction is None:
        raise NotSeparable(2 * weights, weights @ X)
    return direction


def require_separable(X: Floats, y: Floats, kernel: Kernel) -> None:
    if isinstance(kernel, Linear):
        best_separator(X, y)
        return
    _, spots = np.unique(X, axis=0, return_inverse=True)
    for spot in np.intersect1d(spots[y > 0], spots[y < 0]):
        here = spots == spot
        raise NotSeparable(here / np.where(y > 0, here[y > 0].sum(), here[y < 0].sum()), None)
