"""Things to draw on the plane, in data units. web/plane/marks.js has a painter for each kind.

Colours are the roles that theme.css defines, and widths are in pixels.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.kernels import PARAMETERS
from core.model import KernelModel, LinearModel, Model
from core.problem import Floats, Indices
from marginlab.picture.wire import Tagged
from marginlab.scene.setup import Setup, Viewport

Pair = tuple[float, float]
Float32s = NDArray[np.float32]
# Grid nodes across the view. A frame of a run is seen briefly, and there are many.
FINE, COARSE = 112, 48
_NOISE = 1e-9


class Entrance(TypedDict, total=False):
    """What a mark's numbers start from as its frame comes in."""

    alpha: float
    end: Pair


FADE_IN = Entrance(alpha=0)


# Not frozen, since a run has thousands of marks and a frozen one is several times as slow to make.
@dataclass(kw_only=True)
class Mark(Tagged):
    """It moves from `enter`, or from the mark with its `id` in the frame before.

    `during` is the part of the change between frames in which it moves.
    """

    shows_on_projection: ClassVar[bool] = False
    shows_with_one_feature: ClassVar[bool] = False
    id: str | None = None
    alpha: float | None = None
    enter: Entrance | None = None
    during: Pair | None = None


@dataclass
class Line(Mark):
    """Where w·x = b. `along` is how far along its visible part the label stands."""

    shows_with_one_feature = True
    w: Pair
    b: float
    color: str = "ink"
    width: float = 3
    dash: bool = False
    label: str | None = None
    along: float = 0.12


@dataclass
class Halves(Mark):
    """The two sides of w·x = b, each in its class's colour."""

    shows_with_one_feature = True
    w: Pair
    b: float


@dataclass
class Band(Mark):
    """Where w·x − b lies between −1 and 1."""

    shows_with_one_feature = True
    w: Pair
    b: float
    color: str


@dataclass
class Contour:
    level: float
    color: str
    width: float = 3
    dash: bool = False
    label: str | None = None


@dataclass
class Field(Mark):
    """f on a grid over `box`, row by row from the bottom. The stage traces the contours."""

    shows_with_one_feature = True
    values: Float32s
    columns: int
    box: Viewport
    contours: Sequence[Contour]
    shaded: bool = False


@dataclass
class Fill:
    """A tint, or else hatching that rises (1) or falls (−1)."""

    color: str
    hatch: int = 0
    label: str | None = None  # for a figure, which has no legend


