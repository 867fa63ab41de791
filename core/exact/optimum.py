"""A fit's optimum in fractions.

The float fit only suggests which points are on, inside and outside the margin. The equations of
that split are solved in fractions, and every optimality condition is then checked in fractions.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from numpy.typing import ArrayLike

from core.exact.features import RationalFeatures, Vector
from core.exact.simplex import Tableau
from core.kernels import LINEAR, Kernel
from core.model import KernelModel
from core.problem import InvalidInput, labelled
from core.surds import Inexact, Surd, as_typed
from core.svm import Fit

MAX_ON_MARGIN = 24
Range = tuple[Fraction, Fraction]


@dataclass(frozen=True)
class ExactFit:
    """b is the middle of `b_range`, and `c` is one optimal set, each within its `c_ranges`.

    With a polynomial kernel there is no `w`, and `polynomial` has the coefficient in f of each
    monomial, by its exponents. `margins` are the yᵢf(xᵢ), and `objective` is as a `Fit` has it.
    """

    w: tuple[Surd, ...] | None
    b: Fraction
    c: tuple[Fraction, ...]
    squared_norm: Fraction
    objective: Fraction
    margins: tuple[Fraction, ...]
    b_range: Range
    c_ranges: tuple[Range, ...]
    polynomial: Mapping[tuple[int, ...], Fraction] | None

    @property
    def margin(self) -> Surd | None:
        """1/‖w‖, unless w is 0."""
        return Surd.root(1 / self.squared_norm) if self.squared_norm else None


def exact_fit(
    X: ArrayLike, y: ArrayLike, fit: Fit, kernel: Kernel | None = None
) -> ExactFit | None:
    """None unless the optimum of this fit's problem is rational, and is proved.

    For a linear fit on the φ(x) of a map, give the points before it, and the map as `kernel`.
    """
    X, y = labelled(X, y)
    if len(y) != len(fit.c):
        raise InvalidInput(f"The fit was made on {len(fit.c)} points, not on {len(y)}.")
    kernel = fit.model.kernel if isinstance(fit.model, KernelModel) else kernel or LINEAR
    if fit.status != "optimal" or not kernel.always_psd:
        return None
    try:
        features, labels = RationalFeatures.of(X, kernel), [int(label) for label in y]
        C = _limit(fit) if fit.lam else None
        return _proved(features, labels, C, *_multipliers(features, labels, C, fit))
    except Inexact:
        return None


def _limit(fit: Fit) -> Fraction:
    """C, from whichever of λ and C was given. The other is off by a few roundings."""
    try:
        return 1 / (2 * len(fit.c) * as_typed(fit.lam, roundings=4))
    except Inexact:
        return as_typed(fit.C, roundings=4)


def _multipliers(
    features: RationalFeatures, y: list[int], C: Fraction | None, fit: Fit
) -> tuple[list[Fraction], list[Range]]:
    """Solves Σ cᵢyᵢ = 0, and yᵢf(xᵢ) = 1 for the points on the margin."""
    c = [C if C and state < 0 else Fraction(0) for state in fit.states]
    ranges = [(value, value) for value in c]
    on = [i for i, state in enumerate(fit.states) if state == 0]
    if len(on) > MAX_ON_MARGIN:
        raise Inexact
    if not on:
        return c, ranges

    rows, weights = features.rows, [value * label for value, label in zip(c, y, strict=True)]
    known = features.combined(weights)
    # Each row says w·φ(xᵢ) − yᵢ = b. Taking the first from the others leaves b out.
    first, *others = (
        [y[j] * features.inner(rows[j], rows[i]) for j in on]
        + [y[i] - features.inner(known, rows[i])]
        for i in on
    )
    equations = [[a - b for a, b in zip(row, first, strict=True)] for row in others]
    tableau = Tableau([*equations, [*(Fraction(y[j]) for j in on), -sum(weights, Fraction(0))]])

    # Of many optimal sets, the fit's own if its free entries are simple fractions.
    own = {k: Fraction(fit.c[on[k]]).limit_denominator(10_000) for k in tableau.free}
    chosen = tableau.solution(own)
    spans = [(value, value) for value in chosen]
    if own:
        tableau = _within(tableau, C)
        is_own = all(abs(own[k] - fit.c[on[k]]) <= 1e-7 * fit.c.max() for k in own)
        if not is_own or min(chosen) < 0 or (C and max(chosen) > C):
            chosen = tableau.solution()
        spans = [(tableau.extreme(k, -1), tableau.extreme(k, 1)) for k in range(len(on))]
    for k, i in enumerate(on):
        c[i], ranges[i] = chosen[k], spans[k]
    return c, ranges


def _within(tableau: Tableau, C: Fraction | None) -> Tableau:
    """At a solution with 0 ≤ cᵢ ≤ C. Each upper limit is an equation with an unknown of its own."""
    if C:
        m = tableau.width
        limits = [[Fraction(j % m == k) for j in range(2 * m)] + [C] for k in range(m)]
        tableau = Tableau(
            [[*row[:-1], *[Fraction(0)] * m, row[-1]] for row in tableau.rows] + limits
        )
    tableau.make_feasible()
    return tableau


def _proved(
    features: RationalFeatures, y: list[int], C: Fraction | None, c: Vector, ranges: list[Range]
) -> ExactFit:
    """Raises Inexact unless c is feasible and some b meets every point's condition."""
    weights = [value * label for value, label in zip(c, y, strict=True)]
    if sum(weights) or min(c) < 0 or (C and max(c) > C):
        raise Inexact
    u = features.combined(weights)
    scores = [features.inner(u, row) for row in features.rows]
    # cᵢ < C needs yᵢf ≥ 1, and cᵢ > 0 needs yᵢf ≤ 1. Each is a limit on b.
    floors, ceilings = list[Fraction](), list[Fraction]()
    for value, label, score in zip(c, y, scores, strict=True):
        if value != C:
            (ceilings if label > 0 else floors).append(score - label)
        if value > 0:
            (floors if label > 0 else ceilings).append(score - label)
    if (low := max(floors)) > (high := min(ceilings)):
        raise Inexact

    b, square = (low + high) / 2, features.inner(u, u)
    margins = tuple(label * (score - b) for label, score in zip(y, scores, strict=True))
    slack = sum(1 - margin for margin in margins if margin < 1)
    w, polynomial = None, None
    if features.monomials is None:
        w = tuple(Surd(a, int(factor)) for a, factor in zip(u, features.factors, strict=True))
    else:
        terms = zip(features.monomials, features.factors, u, strict=True)
        polynomial = {powers: factor * a if any(powers) else -b for powers, factor, a in terms}
    objective = (square / 2 + C * slack) / (C * len(y)) if C else square / 2
    return ExactFit(
        w, b, tuple(c), square, objective, margins, (low, high), tuple(ranges), polynomial
    )
