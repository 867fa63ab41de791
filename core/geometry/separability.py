"""Whether two classes can be separated, with the evidence when they can't.

They can exactly when the convex hull of the yᵢx̃ᵢ misses the origin, and then its nearest point
gives both the best separator w_f and its ρ. Small dimensions are decided in whole numbers.
"""

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.geometry.nearest import ActiveSet, Exact, Ratio, Rounded, wolfe
from core.kernels import LINEAR, Kernel, Linear, Polynomial
from core.kernels.monomials import monomials
from core.problem import EPS, Floats, Indices, InvalidInput, augmented, finite, frozen

# Whole numbers grow longer with each row eliminated, so exact systems are kept to about ten rows.
MAX_EXACT_FEATURES = 8
_MAX_EXACT_ACTIVE = 12
# A guard against cycling on rounding error; exact arithmetic needs none.
_STEPS_PER_FEATURE = 50
Reading = Callable[[float], Ratio]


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


class NotSeparableThroughOrigin(NotSeparable):
    """With these `weights`, which sum to 1, the mean of the yᵢxᵢ is `point`, the origin."""

    def __str__(self) -> str:
        return "With no bias, the classes can't be separated: the hull of the y·x holds the origin."


class Separator(NamedTuple):
    """A unit vector in the augmented space, and 1/ρ² for it."""

    direction: Floats
    inverse_square: Fraction


def best_separator(X: Floats, y: Floats) -> Separator:
    """The w_f with the largest ρ. Raises NotSeparable."""
    if X.shape[1] <= MAX_EXACT_FEATURES:
        exact = _exact_verdict(X, y)
        unit = max(map(abs, exact.normal))
        direction = np.array([x / unit for x in exact.normal])
        inverse_square = Fraction(sum(x * x for x in exact.normal), exact.level**2)
        return Separator(direction / math.hypot(*direction), inverse_square)

    points = y[:, None] * augmented(X)
    best = separator_along(X, y, _rounded_wolfe(points)[0].normal)
    # A ρ above 1e-8 of the points' size still has half its digits.
    if best and best.inverse_square < (1e8 / np.abs(points).max()) ** 2:
        return best
    # Rescaling the columns keeps the verdict and makes it safe, but it changes which w_f is best.
    found = [s for s in (best, separator_along(X, y, _rounded_verdict(X, y, any_plane=False))) if s]
    if not found:
        raise InvalidInput(
            "The classes come so close that floating point can't tell whether they are separable."
        )
    return min(found, key=lambda separator: separator.inverse_square)


def best_through_origin(X: Floats, y: Floats) -> Separator:
    """The w_f with the largest ρ among those with no bias. Raises NotSeparableThroughOrigin."""
    # With each point's mirror image in the other class, the best w₀ is 0 by symmetry.
    try:
        direction, inverse_square = best_separator(np.vstack([X, -X]), np.append(y, -y))
    except NotSeparable as evidence:
        weights = evidence.weights.reshape(2, -1).mean(axis=0)
        raise NotSeparableThroughOrigin(frozen(weights), frozen(0 * X[0] + 0.0)) from None
    return Separator(direction[:-1] / math.hypot(*direction[:-1]), inverse_square)


def separator_along(X: Floats, y: Floats, w: Floats, bias: bool = True) -> Separator | None:
    """w with its exact ρ, or None if it doesn't separate the classes."""
    if not (largest := np.abs(w).max()):
        return None
    # Scaling by a power of two is exact.
    w = np.ldexp(w, -math.frexp(largest)[1])
    points = y[:, None] * augmented(X, bias)
    heights, rounding = finite(points @ w), EPS * len(w) * (np.abs(points) @ np.abs(w))
    lowest = np.unique(points[heights - rounding <= (heights + rounding).min()], axis=0)
    (whole_w, _), (whole_points, unit) = _in_whole_units(w), _in_whole_units(lowest)
    if (least := min(whole_points @ whole_w) * unit) <= 0:
        return None
    return Separator(w / math.hypot(*w), whole_w @ whole_w / least**2)


def _in_whole_units(values: Floats) -> tuple[NDArray[Any], Fraction]:
    """Python's whole numbers, which are exactly the values once multiplied by the unit."""
    mantissas, exponents = np.frexp(values)
    least = int(exponents.min())
    whole = np.ldexp(mantissas, 53).astype(np.int64).astype(object)
    return whole << (exponents - least).astype(object), Fraction(2) ** (least - 53)


