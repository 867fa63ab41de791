"""Cholesky factors of a Gram matrix that never hold the matrix itself."""

import numpy as np

from core.kernels import Kernel
from core.problem import Floats

# Pivots are chosen among this many points at a time. Half or double is as quick on noisy moons.
_CANDIDATES = 96
# Wide enough for matrix products to run at full speed, and narrow enough to invert cheaply.
_BLOCK = 256


def low_rank(
    X: Floats, kernel: Kernel, diagonal: Floats, error: float, max_rank: int
) -> tuple[Floats, float]:
    """G, a row for each point, and the largest entry of K − GGᵀ: `error` if the rank allows."""
    factor, rank, left = np.empty((max_rank, len(X))), 0, diagonal.copy()
    while rank < max_rank and len(unexplained := (left > error).nonzero()[0]):
        # The worst points tend to be neighbours, which one pivot explains, so spread the choice.
        ranked = unexplained[np.argsort(-left[unexplained])]
        candidates = ranked[:: 1 + len(ranked) // _CANDIDATES]
        known = factor[:rank, candidates]
        block = kernel(X[candidates], X[candidates]) - known.T @ known
        pivots, triangle = _pivoted_cholesky(block, error / 2, max_rank - rank)
        rows = kernel(X[candidates[pivots]], X) - known[:, pivots].T @ factor[:rank]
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


def solve_gram(kernel: Kernel, X: Floats, ridge: float, right: Floats) -> Floats:
    """(K + ridge·I)⁻¹ right, holding one triangle where `np.linalg.solve` holds two squares."""
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(X), _BLOCK)]
    strips: list[Floats] = []
    inverses: list[Floats] = []
    solution = right.copy()
    for block in blocks:
        # This block's rows of L, up to the diagonal, are the columns of `strip`.
        strip = kernel(X[: block.start], X[block])
        for earlier, known, inverse in zip(blocks, strips, inverses, strict=False):
            strip[earlier] = inverse @ (strip[earlier] - known.T @ strip[: earlier.start])
        corner = kernel(X[block], X[block]) - strip.T @ strip
        corner.ravel()[:: len(corner) + 1] += ridge
        strips.append(strip)
        inverses.append(np.linalg.inv(np.linalg.cholesky(corner)))
        solution[block] = inverses[-1] @ (solution[block] - strip.T @ solution[: block.start])
    for block, strip, inverse in zip(blocks[::-1], strips[::-1], inverses[::-1], strict=True):
        solution[block] = inverse.T @ solution[block]
        solution[: block.start] -= strip @ solution[block]
    return solution
