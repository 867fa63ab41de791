"""The dual problem, shared by SMO and coordinate ascent.

Maximise D(c) = Σ cᵢ − ½ ΣΣ yᵢcᵢ k(xᵢ, xⱼ) yⱼcⱼ subject to Σ cᵢyᵢ = 0 and 0 ≤ cᵢ ≤ C = 1/(2nλ).
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.geometry.separability import NotSeparable, require_separable
from core.kernels import Kernel, Linear
from core.model import LinearModel
from core.objective import hinge, intercept_range, upper_bound
from core.problem import EPS, Floats, frozen, labelled
from core.solvers.gram import Gram
from core.solvers.progress import SvmStep, as_lambda
from core.steps import Stop, counted
from core.svm.certificate import GAP
from core.svm.indefinite import MAX_CHECKED, is_psd

NOT_PSD = Stop(
    "not_psd",
    "The Gram matrix is not positive semi-definite, so no optimum can be proved; "
    "change the kernel or its parameters.",
)
UNCHECKED = Stop(
    "stalled",
    f"No optimum can be proved with this kernel on more than {MAX_CHECKED:,} points; "
    "use fewer points or another kernel.",
)
STALLED = Stop(
    "stalled",
    "Rounding error hides any further progress, so the optimum is not proved; "
    "centre and rescale the points, or raise λ.",
)


@dataclass(frozen=True, eq=False, repr=False)
class DualStep(SvmStep):
    """`c` is feasible at every step, and the model's b is the best one for its w."""

    c: Floats


class Dual:
    """The problem. Its solvers hold c and the `scores` w·φ(xᵢ), where w = Σ cⱼyⱼ φ(xⱼ)."""

    def __init__(self, X: ArrayLike, y: ArrayLike, lam: float, kernel: Kernel) -> None:
        X, self.y = labelled(X, y, both_classes=True)
        self.lam = as_lambda(lam)
        self.C = upper_bound(len(X), self.lam)
        # Moving the origin changes only a linear model's b, and saves the digits of far data.
        self.origin = X.mean(axis=0) * isinstance(kernel, Linear)
        self.gram = Gram(X - self.origin, kernel)
        self.lengths = np.sqrt(np.abs(self.gram.diagonal))
        self.longest = float(self.lengths.max())
        self.psd = is_psd(X, kernel)
        self.obstacle = _obstacle(X, self.y, self.lam, kernel, self.psd)
        # A class is picked out ten times as fast where its points lie together.
        self._by_class, self._sorted_y = self.y.argsort(kind="stable"), np.sort(self.y)

    def intercept(self, scores: Floats) -> float:
        scores, y = scores.take(self._by_class), self._sorted_y
        if self.lam:
            return sum(intercept_range(scores, y)) / 2
        return float(scores[y > 0].min() + scores[y < 0].max()) / 2

    def step(
        self,
        t: int,
        c: Floats,
        scores: Floats,
        touched: list[int],
        work: int,
        b: float | None = None,
    ) -> DualStep:
        """The step keeps `c`, which must not change after. `b` is the `intercept`, if known."""
        # Where the terms of w cancel on paper, what rounding leaves of them is no boundary.
        cancelled = np.abs(scores).max() <= 4 * EPS * float(c @ self.lengths) * self.longest
        scores = 0 * scores if cancelled else scores
        b = self.intercept(scores) if cancelled or b is None else b
        weights = c * self.y
        margins = self.y * (scores - b)
        square = float(weights @ scores)
        dual = float(c.sum()) - square / 2
        if self.lam:
            primal, dual = hinge(margins) + self.lam * square, 2 * self.lam * dual
        else:
            least = float(margins.min())
            primal = square / least / least / 2 if least > 0 and square > 0 else math.inf
        model = self.gram.model(0 * weights if cancelled else weights, b)
        if isinstance(model, LinearModel):
            model = LinearModel(model.w, b + float(model.w @ self.origin))
        gap = max(0.0, 1 - dual / primal) if primal > 0 else 1.0
        return DualStep(
            t=t,
            model=model,
            touched=frozen(np.array(touched, dtype=np.intp)),
            primal=primal,
            dual=dual if self.psd else None,
            gap=gap if self.psd else None,
            margins=frozen(margins),
            norm=math.sqrt(max(square, 0)),
            work=work,
            c=frozen(c),
        )

    def verdict(self, step: DualStep) -> Stop | None:
        """Optimal if the gap proves it, stalled if rounding is all that is left of the gap."""
        # Rounding is only weighed near the end, as that takes a pass over the points.
        if step.gap is None or step.gap > 1e-3:
            return None
        rounding = EPS * float(step.c @ self.lengths) * self.lengths[step.c > 0]
        gap_error = rounding.sum() / len(self.y) / step.primal if self.lam else 2 * rounding.max()
        if step.gap + gap_error <= GAP:
            updates = counted(step.t, "update")
            return Stop("optimal", f"After {updates} the gap is under {GAP:g}: this is optimal.")
        # The error is an overestimate, so a run goes on until the gap is well under it.
        return STALLED if step.gap <= gap_error / 4 else None


def _obstacle(X: Floats, y: Floats, lam: float, kernel: Kernel, psd: bool | None) -> Stop | None:
    """Why no optimum can be proved, if none can. Steps alone could never tell."""
    if not lam:
        try:
            require_separable(X, y, kernel)
        except NotSeparable:
            return Stop("not_separable", "No hard margin separates the classes; use a soft margin.")
    return {True: None, False: NOT_PSD, None: UNCHECKED}[psd]
