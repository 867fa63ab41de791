"""Fit the SVM for one λ or for many."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from core.kernels import LINEAR, Kernel, Linear
from core.model import KernelModel, LinearModel, Model
from core.objective import hinge, intercept_range, upper_bound
from core.problem import Floats, as_number, labelled
from core.separability import require_separable
from core.svm.certificate import GAP, Fit, Status


def fit_svm(X: ArrayLike, y: ArrayLike, lam: float, kernel: Kernel = LINEAR) -> Fit:
    X, y = labelled(X, y, both_classes=True)
    lam = as_number(lam, "λ", low=0)
    C = upper_bound(len(y), lam)
    if lam == 0:
        require_separable(X, y, kernel)
    mean = X.mean(axis=0) * isinstance(kernel, Linear)
    K = kernel(X - mean, X - mean)
    c = _active_set(K * np.outer(y, y), y, C)
    scores = K @ (c * y)
    square = max(float(c * y @ scores), 0)
    low, high = intercept_range(scores, y)
    b = (low + high) / 2
    margins = y * (scores - b)
    penalty = (lam or 0.5) * square
    objective = hinge(margins) + penalty
    gap = max(0, 1 - (2 * lam or 1) * (c.sum() - square / 2) / objective)
    support = np.flatnonzero(c)
    model: Model = KernelModel(kernel, X[support], (c * y)[support], b)
    if isinstance(kernel, Linear):
        w = (c * y) @ (X - mean)
        shift = float(w @ mean)
        model, low, high = LinearModel(w, b + shift), low + shift, high + shift
    status: Status = "optimal" if gap <= GAP else "step_limit"
    message = "" if gap <= GAP else "This fit could not be proved optimal."
    psd = np.linalg.eigvalsh(K)[0] >= -1e-10 * np.abs(K).max()
    if not psd:
        status, message = "not_psd", "The Gram matrix is not positive semi-definite."
    states = np.where(abs(margins - 1) < 1e-7, 0, np.sign(margins - 1)).astype(np.intp)
    return Fit(
        model,
        c,
        C,
        lam,
        objective,
        hinge(margins),
        penalty,
        square**0.5,
        margins,
        gap if psd else None,
        status,
        message,
        (low, high),
        support,
        states,
    )


def lambda_path(
    X: ArrayLike, y: ArrayLike, lams: Iterable[float], kernel: Kernel = LINEAR
) -> Iterator[Fit]:
    return (fit_svm(X, y, lam, kernel) for lam in lams)


def _active_set(Q: Floats, y: Floats, C: float) -> Floats:
    c, free = np.zeros(len(y)), [0]
    ridge = 1e-12 * (np.abs(Q).max() or 1)
    for _ in range(20 * len(y)):
        system = np.zeros((len(free) + 1,) * 2)
        system[1:, 1:] = Q[np.ix_(free, free)] + ridge * np.eye(len(free))
        system[0, 1:] = system[1:, 0] = y[free]
        solution = np.linalg.solve(system, np.append(0, 1 - Q[free] @ c))
        step = solution[1:] * (len(free) > 1)
        with np.errstate(all="ignore"):
            room = np.where(step == 0, np.inf, np.where(step > 0, C - c[free], -c[free]) / step)
        first = int(room.argmin())
        c[free] += min(1, room[first]) * step
        if room[first] < 1:
            c[free.pop(first)] = C if step[first] > 0 else 0
            continue
        slope = 1 - Q @ c - solution[0] * y
        slope[c > 0] *= -1
        slope[free] = 0
        if slope.max() < 1e-10:
            break
        free.append(int(slope.argmax()))
    c[c < 1e-10 * c.max()] = 0
    return c
