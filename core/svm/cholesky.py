"""Cholesky factors of a Gram matrix that never hold the matrix itself."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.problem import Floats
from core.progress import report
from core.svm.rows import GramRows

# Pivots are chosen among this many points at a time. Half or double is as quick on noisy moons.
_CANDIDATES = 96
# Wide enough for matrix products to run at full speed, and narrow enough to invert cheaply.
_STRIP = 210
# A factor of more rows than this takes long enough to report on.
_SLOW = 4000
# Up to this many rows, a call of LAPACK is quicker than more halving.
_SMALL = 56


def low_rank(K: GramRows, diagonal: Floats, error: float, max_rank: int) -> tuple[Floats, float]:
    """G, a row for each point, and the largest entry of K − GGᵀ: `error` if the rank allows."""
    factor, rank, left = np.empty((max_rank, len(diagonal))), 0, diagonal.copy()
    everyone = np.arange(len(diagonal))
    while rank < max_rank and len(unexplained := (left > error).nonzero()[0]):
        # The worst points tend to be neighbours, which one pivot explains, so spread the choice.
        ranked = unexplained[np.argsort(-left[unexplained])]
        candidates = ranked[:: 1 + len(ranked) // _CANDIDATES]
        known = factor[:rank, candidates]
        block = K.block(candidates, candidates) - known.T @ known
        pivots, triangle = _pivoted_cholesky(block, error / 2, max_rank - rank)
        rows = K.block(candidates[pivots], everyone) - known[:, pivots].T @ factor[:rank]
        new = np.matmul(np.linalg.inv(triangle), rows, out=factor[rank : rank + len(pivots)])
        left -= np.einsum("ij,ij->j", new, new)
        left[candidates[0]] = 0
        rank += len(pivots)
    return factor[:rank].T, float(left.max())


def _pivoted_cholesky(K: Floats, error: float, max_rank: int) -> tuple[list[int], Floats]:
    """The pivots, and the Cholesky factor of their rows and columns."""
    factor, left = np.zeros_like(K), K.diagonal().copy()
    pivots: list[int] = []
    for rank in range(min(max_rank, len(K))):
        if left[pivot := int(left.argmax())] <= error:
            break
        factor[rank] = row = (K[pivot] - factor[:rank, pivot] @ factor[:rank]) / left[pivot] ** 0.5
        left -= row * row
        pivots.append(pivot)
    return pivots, factor[: len(pivots), pivots].T


class Cholesky[F: np.floating]:
    """UᵀU = K + ridge, in strips of rows. It holds one triangle, and does half the work of LU.

    `upper(block)` gives a new array of those rows of K, from the diagonal on, in either precision.
    It may end before the last column if only zeros follow, but not before an earlier strip ends.
    """

    def __init__(self, upper: Callable[[slice], NDArray[F]], ridge: NDArray[F]) -> None:
        size = len(ridge)
        height = math.ceil(size / math.ceil(size / _STRIP))
        # Each strip's rows, the inverse of its corner's transpose, and the rest of it.
        self._strips: list[tuple[slice, NDArray[F], NDArray[F]]] = []
        for start in range(0, size, height):
            if size > _SLOW:
                report(f"Solving for {size:,} weights", start / size)
            strip = upper(block := slice(start, min(start + height, size)))
            strip.flat[:: strip.shape[1] + 1] += ridge[block]
            for earlier, _, right in self._strips:
                if (above := right[:, start - earlier.stop :]).size:
                    strip[: above.shape[1], : above.shape[1]] -= above[:, :height].T @ above
            inverse = _inverse_factor(strip[:, :height])
            self._strips.append((block, inverse, inverse @ strip[:, height:]))

    def solve(self, x: NDArray[F]) -> NDArray[F]:
        """(K + ridge)⁻¹ x, in place."""
        *strips, (last, corner, _) = self._strips
        for block, inverse, right in strips:
            x[block] = part = inverse.dot(x[block])
            x[block.stop : block.stop + right.shape[1]] -= part.dot(right)
        x[last] = corner.dot(x[last]).dot(corner)
        for block, inverse, right in reversed(strips):
            later = x[block.stop : block.stop + right.shape[1]]
            x[block] = (x[block] - right.dot(later)).dot(inverse)
        return x


@cache
def _border(size: int) -> Floats:
    return np.eye(2 * size, k=-size) + 1e250 * np.eye(2 * size)


def _inverse_factor[F: np.floating](K: NDArray[F]) -> NDArray[F]:
    """L⁻¹, where LLᵀ = K. NumPy has no call that inverts a triangle, so this works by halves."""
    if (size := len(K)) <= _SMALL:
        # The factor of [[K, I], [I, anything large]] has L⁻ᵀ under L.
        bordered = _border(size).copy()
        bordered[:size, :size] = K
        return np.linalg.cholesky(bordered)[size:, :size].T.astype(K.dtype)
    half, inverse = len(K) // 2, np.zeros(K.shape, K.dtype)
    inverse[:half, :half] = first = _inverse_factor(K[:half, :half])
    below = K[half:, :half] @ first.T
    inverse[half:, half:] = second = _inverse_factor(K[half:, half:] - below @ below.T)
    inverse[half:, :half] = second @ (-below @ first)
    return inverse
