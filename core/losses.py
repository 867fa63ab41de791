"""Losses as functions of the margin m = y·f(x), and the models that minimise

(1/n) Σ loss(yᵢf(xᵢ)) + λ‖w‖²,   with b unpenalised.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.features import coordinates, squared_norm
from core.geometry.principal import in_span
from core.kernels import LINEAR, Kernel, Linear
from core.model import KernelModel, LinearModel, Model
from core.problem import Floats, InvalidInput, as_number, augmented, frozen, labelled
from core.risk import misclassified
from core.svm import fit_svm

# A guard: a logistic fit gains about 1 of margin a step, and needs ln(1/λ) at most.
_MAX_ITERATIONS = 200


@dataclass(frozen=True)
class Loss:
    """`of` maps margins to losses. A smooth loss also has its first two `derivatives`."""

    title: str
    formula: str
    of: Callable[[Floats], Floats]
    derivatives: Callable[[Floats], tuple[Floats, Floats]] | None = None


def _logistic_derivatives(margins: Floats) -> tuple[Floats, Floats]:
    wrong, right = np.exp(-np.logaddexp(0, margins)), np.exp(-np.logaddexp(0, -margins))
    return -wrong, wrong * right


LOSSES = {
    "zero-one": Loss("Zero-one", "1 if y·f ≤ 0, else 0", lambda m: misclassified(m).astype(float)),
    "perceptron": Loss("Perceptron", "max(0, −y·f)", lambda m: np.maximum(0, -m)),
    "hinge": Loss("Hinge", "max(0, 1 − y·f)", lambda m: np.maximum(0, 1 - m)),
    "logistic": Loss(
        "Logistic", "ln(1 + exp(−y·f))", lambda m: np.logaddexp(0, -m), _logistic_derivatives
    ),
    "square": Loss(
        "Square", "(1 − y·f)²", lambda m: (1 - m) ** 2, lambda m: (2 * m - 2, np.full_like(m, 2))
    ),
}
# The zero-one loss has no slope to follow, and the perceptron loss is least at w = 0, b = 0.
FITTED_LOSSES = ("hinge", "logistic", "square")


def objective(model: Model, X: ArrayLike, y: ArrayLike, lam: float, loss: str) -> float:
    """The mean loss plus λ‖w‖² of any model, such as a line drawn by hand."""
    X, y = labelled(X, y)
    if loss not in LOSSES:
        raise InvalidInput(f"loss must be one of {', '.join(LOSSES)}, not {loss!r}.")
    penalty = as_number(lam, "λ", low=0) * squared_norm(model)
    return float(LOSSES[loss].of(y * model.decision(X)).mean()) + penalty


def fit_loss(X: ArrayLike, y: ArrayLike, lam: float, loss: str, kernel: Kernel = LINEAR) -> Model:
    """The model with the least `objective`. For the hinge loss it is `fit_svm`'s."""
    X, y = labelled(X, y, both_classes=True)
    lam = as_number(lam, "λ", low=0, strict=True)
    if loss not in FITTED_LOSSES:
        raise InvalidInput(f"loss must be one of {', '.join(FITTED_LOSSES)}, not {loss!r}.")
    if loss == "hinge":
        fit = fit_svm(X, y, lam, kernel)
        if fit.status == "not_psd":
            raise InvalidInput(fit.message)
        return fit.model
    if isinstance(kernel, Linear):
        span, along = in_span(X)
        flat = _newton(along, y, lam, LOSSES[loss])
        return flat if span is None else LinearModel(frozen(span @ flat.w), flat.b)
    features, basis = coordinates(X, kernel)
    flat = _newton(features, y, lam, LOSSES[loss])
    return KernelModel(kernel, X, frozen(basis @ flat.w), flat.b)


def _newton(X: Floats, y: Floats, lam: float, loss: Loss) -> LinearModel:
    """Newton's method, halving any step that doesn't lower the objective enough."""
    assert loss.derivatives
    origin = X.mean(axis=0)
    signed = y[:, None] * augmented(X - origin)
    penalties = np.append(np.full(X.shape[1], lam), 0)

    def value(w: Floats) -> float:
        return float(loss.of(signed @ w).mean() + penalties @ w**2)

    w = np.zeros(len(penalties))
    for _ in range(_MAX_ITERATIONS):
        slopes, curvatures = loss.derivatives(signed @ w)
        gradient = slopes @ signed / len(y) + 2 * penalties * w
        hessian = (signed.T * curvatures) @ signed / len(y)
        # The slight excess keeps the matrix regular when features repeat and λ is lost in rounding.
        hessian += np.diag(2 * penalties + 1e-14 * hessian.diagonal())
        step = -np.linalg.solve(hessian, gradient)
        now, promised = value(w), -float(gradient @ step)
        # Convergence is quadratic by now, so one last step reaches rounding error.
        if promised <= 1e-12 * now:
            w += step
            return LinearModel(frozen(w[:-1]), float(w[:-1] @ origin - w[-1]))
        # Armijo's rule, with its customary constant.
        while value(w + step) > now + 1e-4 * float(gradient @ step):
            step /= 2
        w += step
    raise InvalidInput(
        f"The {loss.title.lower()} fit is beyond float64; rescale the points or raise λ."
    )
