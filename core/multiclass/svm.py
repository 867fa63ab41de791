"""An SVM for each pair of classes, or for each class against the rest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.geometry.separability import NotSeparable
from core.kernels import LINEAR, Kernel
from core.multiclass.model import MulticlassModel, Sides, classified, sides_of
from core.printing import summary
from core.problem import Floats, Indices, frozen
from core.progress import part
from core.rounding import without_noise
from core.svm import Fit, fit_svm
from core.svm.certificate import FitStatus
from core.svm.fitting import chosen_lambda


class ClassesNotSeparable(NotSeparable):
    """The classifier with these `sides` has no hard margin. Other points have the weight 0."""

    sides: Sides


@dataclass(frozen=True, eq=False)
class MulticlassFit:
    """A proved `Fit` for each of the model's sides, and the indices of the points that it saw.

    All have the same C. `lam` is the λ that gives it on all n points.
    """

    model: MulticlassModel
    fits: tuple[Fit, ...]
    members: tuple[Indices, ...]
    lam: float

    def __repr__(self) -> str:
        figures = self.model.figures() | {"support_vectors": len(self.support)}
        return summary(self, status=self.status, **figures)

    @property
    def worst(self) -> Fit:
        """The fit with the weakest proof."""
        return max(self.fits, key=lambda fit: np.inf if fit.gap is None else fit.gap)

    @property
    def status(self) -> FitStatus:
        """It is optimal if every fit is."""
        return self.worst.status

    @property
    def support(self) -> Indices:
        """The points that are support vectors of any classifier."""
        each = [rows[fit.support] for rows, fit in zip(self.members, self.fits, strict=True)]
        return np.unique(np.concatenate(each))


def fit_multiclass(
    X: ArrayLike,
    y: ArrayLike,
    lam: float | None = None,
    kernel: Kernel = LINEAR,
    *,
    C: float | None = None,
    multiclass: str = "ovo",
    solver: Callable[[Floats, Floats, float, Kernel], Fit] = fit_svm,
) -> MulticlassFit:
    """As `fit_svm`, for any labels. `multiclass` is "ovo" or "ovr"; `solver` makes each fit."""
    X, classes, indices = classified(X, y)
    lam, fits, members = chosen_lambda(len(X), lam, C), [], []
    all_sides = sides_of(multiclass, len(classes))
    for k, sides in enumerate(all_sides):
        is_positive = indices == sides.positive
        rows = np.flatnonzero(is_positive | (sides.negative is None or indices == sides.negative))
        # C = 1/(2nλ) is the same for all, so fewer points have a larger λ.
        own_lam = lam * (len(X) / len(rows))
        try:
            with part(f"Fitting SVM {k + 1} of {len(all_sides)}", k, len(all_sides)):
                fit = solver(X[rows], 2.0 * is_positive[rows] - 1, own_lam, kernel)
        except NotSeparable as evidence:
            weights = np.bincount(rows, evidence.weights, len(X)).astype(np.float64)
            refusal = ClassesNotSeparable(frozen(weights), evidence.point)
            refusal.sides = sides
            raise refusal from None
        fits.append(fit)
        members.append(frozen(rows))
    # A vote or a tie must not hang on rounding noise.
    models = tuple(without_noise(fit.model, fit.X, fit.margins) for fit in fits)
    model = MulticlassModel(multiclass, classes, models)
    return MulticlassFit(model, tuple(fits), tuple(members), lam)
