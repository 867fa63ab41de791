"""Telling a value from its rounding error, so that what is 0 on paper is 0 here too."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from core.model import LinearModel, Model
from core.problem import EPS, Floats, as_points, frozen

# The exact solver proves its objective to this share, so it vouches for no finer detail of f.
_RESOLUTION = 1e-8


def snapped(values: Floats, rounding: Floats | float) -> Floats:
    """The values, with 0 for each that is within its rounding error of 0.

    On paper 0.1 + 0.2 − 0.3 is 0, and whether a score is 0 decides whether there is an update.
    """
    return np.where(np.abs(values) <= rounding, 0.0, values)


def decision_noise(margins: Floats) -> float:
    """The error in an SVM's f, given each yᵢf(xᵢ). Its unit is the margin, if f gets that far."""
    largest = float(np.abs(margins).max())
    return _RESOLUTION * min(1.0, largest) + 4 * EPS * largest


def without_noise(model: Model, X: ArrayLike, margins: Floats | None = None) -> Model:
    """An SVM's model on the points X, with 0 for a weight or a b that is only rounding error.

    `margins`, the yᵢf(xᵢ), save working out f again.
    """
    X = as_points(X) if margins is None else np.asarray(X)
    noise = decision_noise(model.decision(X) if margins is None else margins)
    if not isinstance(model, LinearModel):
        return replace(model, b=0.0) if abs(model.b) <= noise else model
    w, b, sizes = model.w, model.b, np.abs(model.w)
    # A small weight is real if its feature is in large units.
    if (small := (sizes > 0) & (sizes <= _RESOLUTION * sizes.max())).any():
        w = frozen(np.where(small & (sizes * np.ptp(X, axis=0) <= noise), 0.0, w))
        b -= float((model.w - w) @ X[0])
    return LinearModel(w, 0.0 if abs(b) <= noise + 4 * EPS * float(sizes @ np.abs(X[0])) else b)
