"""Checked input: every public function passes its arguments through here first."""

import math
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

# The spacing of float64 at 1. A small multiple of it in a tolerance allows for that many roundings.
EPS = 2.0**-52


class InvalidInput(ValueError):
    """The input can't be used. The message names the cause and is fit to show to a user."""


def as_points(X: ArrayLike, name: str = "X") -> Floats:
    """A read-only float64 copy of X, one finite point a row."""
    points = _as_floats(X, name)
    if points.size == 0:
        raise InvalidInput("There are no points.")
    if points.ndim != 2:
        raise InvalidInput(f"{name} must have one row per point, not the shape {points.shape}.")
    if not np.isfinite(points).all():
        row = int(np.argmin(np.isfinite(points).all(axis=1)))
        raise InvalidInput(f"Point {row + 1} has a missing or infinite coordinate.")
    return frozen(points)


def labelled(X: ArrayLike, y: ArrayLike, *, both_classes: bool = False) -> tuple[Floats, Floats]:
    """Read-only copies of the points and of their labels as ±1. Labels may also be 0 and 1."""
    points, labels = as_points(X), _as_floats(y, "y")
    if labels.shape != (len(points),):
        raise InvalidInput(f"There are {len(points)} points, but y has the shape {labels.shape}.")
    positive = labels == 1
    if not ((positive | (labels == -1)).all() or (positive | (labels == 0)).all()):
        found = ", ".join(f"{label:g}" for label in np.unique(labels)[:5])
        raise InvalidInput(f"Labels must be −1 and +1, or 0 and 1, but there are: {found}.")
    if both_classes and (positive.all() or not positive.any()):
        raise InvalidInput("All points have the same label; both classes are needed.")
    return points, frozen(np.where(positive, 1.0, -1.0))


def as_vector(values: ArrayLike, name: str, length: int) -> Floats:
    vector = _as_floats(values, name)
    if vector.shape != (length,) or not np.isfinite(vector).all():
        raise InvalidInput(f"{name} must be {length} finite numbers.")
    return frozen(vector)


def as_number(value: object, name: str, *, low: float = -math.inf, strict: bool = False) -> float:
    """A finite number that is at least `low`, or above it if `strict`."""
    if not isinstance(value, Real) or not math.isfinite(number := float(value)):
        raise InvalidInput(f"{name} must be a finite number, not {value!r}.")
    if number < low or (strict and number == low):
        limit = f"greater than {low:g}" if strict else f"at least {low:g}"
        raise InvalidInput(f"{name} must be {limit}, not {number:g}.")
    return number


def as_count(value: object, name: str, *, low: int = 0) -> int:
    if not isinstance(value, Integral) or int(value) < low:
        raise InvalidInput(f"{name} must be a whole number of at least {low}, not {value!r}.")
    return int(value)


def augmented(X: Floats, bias: bool = True) -> Floats:
    """x̃ = (x, 1): the constant goes last. With no bias, x̃ = x."""
    return np.column_stack([X, np.ones(len(X))]) if bias else X


def as_start(start: ArrayLike | None, d: int, bias: bool) -> Floats:
    """The perceptron's first w̃, which is 0 unless it is given."""
    if start is None:
        return np.zeros(d + bias)
    if (weights := _as_floats(start, "start")).shape != (d + bias,):
        constant = "and then the constant's" if bias else "and none for a constant, with no bias"
        raise InvalidInput(
            f"The start has {weights.size} weights, and needs {d + bias}: "
            f"one for each feature, {constant}."
        )
    return as_vector(weights, "start", d + bias)


def finite(values: Floats) -> Floats:
    """The same values, unless computing them overflowed."""
    if not np.isfinite(values).all():
        raise InvalidInput(
            "The numbers grow too large for floating point. "
            "Scale the points down, or lower γ or the degree."
        )
    return values


def frozen[Scalar: np.generic](array: NDArray[Scalar]) -> NDArray[Scalar]:
    """The same array, made read-only so that results can share it."""
    array.flags.writeable = False
    return array


def _as_floats(values: ArrayLike, name: str) -> Floats:
    # An array that is frozen already can be shared, which saves a copy of a large table.
    if type(values) is np.ndarray and values.dtype == np.float64 and values.base is None:
        flags = values.flags
        if flags.c_contiguous and not flags.writeable:
            return values
    try:
        return np.asarray(values).astype(np.float64, order="C", casting="same_kind")
    except TypeError, ValueError:
        raise InvalidInput(f"{name} must hold real numbers only, in rows of one length.") from None
