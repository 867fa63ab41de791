"""Where experiments get their training and test points."""

from dataclasses import dataclass

import numpy as np

from core.datasets import Distribution
from core.model import Model
from core.problem import Floats, InvalidInput, labelled
from core.risk import misclassified
from core.scaling import Standardizer
from core.seeds import random_stream

# An error rate measured on this many points has a standard error of at most 0.007.
FRESH_POINTS = 5000


@dataclass(frozen=True, eq=False)
class Split:
    """Training points X, y, and test points that are never used in fitting."""

    X: Floats
    y: Floats
    test_X: Floats
    test_y: Floats

    def __post_init__(self) -> None:
        checked = (*labelled(self.X, self.y), *labelled(self.test_X, self.test_y))
        for name, array in zip(("X", "y", "test_X", "test_y"), checked, strict=True):
            object.__setattr__(self, name, array)
        if (d := self.X.shape[1]) != (test_d := self.test_X.shape[1]):
            raise InvalidInput(f"The training points have {d} features, the test points {test_d}.")

    def test_error(self, model: Model) -> float:
        wrong = misclassified(self.test_y * model.decision(self.test_X))
        return int(np.count_nonzero(wrong)) / len(wrong)

    def standardized(self) -> Split:
        """Both sets in the units that give the training features mean 0 and deviation 1."""
        scale = Standardizer.fit(self.X)
        return Split(scale(self.X), self.y, scale(self.test_X), self.test_y)


@dataclass(frozen=True)
class RandomTargets:
    """The setting of Learning From Data: points uniform in [−1, 1]², labelled by a line through
    two more such points. Every sample has a new line."""

    def sample(self, n: int, stream: np.random.RandomState) -> tuple[Floats, Floats]:
        through, towards = stream.uniform(-1, 1, (2, 2))
        X, (run, rise) = stream.uniform(-1, 1, (n, 2)), towards - through
        normal = np.array([-rise, run])
        return X, np.where(X @ normal > through @ normal, 1.0, -1.0)


Source = Distribution | RandomTargets | Split


def drawn(source: Source, n: int, seed: int) -> Split:
    """n fresh training points and fresh test points; or the given points, whatever n is."""
    if isinstance(source, Split):
        return source
    X, y = source.sample(n + FRESH_POINTS, random_stream(seed, 2))
    return Split(X[:n], y[:n], X[n:], y[n:])
