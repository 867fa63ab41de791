"""The fast Gauss transform: sums of m Gaussians at n points of the plane, in m + n work.

Along each axis, exp(−(u − v)²) = exp(−u²)·exp(−v²)·Σₖ (2uv)ᵏ/k!. So the sources are gathered into
one polynomial in two variables, which is evaluated at the targets. The series is cut where the
rest is below rounding.
"""

import math
from collections.abc import Iterator

import numpy as np

from core.kernels.monomials import powers
from core.problem import EPS, Floats

# A term's rounding error grows with 2uv. Up to this it is below 1e-14, as in the plain sum.
_MAX_SPREAD = 64.0
# What the series costs before its first point, counted in kernel values.
_OVERHEAD = 100_000
# Points are taken this many at a time, so that their tables of powers stay in the cache.
_TILE = 1024


def gauss_sums(sources: Floats, weights: Floats, targets: Floats, gamma: float) -> Floats | None:
    """Σ weightsᵢ exp(−γ‖sourceᵢ − z‖²) for each target z, or None if the plain sum is better."""
    m, n = len(sources), len(targets)
    if sources.shape[1] != 2 or m * n < 2 * _OVERHEAD:
        return None
    points = np.concatenate([sources, targets]).T.copy()
    points -= (points.min(axis=1, keepdims=True) + points.max(axis=1, keepdims=True)) / 2
    radii = np.abs(points).max(axis=1, keepdims=True)
    spreads = 2 * gamma * radii[:, 0] ** 2
    if not (spreads.min() > 0 and spreads.max() <= _MAX_SPREAD):
        return None
    across, up = map(_factors, spreads)
    p, q = len(across), len(up)
    # In kernel values, a point costs about 1/25 for each product of terms and ½ for each power.
    if _OVERHEAD + (m + n) * (p * q / 25 + (p + q) / 2) > m * n:
        return None

    envelope = np.exp(-gamma * (points * points).sum(axis=0))
    points /= radii
    masses, moments, sums = weights * envelope[:m], np.zeros((q, p)), np.empty(n)
    for tile, xs, ys in _tiled_powers(points[:, :m], p, q):
        moments += (ys * masses[tile]) @ xs.T
    moments *= np.outer(up, across)
    for tile, xs, ys in _tiled_powers(points[:, m:], p, q):
        sums[tile] = np.einsum("ij,ij->j", moments @ xs, ys)
    return np.asarray(sums * envelope[m:])


def _factors(spread: float) -> Floats:
    """spreadᵏ/k!, until Bernstein's bound on this Poisson tail is below rounding."""
    third = -math.log(EPS) / 3
    count = math.ceil(spread + third + math.sqrt(third**2 + 6 * third * spread))
    return np.append(1.0, spread / np.arange(1, count)).cumprod()


def _tiled_powers(points: Floats, p: int, q: int) -> Iterator[tuple[slice, Floats, Floats]]:
    for start in range(0, points.shape[1], _TILE):
        tile = slice(start, start + _TILE)
        yield tile, powers(points[0, tile], p), powers(points[1, tile], q)
