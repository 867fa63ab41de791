"""Sub-gradient descent on J(w, b) = (1/n) Σ max(0, 1 − yᵢf(xᵢ)) + λ‖w‖².

J does not fall at every step, and the method has no gap to tell it when it is done.
"""

import math
from collections.abc import Iterator
from itertools import count, repeat

import numpy as np
from numpy.typing import ArrayLike

from core.kernels import LINEAR
from core.model import LinearModel
from core.objective import hinge
from core.problem import EPS, Floats, Indices, as_number, frozen, labelled
from core.rounding import snapped
from core.seeds import random_stream
from core.solvers.gram import Gram
from core.solvers.progress import DIVERGED, EXPLODED, Overshoot, SvmStep, as_lambda, as_rate
from core.steps import Solver, Stop


def subgradient(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    *,
    stochastic: bool = False,
    rate: float = 1.0,
    seed: int = 0,
) -> Solver[SvmStep]:
    """A batch step looks at every point, and touches those inside the margin or beyond it.

    A stochastic step touches one point; the points are shuffled anew for each pass.
    """
    X, y = labelled(X, y, both_classes=True)
    lam, rate = as_lambda(as_number(lam, "λ", low=0, strict=True)), as_rate(rate)
    stream, everyone = random_stream(seed), np.arange(len(y))
    singles = (batch for _ in count() for batch in stream.permutation(len(y))[:, None])
    return _descend(Gram(X, LINEAR).X, y, lam, rate, singles if stochastic else repeat(everyone))


def _descend(
    X: Floats, y: Floats, lam: float, rate: float, batches: Iterator[Indices]
) -> Solver[SvmStep]:
    # With b measured at the points' mean, turning the line doesn't also shift it. J is the same.
    origin = X.mean(axis=0)
    X = X - origin
    rounding = 4 * EPS * np.abs(X).max(axis=0)  # of a mean of points, which may be 0 on paper
    spread = float((X**2).sum(axis=1).mean())
    overshoot = Overshoot(len(y))
    w, b, t, work = np.zeros(X.shape[1]), 0.0, 0, 0
    touched = np.empty(0, dtype=np.intp)
    while True:
        margins, square = frozen(y * (X @ w - b)), float(w @ w)
        J = hinge(margins) + lam * square
        model = LinearModel(frozen(w), b + float(w @ origin))
        yield SvmStep(t, model, frozen(touched), J, None, None, margins, math.sqrt(square), work)
        # J starts at 1, so a bad step leaves it at twice that.
        if J > EXPLODED or overshoot.lasts(bad_step=J > 2):
            return DIVERGED

        batch = next(batches)
        violators = np.flatnonzero(margins < 1) if len(batch) > 1 else batch[margins[batch] < 1]
        pull = y[violators] / len(batch)
        slope_w = 2 * lam * w - snapped(pull @ X.take(violators, axis=0), rounding)
        slope_b = float(pull.sum())
        if len(batch) == len(y) and not slope_b and not slope_w.any():
            return Stop("optimal", "A sub-gradient is exactly 0, which proves this optimal.")

        t, work = t + 1, work + len(batch)
        touched = violators if len(batch) > 1 else batch
        # 1/(2λt) suits w in the end, but is wild at first and no guide for the unpenalised b.
        # The 2 and the 20 are empirical, and links fix them. On 40-point data sets at λ = 0.01,
        # half or double leaves J within 2% of its optimum after 600 steps, as these do.
        slowness = math.sqrt(t) / 2
        w = w - rate / (spread * slowness + 2 * lam * t) * slope_w
        b = b - rate / (slowness + t / 20) * slope_b
