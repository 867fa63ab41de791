"""Fit the SVM for one λ or for many."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from core.geometry.separability import require_separable
from core.kernels import LINEAR, Kernel
from core.objective import lambda_for, upper_bound
from core.problem import Floats, InvalidInput, as_number, labelled
from core.svm.certificate import Fit, certify, measure
from core.svm.indefinite import MAX_CHECKED, is_psd, local_maximum
from core.svm.spaces import Solution, Solved, space_of
from core.svm.working_set import attempts, carried, resume

# Within these, C and its square stay far from overflow and underflow.
SOLVABLE_LAMBDAS = (1e-100, 1e100)
# While λ changes by less than this factor, most points keep their side of the margin.
_NEAR = 2.0
# Within this factor, most support vectors stay so.
_FAR = 20.0
_NOT_PSD = (
    "The Gram matrix is not positive semi-definite, so this model is not a proved optimum; "
    "change the kernel or its parameters."
)
_UNCHECKED = (
    "This model is not proved optimal, as this kernel's Gram matrix can only be checked for "
    f"positive semi-definiteness up to {MAX_CHECKED:,} points."
)


def fit_svm(
    X: ArrayLike,
    y: ArrayLike,
    lam: float | None = None,
    kernel: Kernel = LINEAR,
    *,
    C: float | None = None,
) -> Fit:
    """Minimise J = (1/n) Σ max(0, 1 − yᵢf(xᵢ)) + λ‖w‖², and prove it.

    λ = 0 is the hard margin, which raises NotSeparable if there is none. In place of λ, give
    scikit-learn's C = 1/(2nλ).
    """
    n = 0 if C is None else len(labelled(X, y)[1])
    return next(lambda_path(X, y, [chosen_lambda(n, lam, C)], kernel))


def chosen_lambda(n: int, lam: float | None, C: float | None) -> float:
    """The λ that is given, or the one that C stands for on n points."""
    if lam is not None and C is None:
        return _as_lambda(lam)
    if lam is not None or C is None:
        raise InvalidInput("Give either lam or C = 1/(2nλ). For the hard margin, give lam=0.")
    lam, (low, high) = lambda_for(n, C), SOLVABLE_LAMBDAS
    if not low <= lam <= high:
        least, most = upper_bound(n, high), upper_bound(n, low)
        raise InvalidInput(f"C must be between {least:g} and {most:g}, not {C:g}.")
    return lam


def lambda_path(
    X: ArrayLike, y: ArrayLike, lams: Iterable[float], kernel: Kernel = LINEAR
) -> Iterator[Fit]:
    """The fit for each λ, in the given order. It is quickest when neighbours are close."""
    X, y = labelled(X, y, both_classes=True)
    if not isinstance(kernel, Kernel):
        raise InvalidInput(f"kernel must be a kernel such as RBF(gamma=1), not {kernel!r}.")
    if not np.iterable(lams):
        raise InvalidInput(f"lams must be a sequence of numbers, not {lams!r}.")
    return map(_Path(X, y, kernel).fit, [_as_lambda(lam) for lam in lams])


class _Path:
    """One problem, which remembers its last optimum.

    Overflow is not warned of on the way, since the certificate refuses what isn't finite.
    """

    @np.errstate(all="ignore")
    def __init__(self, X: Floats, y: Floats, kernel: Kernel) -> None:
        self.space, self.y, self.psd = space_of(X, kernel), y, is_psd(X, kernel)
        self.last: Solved | None = None

    @np.errstate(all="ignore")
    def fit(self, lam: float) -> Fit:
        space, y, C = self.space, self.y, upper_bound(len(self.y), lam)
        if not lam:
            require_separable(space.X, y, space.kernel)
        if not self.psd:
            return self._without_proof(lam, C)
        C = min(C, space.largest_c)
        unproved = []
        for solution in self._attempts(C):
            if (fit := certify(space, y, lam, solution)).status == "optimal":
                self.last = Solved(solution, C)
                return fit
            unproved.append(fit)
        self.last = None
        return min(reversed(unproved), key=lambda fit: fit.gap or 0)

    def _attempts(self, C: float) -> Iterator[Solution]:
        space, y, last = self.space, self.y, self.last
        if last and (solution := carried(space, y, C, last)):
            yield solution
        elif last and 1 / _NEAR < C / last.C < _NEAR:
            yield resume(space, y, C, *last)
        yield from attempts(space, y, C, last if last and 1 / _FAR < C / last.C < _FAR else None)

    def _without_proof(self, lam: float, C: float) -> Fit:
        space = self.space
        weights = local_maximum(space.X, self.y, C, space.kernel)
        fit = measure(space, self.y, lam, space.advance(space.zero(), weights, weights))
        if self.psd is None:
            return replace(fit, gap=None, status="step_limit", message=_UNCHECKED)
        return replace(fit, gap=None, status="not_psd", message=_NOT_PSD)


def _as_lambda(value: float) -> float:
    lam, (low, high) = as_number(value, "λ", low=0), SOLVABLE_LAMBDAS
    if lam and not low <= lam <= high:
        raise InvalidInput(f"λ must be 0 or between {low:g} and {high:g}, not {lam:g}.")
    return lam
