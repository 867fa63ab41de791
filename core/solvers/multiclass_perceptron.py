"""The multiclass perceptron keeps a w̃ for each class, and the largest w̃·x̃ wins.

On a mistake it adds x̃ to the true class's w̃, and takes it from the predicted one's. As in PLA, a
tie is a mistake. The predicted class is then the first of the best others.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from core.multiclass.model import Labels, MulticlassModel, classified
from core.problem import Floats, Indices, InvalidInput, Mask, augmented, frozen
from core.solvers.gram import LARGEST
from core.solvers.mistakes import Chooser, MistakeStep, Rows, chooser, converged
from core.solvers.perceptron import model_of
from core.solvers.running_sums import Terms, WeightSum, highest
from core.steps import Solver, Stop


@dataclass(frozen=True, eq=False, repr=False)
class MulticlassStep(MistakeStep[MulticlassModel]):
    """`weights` has a row w̃ for each class. The update added x̃ to the row `own`, and took it from
    the row `rival`. `score` is the first's w̃·x̃ less the second's, before the update.
    """

    weights: Floats
    own: int | None
    rival: int | None


def multiclass_perceptron(
    X: ArrayLike, y: ArrayLike, order: str = "cyclic", seed: int = 0, *, picks: ArrayLike = ()
) -> Solver[MulticlassStep]:
    """From every w̃ = 0, correct mistakes in one of PLA's orders until none is left."""
    X, classes, own = classified(X, y)
    if np.abs(X).max() > LARGEST:
        raise InvalidInput(f"Coordinates must be at most {LARGEST:g} in size.")
    choose = chooser(order, len(X), seed, np.ravel(picks).tolist() or None)
    return _steps(augmented(X), own, classes, choose)


def _steps(
    points: Floats, own: Indices, classes: Labels, choose: Chooser
) -> Solver[MulticlassStep]:
    sizes = np.abs(points)

    def wrong(w: Sequence[WeightSum], rows: Rows) -> Mask:
        is_best = highest(w, points[rows], sizes[rows])
        return np.asarray(~is_best[own[rows], np.arange(is_best.shape[1])] | (is_best.sum(0) > 1))

    terms = Terms(points, np.zeros(points.shape[1]), bias=True)
    w = [terms.start] * len(classes)
    t, i, score, previous, y, rival = 0, None, None, None, None, None
    while True:
        weights, is_wrong = frozen(np.array([each.value for each in w])), partial(wrong, tuple(w))
        model = MulticlassModel("ovr", classes, tuple(model_of(row, True) for row in weights))
        yield MulticlassStep(t, model, i, score, previous, is_wrong, weights, y, rival)
        choice = choose(is_wrong)
        if choice is None or isinstance(choice, Stop):
            return choice or converged(t)
        i, y = choice.point, int(own[choice.point])
        others = [k for k in range(len(w)) if k != y]
        rival = others[highest([w[k] for k in others], points[i, None], sizes[i, None]).argmax()]
        t, score, previous = t + 1, (w[y] - w[rival]).dot(points[i]), model
        w[y] = w[y] + terms[i]  # w̃_y ← w̃_y + x̃
        w[rival] = w[rival] - terms[i]  # w̃_ŷ ← w̃_ŷ − x̃
