"""The point of a convex hull that is nearest to the origin (Wolfe's algorithm)."""

import numpy as np

from core.problem import Floats


def nearest(P: Floats) -> tuple[Floats, Floats | None]:
    """The weights of that point, and its direction unless it is the origin."""
    corral, weights = [0], np.ones(1)
    direction = P[0]
    for _ in range(100 * P.shape[1]):
        heights = P @ direction
        lowest = int(heights.argmin())
        if lowest in corral or np.linalg.norm(weights @ P[corral]) < 1e-14 * np.abs(P).max():
            break
        corral, weights = [*corral, lowest], np.append(weights, 0)
        while True:
            edges = np.linalg.lstsq((P[corral[1:]] - P[corral[0]]).T, -P[corral[0]])[0]
            target = np.append(1 - edges.sum(), edges)
            if target.min() > 0:
                break
            room = np.where(target <= 0, weights / np.maximum(weights - target, 1e-300), np.inf)
            first = int(room.argmin())
            weights = np.delete(weights + room[first] * (target - weights), first)
            del corral[first]
        weights = target
        direction = np.linalg.lstsq(P[corral], np.ones(len(corral)))[0]
    spread = np.zeros(len(P))
    spread[corral] = weights
    return spread, direction / np.linalg.norm(direction) if (P @ direction).min() > 0 else None
