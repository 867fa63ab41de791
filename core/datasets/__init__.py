"""The named data sets. A link names one by its recipe, so a recipe's points must never change."""

from dataclasses import dataclass, replace

import numpy as np

from core.datasets.shapes import (
    CIRCLES,
    MOONS,
    SPIRALS,
    XOR,
    Band,
    Blobs,
    Draw,
    Outlier,
    Setting,
    Shape,
)
from core.problem import Floats, InvalidInput, as_count, as_number
from core.seeds import as_seed, random_stream

# A typed n must not exhaust the memory: this many take about 100 MB to draw.
MAX_POINTS = 1_000_000
NOISE_RANGE = (0.0, 1.0)
# From the points' two decimals, up to where both classes still have room in the square.
MARGIN_RANGE = (0.01, 2.0)


@dataclass(frozen=True)
class Dataset:
    """Either a `shape` to draw points from, or fixed `rows` of x₁, x₂ and the label."""

    title: str
    shape: Shape | None = None
    rows: tuple[tuple[float, float, int], ...] = ()

    @property
    def parameters(self) -> tuple[str, ...]:
        """Which of n, noise, margin and seed change the points."""
        return ("n", self.shape.knob, "seed") if self.shape else ()


DATASETS = {
    "separable": Dataset("Separable", Band()),
    "overlap": Dataset("Overlapping", Blobs()),
    "outlier": Dataset("One outlier", Outlier()),
    "xor": Dataset("XOR", XOR),
    "circles": Dataset("Circles", CIRCLES),
    "moons": Dataset("Moons", MOONS),
    "spirals": Dataset("Spirals", SPIRALS),
    "empty": Dataset("Empty"),
    "three_points": Dataset("Three points", rows=((3, 3, 1), (4, 3, 1), (1, 1, -1))),
    "four_points": Dataset("Four points", rows=((0, 0, -1), (2, 2, -1), (2, 0, 1), (3, 0, 1))),
    "xor_corners": Dataset("XOR corners", rows=((0, 0, 1), (1, 1, 1), (0, 1, -1), (1, 0, -1))),
    "seven_points": Dataset(
        "Seven points",
        rows=((1, 0, -1), (0, 1, -1), (0, -1, -1), (-1, 0, 1), (0, 2, 1), (0, -2, 1), (-2, 0, 1)),
    ),
    "slow_pair": Dataset("Slow pair", rows=((10, 0, -1), (11, 0, 1))),
    # Each update is at a right angle to w̃, so cyclic PLA makes exactly R²/ρ² = 4 of them.
    "tight": Dataset("Bound attained", rows=((1, 0, 1), (-1, 0, -1), (0, 1, 1), (0, -1, -1))),
}


@dataclass(frozen=True)
class Distribution:
    """Where a generated data set comes from; `distribution` makes one."""

    shape: Shape
    setting: Setting

    def sample(self, n: int, stream: np.random.RandomState) -> tuple[Floats, Floats]:
        """n fresh points. Labels come in opposite pairs; given those, points are independent."""
        draw = _draw(n, stream)
        return _rounded(self.shape.place(draw, self.setting)), draw.y

    @property
    def bayes_error(self) -> float:
        """The least error rate that any classifier can have on fresh points."""
        return self.shape.bayes_error(self.setting)


def make_dataset(
    name: str, n: int = 40, noise: float = 0.2, margin: float = 0.5, seed: int = 0
) -> tuple[Floats, Floats]:
    """Points, rounded to two decimals, and their labels ±1.

    At one seed, a greater n adds points, and another noise or margin moves the same points.
    """
    source = distribution(name, noise, margin, seed)
    if source is None:
        rows = np.array(DATASETS[name].rows, dtype=np.float64).reshape(-1, 3)
        return rows[:, :2].copy(), rows[:, 2].copy()
    draw = _draw(n, random_stream(seed, 0))
    # Irrational steps cover each class evenly at every n, where chance leaves holes.
    first_of_class, rank = (draw.y != draw.y[0]).astype(np.intp), np.arange(n) // 2
    draw = replace(
        draw,
        along=(draw.along[first_of_class] + rank * (1 + 5**0.5) / 2) % 1,
        depth=(draw.depth[first_of_class] + rank * 2**0.5 + draw.depth / 3) % 1,
    )
    return _rounded(source.shape.showcase(draw, source.setting)), draw.y


def distribution(
    name: str, noise: float = 0.2, margin: float = 0.5, seed: int = 0
) -> Distribution | None:
    """The distribution behind `make_dataset` with these arguments; None for fixed points."""
    if name not in DATASETS:
        raise InvalidInput(f"There is no data set {name!r}; choose from {', '.join(DATASETS)}.")
    setting = Setting(
        _within(noise, "noise", *NOISE_RANGE),
        _within(margin, "margin", *MARGIN_RANGE),
        as_seed(seed),
    )
    shape = DATASETS[name].shape
    return Distribution(shape, setting) if shape else None


def _draw(n: int, stream: np.random.RandomState) -> Draw:
    if as_count(n, "n", low=1) > MAX_POINTS:
        raise InvalidInput(f"n must be at most {MAX_POINTS:,}, not {n:,}.")
    # One row a point, so that a point's numbers don't depend on n.
    coin, along, depth, length, turn = stream.random_sample((n, 5)).T
    y = np.where(coin < 0.5, 1.0, -1.0)
    y[1::2] = -y[:-1:2]
    # The Box–Muller transform: two uniform numbers make two normal ones.
    direction = np.column_stack([np.cos(2 * np.pi * turn), np.sin(2 * np.pi * turn)])
    return Draw(y, along, depth, np.sqrt(-2 * np.log1p(-length))[:, None] * direction)


def _rounded(X: Floats) -> Floats:
    return np.round(X, 2) + 0.0  # Adding 0 turns −0.0 into 0.0.


def _within(value: float, name: str, low: float, high: float) -> float:
    if (number := as_number(value, name, low=low)) > high:
        raise InvalidInput(f"{name} must be at most {high:g}, not {number:g}.")
    return number
