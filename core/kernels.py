"""The kernels. Each is defined once; the app builds its controls from `KERNELS`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import ClassVar

import numpy as np

from core.problem import Floats, as_count, as_number


@dataclass(frozen=True)
class Parameter:
    """A kernel parameter, with the range worth exploring on a slider."""

    symbol: str
    low: float
    high: float
    log: bool = False
    whole: bool = False


PARAMETERS = {
    "gamma": Parameter("γ", 0.001, 100, log=True),
    "degree": Parameter("degree", 1, 10, whole=True),
    "coef0": Parameter("coef0", -5, 5),
}


@dataclass(frozen=True)
class Kernel(ABC):
    title: ClassVar[str]
    formula: ClassVar[str]

    def __post_init__(self) -> None:
        for name in self.parameters():
            value, parameter = getattr(self, name), PARAMETERS[name]
            if parameter.whole:
                as_count(value, name, low=1)
            else:
                as_number(value, name, low=0 if parameter.log else -np.inf, strict=True)

    @classmethod
    def parameters(cls) -> tuple[str, ...]:
        return tuple(field.name for field in fields(cls))

    @abstractmethod
    def __call__(self, X: Floats, Z: Floats) -> Floats:
        """The matrix of k(x, z), with a row for each x in X and a column for each z in Z."""


@dataclass(frozen=True)
class Linear(Kernel):
    title = "Linear"
    formula = "x·z"

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return X @ Z.T


@dataclass(frozen=True)
class Polynomial(Kernel):
    title = "Polynomial"
    formula = "(γ x·z + coef0)^degree"
    degree: int = 3
    gamma: float = 1.0
    coef0: float = 1.0

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return (self.gamma * (X @ Z.T) + self.coef0) ** self.degree


@dataclass(frozen=True)
class RBF(Kernel):
    title = "RBF"
    formula = "exp(−γ‖x − z‖²)"
    gamma: float = 1.0

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return np.asarray(np.exp(-self.gamma * ((X[:, None] - Z[None]) ** 2).sum(axis=2)))


@dataclass(frozen=True)
class Laplacian(Kernel):
    title = "Laplacian"
    formula = "exp(−γ‖x − z‖₁)"
    gamma: float = 1.0

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return np.asarray(np.exp(-self.gamma * np.abs(X[:, None] - Z[None]).sum(axis=2)))


@dataclass(frozen=True)
class Sigmoid(Kernel):
    title = "Sigmoid"
    formula = "tanh(γ x·z + coef0)"
    gamma: float = 1.0
    coef0: float = 0.0

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return np.tanh(self.gamma * (X @ Z.T) + self.coef0)


LINEAR = Linear()
KERNELS: dict[str, type[Kernel]] = {
    kernel.title.lower(): kernel for kernel in (Linear, Polynomial, RBF, Laplacian, Sigmoid)
}
