"""The exponents of the RBF and Laplacian kernels, without losing digits."""

import numpy as np

from core.problem import EPS, Floats, Indices

# Up to this γ‖x − centre‖², a matrix product leaves an error of under 1e-14 in exp(−γ‖x − z‖²).
_NEAR_CENTRE = 8.0
# The exponential of this is below rounding.
NEGLIGIBLE = -40.0
# So many differences fit the processor's cache.
_AT_ONCE = 65536


def summed_over_axes(term: np.ufunc, X: Floats, Z: Floats) -> Floats:
    """Σₖ term(xₖ − zₖ) for each pair. Differences are accurate however far the origin is."""
    total: Floats = X[:, :1] - np.ascontiguousarray(Z[:, 0])
    term(total, out=total)
    for axis in range(1, X.shape[1]):
        difference = X[:, axis, None] - np.ascontiguousarray(Z[:, axis])
        total += term(difference, out=difference)
    return total


def decay(exponent: Floats) -> Floats:
    """exp in place, stopping at 1e-100: arithmetic near underflow is a hundred times slower."""
    if exponent.min(initial=0) < -230:
        np.maximum(exponent, -230.0, out=exponent)
    return np.exp(exponent, out=exponent)


class Exponents:
    """−γ‖x − z‖² for any x and each z of Z, as the one matrix product 2u·v − ‖u‖² − ‖v‖².

    Here u and v are x and z, measured from Z's mean in units of 1/√γ. The product cancels digits
    where either is long. If only one is, the points are far apart, and the exponential makes the
    error vanish. So only pairs of two long ones are mended.
    """

    def __init__(self, Z: Floats, gamma: float) -> None:
        self.Z, self.gamma, self.centre = Z, gamma, np.full(len(Z), 1 / len(Z)) @ Z
        self.right, self.squares = self._lifted(Z)
        self.right[:, -2], self.right[:, -1] = -self.squares / 2, 1
        self.far = np.flatnonzero(~(self.squares <= _NEAR_CENTRE))

    def __call__(self, X: Floats, out: Floats) -> Floats:
        left, squares = self._lifted(X)
        far = np.flatnonzero(~(squares <= _NEAR_CENTRE))
        # With so few axes, differences are quicker than the product and its mending.
        if X.shape[1] <= 4 and len(far) * len(self.far) > out.size / 8:
            return np.multiply(summed_over_axes(np.square, X, self.Z), -self.gamma, out=out)
        left *= 2
        left[:, -2], left[:, -1] = 2, -squares
        np.matmul(left, self.right.T, out=out)
        if len(far) and len(self.far):
            error = 2 * EPS * left.shape[1] * (squares.max() + self.squares.max())
            rows, columns = np.nonzero(~(out[far][:, self.far] < NEGLIGIBLE - error))
            self._mend(X, far[rows], self.far[columns], out)
        return out

    def _lifted(self, X: Floats) -> tuple[Floats, Floats]:
        """A row for each u, with two columns to spare, and each ‖u‖²."""
        # NumPy is slow along short rows.
        lifted = np.zeros((len(X), X.shape[1] + 2), order="F" if X.shape[1] < 16 else "C")
        u = np.subtract(X, self.centre, out=lifted[:, :-2])
        u *= self.gamma**0.5
        return lifted, np.einsum("ij,ij->i", u, u)

    def _mend(self, X: Floats, rows: Indices, columns: Indices, out: Floats) -> None:
        for start in range(0, len(rows), count := 1 + _AT_ONCE // X.shape[1]):
            i, j = rows[start : start + count], columns[start : start + count]
            differences = X.take(i, axis=0) - self.Z.take(j, axis=0)
            out[i, j] = -self.gamma * np.einsum("ij,ij->i", differences, differences)
