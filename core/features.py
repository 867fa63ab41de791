"""Feature spaces that can be looked at: exact maps of the plane into 3D, and views of the rest."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from core.kernels import LINEAR, Kernel, Polynomial
from core.model import KernelModel, LiftedModel, LinearModel, Model
from core.problem import EPS, Floats, InvalidInput, as_points, finite, frozen
from core.seeds import random_stream

# An eigendecomposition takes n² numbers and n³ time: about two seconds at this size.
MAX_GRAM_POINTS = 2000
# Past this many points, a projection finds its axes in rounds of a few vectors each.
_FEW_POINTS, _BLOCK, _MOST_ROUNDS = 400, 8, 30


@dataclass(frozen=True)
class LiftKernel(Kernel):
    """The inner product after φ(x) = (x₁, x₂, height(x)), which `text` spells."""

    text: ClassVar[str]
    always_psd = True

    @staticmethod
    @abstractmethod
    def height(X: Floats) -> Floats: ...

    def lift(self, X: Floats) -> Floats:
        return np.column_stack([_planar(X), self.height(X)])

    def _values(self, X: Floats, Z: Floats) -> Floats:
        return np.asarray(self.lift(X) @ self.lift(Z).T)


@dataclass(frozen=True)
class Paraboloid(LiftKernel):
    title = "Paraboloid"
    formula = "x·z + ‖x‖²‖z‖²"
    text = "x1, x2, x1^2 + x2^2"

    @staticmethod
    def height(X: Floats) -> Floats:
        return X[:, 0] ** 2 + X[:, 1] ** 2


@dataclass(frozen=True)
class Saddle(LiftKernel):
    title = "Saddle"
    formula = "x·z + x₁x₂z₁z₂"
    text = "x1, x2, x1*x2"

    @staticmethod
    def height(X: Floats) -> Floats:
        return X[:, 0] * X[:, 1]


@dataclass(frozen=True)
class FeatureMap:
    """A map φ with the coordinates `axes`, for which φ(x)·φ(z) is exactly `kernel`."""

    title: str
    axes: tuple[str, ...]
    kernel: Kernel
    kernel_formula: str
    _lift: Callable[[Floats], Floats] = field(repr=False)

    @property
    def formula(self) -> str:
        return f"({', '.join(self.axes)})"

    @np.errstate(over="ignore", invalid="ignore")
    def lift(self, X: ArrayLike) -> Floats:
        return finite(self._lift(as_points(X)))

    def plane(self, model: Model) -> LinearModel:
        """The model as a flat plane: plane.decision(lift(Z)) is model.decision(Z)."""
        if not isinstance(model, KernelModel) or model.kernel != self.kernel:
            raise InvalidInput(f"The model must be fitted with the kernel {self.kernel_formula}.")
        if isinstance(model, LiftedModel):
            return LinearModel(model.coefficients, model.b)
        return LinearModel(frozen(model.weights @ self._lift(model.support)), model.b)


def _planar(X: Floats) -> Floats:
    if X.shape[1] != 2:
        raise InvalidInput(f"This map needs points with 2 features, not {X.shape[1]}.")
    return X


def _quadratic(X: Floats) -> Floats:
    first, second = _planar(X).T
    return np.column_stack([first**2, 2**0.5 * first * second, second**2])


def _lifting(kernel: LiftKernel, height: str) -> FeatureMap:
    return FeatureMap(kernel.title, ("x₁", "x₂", height), kernel, kernel.formula, kernel.lift)


FEATURE_MAPS = {
    "quadratic": FeatureMap(
        "Quadratic", ("x₁²", "√2·x₁x₂", "x₂²"), Polynomial(2, 1, 0), "(x·z)²", _quadratic
    ),
    "paraboloid": _lifting(Paraboloid(), "x₁² + x₂²"),
    "saddle": _lifting(Saddle(), "x₁x₂"),
}


def own_map(text: str) -> FeatureMap:
    """The map that a user has typed, such as "x1^2, x2^2"."""
    from core.maps import Mapped  # the static site starts without the parser

    kernel = Mapped(text)
    axes = tuple(coordinate.text for coordinate in kernel.coordinates)
    return FeatureMap("Your own", axes, kernel, kernel.formula, kernel.lift)


@dataclass(frozen=True, eq=False)
class Projection:
    """An orthogonal 3D view of a feature space, in which the model's `plane` is true.

    The third axis is w/‖w‖, and the first two keep as much of the remaining spread as two can.
    `held` is the share of the points' variance that is left: at 1, the view loses nothing of
    them. With w = 0 the third axis is unused. `lift` places any other points in the same view.
    """

    points: Floats
    plane: LinearModel
    held: float
    lift: Callable[[ArrayLike], Floats] = field(repr=False)


def project(X: ArrayLike, model: Model) -> Projection:
    X = as_points(X)
    kernel = model.kernel if isinstance(model, KernelModel) else LINEAR
    K = _gram(X, kernel)
    if not kernel.always_psd:
        _require_psd(gram_eigenvalues(X, kernel))
    norm = squared_norm(model) ** 0.5

    def height(Z: ArrayLike) -> Floats:
        return (model.decision(Z) + model.b) / (norm or np.inf)

    heights, noise = height(X), _noise(K.diagonal())
    variances, directions = _two_largest(_centred(K - np.outer(heights, heights)), noise)
    axes = np.zeros((len(X), 2))
    for axis, k in enumerate(np.flatnonzero(variances > noise)):
        # An eigenvector's sign is arbitrary; tying it to the data keeps the view from flipping.
        sign = np.copysign(1, directions[:, k] @ X.sum(axis=1))
        axes[:, axis] = sign * directions[:, k] / np.sqrt(variances[k])
    axes -= axes.mean(axis=0)
    middle = (K.mean(axis=0) - heights.mean() * heights) @ axes

    def lift(Z: ArrayLike) -> Floats:
        up, Z = height(Z), as_points(Z)
        flat = np.column_stack([kernel.sums(X, axis, Z) for axis in axes.T])
        return np.column_stack([flat - np.outer(up, heights @ axes) - middle, up])

    points, total = lift(X), float(np.trace(_centred(K)))
    lost = total - len(X) * float(points.var(axis=0).sum())
    # A loss this small is the eigenvectors' own error.
    held = 1 - lost / total if lost > max(noise, 1e-9 * total) else 1.0
    plane = LinearModel(frozen(np.array([0, 0, norm])), model.b)
    return Projection(frozen(points), plane, held, lift)


def _two_largest(K: Floats, error: float) -> tuple[Floats, Floats]:
    """Eigenvalues, largest first, and their vectors v as columns, with ‖Kv − λv‖ ≤ `error`.

    Block Lanczos takes n² time a round. With few points, or near ties, n³ time is less.
    """
    basis = images = np.empty((len(K), 0))
    block = random_stream(0).standard_normal((len(K), _BLOCK))
    for _ in range(min(_MOST_ROUNDS, len(K) // (4 * _BLOCK)) if len(K) > _FEW_POINTS else 0):
        for _ in range(2):  # once leaves rounding errors along the basis
            block = np.linalg.qr(block - basis @ (basis.T @ block)).Q
        basis, block = np.hstack([basis, block]), K @ block
        images = np.hstack([images, block])
        values, mixes = (each[..., :-3:-1] for each in np.linalg.eigh(basis.T @ images))
        if np.linalg.norm(images @ mixes - basis @ mixes * values, axis=0).max() <= error:
            return values, basis @ mixes
    values, vectors = np.linalg.eigh(K)
    return values[:-3:-1], vectors[:, :-3:-1]


def squared_norm(model: Model) -> float:
    """‖w‖², which for a kernel model is Σ weightsᵢ w·φ(supportᵢ)."""
    if isinstance(model, LinearModel):
        return float(model.w @ model.w)
    if not len(model.weights):
        return 0.0
    return max(0.0, float(model.weights @ (model.decision(model.support) + model.b)))


def gram_eigenvalues(X: ArrayLike, kernel: Kernel) -> Floats:
    """Largest first, with an exact 0 for each that is only rounding error."""
    values = np.linalg.eigvalsh(_gram(as_points(X), kernel))[::-1].astype(np.float64)
    return frozen(np.where(np.abs(values) > _noise(values), values, 0.0))


def coordinates(X: Floats, kernel: Kernel) -> tuple[Floats, Floats]:
    """The points in an orthonormal basis of the span of their φ(xᵢ), and that basis.

    Column k of the basis holds the weights with which the φ(xᵢ) sum to its k-th vector.
    """
    values, vectors = np.linalg.eigh(_gram(X, kernel))
    _require_psd(values)
    real = values > EPS * values[-1]
    return vectors[:, real] * np.sqrt(values[real]), vectors[:, real] / np.sqrt(values[real])


def _require_psd(eigenvalues: Floats) -> None:
    if eigenvalues.min() < -_noise(eigenvalues):
        raise InvalidInput(
            "The Gram matrix is not positive semi-definite, so this kernel has no feature space."
        )


def _gram(X: Floats, kernel: Kernel) -> Floats:
    if len(X) > MAX_GRAM_POINTS:
        raise InvalidInput(
            f"This needs the whole Gram matrix, so it takes at most {MAX_GRAM_POINTS:,} points, "
            f"not {len(X):,}."
        )
    return kernel(X, X)


def _centred(K: Floats) -> Floats:
    """The Gram matrix of the same vectors with their mean taken away."""
    K = K - K.mean(axis=0)
    centred: Floats = K - K.mean(axis=1, keepdims=True)
    return centred


def _noise(values: Floats) -> float:
    return 8 * len(values) * EPS * float(np.abs(values).max())