@dataclass
class Regions(Mark):
    """A grid as in `Field`, whose nodes have `owners`. Each has one of the `fills`, or none.

    A node's depth falls to 0 at the border of its region, which places that between two nodes.
    """

    shows_with_one_feature = True

    owners: NDArray[np.uint8]
    depths: Float32s
    columns: int
    box: Viewport
    fills: Sequence[Fill | None]
    width: float  # of the borders

    def place(self, node: int) -> Pair:
        (left, right, bottom, top), (row, column) = self.box, divmod(node, self.columns)
        across, up = column / (self.columns - 1), row / (len(self.owners) // self.columns - 1)
        return left + across * (right - left), bottom + up * (top - bottom)


@dataclass
class Wedges(Mark):
    """`values` holds w and b for each of the colours, which is where its w·x − b is the largest."""

    shows_with_one_feature = True

    values: Floats
    colors: Sequence[str]


@dataclass
class Arrow(Mark):
    """The label stands `along` the arrow on one `side`, or past its tip if `along` is over 1."""

    start: Pair
    end: Pair
    color: str
    label: str | None = None
    width: float = 3
    along: float = 2
    side: float = 1
    both: bool = False  # a head at each end


@dataclass
class Segments(Mark):
    """`xy` holds the start and then the end of each."""

    xy: Floats
    color: str
    width: float


@dataclass
class Polygon(Mark):
    xy: Floats
    color: str
    fill: float  # its opacity
    width: float


@dataclass
class Circle(Mark):
    at: Pair
    radius: float
    color: str
    width: float
    dash: bool = False


@dataclass
class Spot(Mark):
    at: Pair
    color: str
    label: str


@dataclass
class Handles(Mark):
    """Points that can be dragged; the stage writes where they are to the scene's `field`.

    The field's numbers go on with the `rest`.
    """

    field: str
    xy: Floats
    color: str
    label: str | None = None
    rest: Sequence[float] = ()


@dataclass
class Dots(Mark):
    """Small, faint points that aren't the user's to edit."""

    shows_on_projection = True
    xy: Floats
    color: str
    square: bool = False


@dataclass
class Rings(Mark):
    """Around the user's points. `size`, or `sizes` for each ring, runs from 0 to 1."""

    shows_on_projection = True
    indices: Indices | Sequence[int]
    color: str
    size: float = 0.5
    sizes: Float32s | None = None
    labels: Sequence[str] | None = None


@dataclass
class Crosses(Mark):
    """Beside the user's points that are misclassified."""

    shows_on_projection = True
    indices: Indices


@dataclass
class Glow(Mark):
    """Behind some of the user's points."""

    shows_on_projection = True
    indices: Indices | Sequence[int]
    color: str


@dataclass
class Faded(Mark):
    """Those of the user's points that play no part."""

    shows_on_projection = True

    indices: Indices


@dataclass
class Note(Mark):
    """A remark in a corner of the plane."""

    text: str


def boundary(
    setup: Setup,
    model: Model,
    color: str,
    *,
    width: float = 3,
    dash: bool = False,
    label: str | None = None,
    along: float = Line.along,
    nodes: int = FINE,
    id: str | None = None,
) -> Mark:
    """Where f = 0, for a model of either kind."""
    if isinstance(model, LinearModel):
        return Line(*equation(model), color, width, dash, label, along, id=id)
    return Field(*sampled(setup, model, nodes), [Contour(0, color, width, dash, label)], id=id)


def equation(model: LinearModel, level: float = 0) -> tuple[Pair, float]:
    """The w and b of the line on which f = level."""
    return pair(model.w), float(model.b + level)


def sampled(setup: Setup, model: KernelModel, nodes: int) -> tuple[Float32s, int, Viewport]:
    """The values, columns and box of a `Field`. A projection shows none, so it has no values."""
    left, right, bottom, top = box = setup.reach or setup.viewport
    if setup.X.shape[1] == 1:
        along = np.linspace(left, right, 4 * nodes)[:, None]
        return float32(np.tile(_levelled(model, model.along(along)), 2)), len(along), box
    if not setup.flat:
        return np.empty(0, np.float32), 0, box
    # A narrow kernel makes islands around single points, which need a closer grid.
    gamma = min(getattr(model.kernel, "gamma", 0), PARAMETERS["gamma"].high)
    columns = round(nodes * min(max((right - left) * math.sqrt(gamma) / 40, 1), 2.5))
    rows = round(columns * min(max((top - bottom) / (right - left), 0.7), 1.4))
    values = model.grid(np.linspace(left, right, columns), np.linspace(bottom, top, rows))
    return float32(_levelled(model, values)), columns, box


def _levelled(model: KernelModel, values: Floats) -> Floats:
    """Where w = 0, f is a constant plus rounding noise, whose contours would cover the plane."""
    if not (len(model.support) and np.ptp(values) < _NOISE):
        return values
    # Far from the points an RBF's f is as level, and true. At the points it is not.
    some = model.support[:: 1 + len(model.support) // 50]
    terms = model.weights[:, None] * model.kernel(model.support, some)
    if np.abs(terms.sum(axis=0)).max() > _NOISE * np.abs(terms).sum(axis=0).max():
        return values
    return np.full_like(values, round(-model.b, 9))


def pair(values: ArrayLike) -> Pair:
    # A projection leaves out the marks that have pairs, so there any two numbers will do.
    numbers = np.asarray(values).tolist()
    return numbers[0], numbers[1] if len(numbers) > 1 else 0.0


def float32(values: Floats) -> Float32s:
    """Half the bytes, and plenty to look at."""
    return np.maximum(np.minimum(values, 1e30), -1e30).astype(np.float32)
