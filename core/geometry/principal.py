"""Few axes for points of many features."""

import numpy as np

from core.problem import Floats
from core.seeds import random_stream

# Past this many features, work that is cubic in their number is worth avoiding.
_FEW_FEATURES = 200
_TRIAL_AXES, _ROUNDS = 12, 6


def in_span(X: Floats) -> tuple[Floats | None, Floats]:
    """Orthonormal columns that span few points of many features, and the points along those.

    Lengths and inner products stay as they are. Other points come back unchanged, with None.
    """
    if X.shape[1] <= max(_FEW_FEATURES, 2 * len(X)):
        return None, X
    basis, triangle = np.linalg.qr(X.T)
    return basis, triangle.T


def principal_axes(X: Floats) -> Floats:
    """The two directions of most spread, as columns. Of many features, they are only near those."""
    centred = X - X.mean(axis=0)
    centred /= np.ldexp(1.0, np.frexp(max(centred.max(), -centred.min()))[1])
    basis = None
    if X.shape[1] > _FEW_FEATURES:
        # Subspace iteration: each round turns the basis towards the largest eigenvectors.
        basis = random_stream(0).standard_normal((X.shape[1], _TRIAL_AXES))
        for _ in range(_ROUNDS):
            basis = np.linalg.qr(centred.T @ (centred @ basis)).Q
        centred = centred @ basis
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, :-3:-1]
    axes = axes if basis is None else basis @ axes
    # An eigenvector's sign is arbitrary, and a link should look the same everywhere.
    return np.asarray(axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]]))