def require_separable(X: Floats, y: Floats, kernel: Kernel) -> None:
    """Raise NotSeparable if there is proof that no hard margin exists."""
    if isinstance(kernel, Linear):
        (_exact_verdict if X.shape[1] <= MAX_EXACT_FEATURES else _rounded_verdict)(X, y)
        return
    if (lifted := kernel.lift(X)) is not None:
        try:
            require_separable(lifted, y, LINEAR)
        except NotSeparable as evidence:
            raise NotSeparable(evidence.weights, None) from None
    # For RBF and Laplacian kernels this is the only way to fail.
    order = np.lexsort(X.T)
    clashes = (X[order[1:]] == X[order[:-1]]).all(axis=1) & (y[order[1:]] != y[order[:-1]])
    if clashes.any():
        raise _evidence(X, y, dict.fromkeys(order[clashes.argmax() :][:2], 1), in_plane=False)
    if isinstance(kernel, Polynomial) and kernel.has_few_features(*X.shape):
        exponents, _ = kernel.expansion(X.shape[1])
        # The polynomials up to a degree are the same set about any origin; homogeneous ones aren't.
        moved = X - X.mean(axis=0) * (kernel.coef0 != 0)
        exponents = exponents[exponents.any(axis=1)]
        features = monomials(moved / _nonzero(np.abs(moved).max(axis=0)), exponents)
        _rounded_verdict(features, y, (X, exponents))


def _as_typed(x: float) -> Ratio:
    return Decimal(repr(x)).as_integer_ratio()


def _exact_verdict(X: Floats, y: Floats) -> Exact:
    points = y[:, None] * augmented(X)

    def decide(read: Reading) -> Exact:
        exact = Exact(points, lambda i: list(map(read, points[i].tolist())))
        active = wolfe(exact, {0: 0})
        if not exact.level:
            raise _evidence(X, y, active, in_plane=True)
        return exact

    exact = decide(float.as_integer_ratio)
    # 0.1, 0.2 and 0.3 are evenly spaced on paper but not in binary. Such a gap is no separation.
    if exact.level / max(map(abs, exact.normal)) <= 16 * EPS * np.abs(points).max():
        decide(_as_typed)
    return exact


def _rounded_verdict(
    features: Floats,
    y: Floats,
    source: tuple[Floats, Indices] | None = None,
    *,
    any_plane: bool = True,
) -> Floats:
    """A w̃ that separates if any can be found. `source` is the points and powers of monomials."""
    origin = features.mean(axis=0)
    scales = _nonzero(np.abs(features - origin).max(axis=0))
    points = y[:, None] * augmented((features - origin) / scales)
    rounded, active = _rounded_wolfe(points, any_plane=any_plane)
    w = rounded.normal[:-1] / scales
    if np.linalg.norm(rounded.plane) <= 8 * EPS:
        X, exponents = source or (features, np.eye(len(w), dtype=np.intp))
        active = {i: weight for i, weight in active.items() if weight > 8 * EPS}
        members = list(active)
        if len(members) <= _MAX_EXACT_ACTIVE:
            active = _exact_meeting(X[members], y[members], exponents)
            active = {members[i]: weight for i, weight in active.items()}
        elif np.linalg.cond(rounded.rows[members]) * EPS > min(active.values()):
            active = {}
        if active:
            raise _evidence(X, y, active, in_plane=source is None)
    return np.append(w, rounded.normal[-1] - w @ origin)


def _rounded_wolfe(points: Floats, *, any_plane: bool = False) -> tuple[Rounded, ActiveSet]:
    points = points / np.abs(points).max()
    points /= np.linalg.norm(points, axis=1).max()
    rounded, steps = Rounded(points, any_plane=any_plane), _STEPS_PER_FEATURE * points.shape[1]
    active = wolfe(rounded, {0: 0}, steps)
    if rounded.basis:  # only a new one has the last word
        rounded.basis = None
        active = wolfe(rounded, active, steps)
    return rounded, active


def _exact_meeting(X: Floats, y: Floats, exponents: Indices) -> ActiveSet:
    """Weights at which the hulls of these few points' monomials meet; empty if they don't."""
    for read in (float.as_integer_ratio, _as_typed):
        rows = [
            [
                int(label)
                * math.prod(Fraction(*read(x[k])) ** int(row[k]) for k in row.nonzero()[0])
                for row in [*exponents, 0 * exponents[0]]
            ]
            for x, label in zip(X.tolist(), y, strict=True)
        ]
        ratios = [[value.as_integer_ratio() for value in row] for row in rows]
        # With nothing for floats to go by, every point is checked exactly.
        exact = Exact(np.zeros((len(X), len(exponents) + 1)), ratios.__getitem__)
        active = wolfe(exact, {0: 0})
        if not exact.level:
            return active
    return {}


def _evidence(X: Floats, y: Floats, active: ActiveSet, *, in_plane: bool) -> NotSeparable:
    weights = np.zeros(len(y))
    weights[list(active)] = [float(weight) for weight in active.values()]
    weights /= np.where(y > 0, weights[y > 0].sum(), weights[y < 0].sum())
    return NotSeparable(frozen(weights), frozen(weights[y > 0] @ X[y > 0]) if in_plane else None)


def _nonzero(scales: Floats) -> Floats:
    return np.where(scales > 0, scales, 1)
