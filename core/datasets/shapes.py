"""The geometry of the generated data sets: each shape turns random numbers into points.

Sizes are chosen to fill the square of HALF_SIDE with a clear shape. Links depend on every one.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar

import numpy as np

from core.model import LinearModel
from core.problem import Floats
from core.seeds import random_stream

# Leaves a border in a view from −5 to 5.
HALF_SIDE = 4.4
# The farthest that rounding both coordinates to two decimals can move a point.
ROUNDING = 0.0071


@dataclass(frozen=True)
class Draw:
    """Each point's label, two uniform numbers in [0, 1) and two standard normal ones."""

    y: Floats
    along: Floats
    depth: Floats
    jitter: Floats


@dataclass(frozen=True)
class Setting:
    noise: float
    margin: float
    seed: int

    @cached_property
    def line(self) -> LinearModel:
        """This seed's hidden line, with ‖w‖ = 1: slanted, and clear of the origin."""
        slant, offset, mirror, side = random_stream(self.seed, 1).random_sample(4)
        angle = math.radians(30 + 30 * slant + (90 if mirror < 0.5 else 0))
        w = np.array([math.cos(angle), math.sin(angle)])
        return LinearModel(w, math.copysign(0.7 + 0.4 * offset, side - 0.5))

    def beside_line(self, along: Floats, across: Floats) -> Floats:
        """The points at these distances along the hidden line, and across it."""
        w = self.line.w
        return np.asarray(np.outer(along, (-w[1], w[0])) + np.outer(across + self.line.b, w))


class Shape(ABC):
    knob: ClassVar[str] = "noise"

    @abstractmethod
    def place(self, draw: Draw, setting: Setting) -> Floats:
        """The points that these random numbers stand for."""

    @abstractmethod
    def bayes_error(self, setting: Setting) -> float:
        """The error rate of the best possible classifier."""

    def showcase(self, draw: Draw, setting: Setting) -> Floats:
        """The named data set, which may set a few points by design."""
        return self.place(draw, setting)


class Band(Shape):
    """Points all over the square, except within the margin of the hidden line."""

    knob = "margin"

    def place(self, draw: Draw, setting: Setting) -> Floats:
        w, b = setting.line.w, setting.line.b
        near, far = setting.margin + ROUNDING, 4.4 - draw.y * b
        across = draw.y * (near + draw.depth**1.3 * (far - near))
        # Where the parallel to the line at that distance enters and leaves the square.
        middle = -np.outer(across + b, w) / (-w[1], w[0])
        reach = HALF_SIDE / np.abs(w[::-1])
        enter, leave = (middle - reach).max(axis=1), (middle + reach).min(axis=1)
        return setting.beside_line(enter + draw.along * (leave - enter), across)

    def showcase(self, draw: Draw, setting: Setting) -> Floats:
        """Four points stand interleaved at the margin, so that no other line has a wider one."""
        n = len(draw.y)
        pinned = np.arange(n) < 4
        along = np.where(np.arange(n) < 2, 0.3, 0.7) + 0.1 * draw.y
        return self.place(
            Draw(draw.y, np.where(pinned, along, draw.along), draw.depth * ~pinned, draw.jitter),
            setting,
        )

    def bayes_error(self, setting: Setting) -> float:
        return 0.0


class Blobs(Shape):
    """A cloud on each side of the hidden line, normal across it. Noise merges the two."""

    def distance_and_spread(self, noise: float) -> tuple[float, float]:
        return 2 - 1.3 * math.sqrt(noise), 0.5 + 1.4 * math.sqrt(noise)

    def place(self, draw: Draw, setting: Setting) -> Floats:
        distance, spread = self.distance_and_spread(setting.noise)
        across = draw.y * distance + spread * draw.jitter[:, 0]
        return setting.beside_line(7 * (draw.along - 0.5), across)

    def bayes_error(self, setting: Setting) -> float:
        distance, spread = self.distance_and_spread(setting.noise)
        return math.erfc(distance / spread / math.sqrt(2)) / 2


class Outlier(Blobs):
    """Two clear clouds and one stray point. It is an accident: fresh samples have none."""

    def distance_and_spread(self, noise: float) -> tuple[float, float]:
        return 1.6, 0.3 + noise

    def showcase(self, draw: Draw, setting: Setting) -> Floats:
        X = self.place(draw, setting)
        # On the roomier side of the line, behind the other class.
        side = -math.copysign(1, setting.line.b)
        stray = np.flatnonzero(draw.y != side)[:1]
        X[stray] = setting.beside_line(np.array([1.0]), np.array([5 * side]))
        return X


@dataclass(frozen=True)
class Curves(Shape):
    """Each class lies on `curve(y, along)`, blurred by normal noise of deviation `blur`·noise."""

    curve: Callable[[Floats, Floats], Floats]
    blur: float
    least_blur: float = 0.0

    def deviation(self, setting: Setting) -> float:
        return self.least_blur + self.blur * setting.noise

    def place(self, draw: Draw, setting: Setting) -> Floats:
        return self.curve(draw.y, draw.along) + self.deviation(setting) * draw.jitter

    def bayes_error(self, setting: Setting) -> float:
        # The curves lie so far apart that a smaller blur has no error to 12 decimals either.
        return _overlap(self.curve, max(self.deviation(setting), 0.05))


# Every frame of a run asks for it, and where NumPy has no BLAS it takes a fifth of a second.
@lru_cache(maxsize=64)
def _overlap(curve: Callable[[Floats, Floats], Floats], deviation: float) -> float:
    """½ ∫ min(p₊, p₋), summed on a grid."""
    axis = np.linspace(-1, 1, 400) * (HALF_SIDE + 5 * deviation)
    along = (np.arange(400) + 0.5) / 400

    def density(label: float) -> Floats:
        centres = curve(np.full_like(along, label), along)
        first, second = np.exp(-0.5 * ((centres.T[:, :, None] - axis) / deviation) ** 2)
        mass: Floats = first.T @ second
        return mass / float(mass.sum())

    return float(np.minimum(density(1), density(-1)).sum() / 2)


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _corners(y: Floats, along: Floats) -> Floats:
    side = np.where(along < 0.5, 2.2, -2.2)
    return np.column_stack([side, side * y])


def _circles(y: Floats, along: Floats) -> Floats:
    return _polar(np.where(y > 0, 1.5, 3.7), 2 * np.pi * along)


def _moons(y: Floats, along: Floats) -> Floats:
    return np.asarray((_polar(y, np.pi * along) - np.outer(y, (0.5, 0.25))) * (2.6, 3.6))


def _spirals(y: Floats, along: Floats) -> Floats:
    # The square root spaces points evenly along an arm, which lengthens as it winds out.
    progress = np.sqrt(0.02 + 0.98 * along)
    return _polar(4.3 * y * progress, 2.75 * np.pi * progress)


XOR = Curves(_corners, blur=1.5, least_blur=0.5)
CIRCLES = Curves(_circles, blur=1.4)
MOONS = Curves(_moons, blur=1.8)
SPIRALS = Curves(_spirals, blur=0.8)
