"""What a tab can hold: charts, tables and text. web/parts/panel.js has a view for each kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from marginlab.picture.wire import Tagged

# A trace, an axis or a layout, in Plotly's own schema. Plotly's classes take longer to build a
# figure than a fit takes, so these are plain dictionaries, and the tests check them against it.
Plotly = dict[str, Any]


@dataclass(frozen=True)
class Block(Tagged):
    """The `id` is unique in its tab, and is what a screen reader calls a chart or a table."""

    id: str


Panel = Sequence[Sequence[Block]]  # rows of blocks


@dataclass(frozen=True)
class Text(Block):
    html: str


@dataclass(frozen=True)
class Button(Block):
    """It sets scene fields. None puts a field back to its default."""

    label: str
    set: Mapping[str, float | None]


@dataclass(frozen=True)
class TableColumn:
    title: str
    values: NDArray[Any] | Sequence[str]
    names: Sequence[str] | None = None  # words for the values 0, 1, 2 and so on


@dataclass(frozen=True)
class Table(Block):
    """With `steps`, each row stands for that step of the run."""

    columns: Sequence[TableColumn]
    steps: Sequence[int] = ()


@dataclass(frozen=True)
class Points(Block):
    """The table in which the user types points."""


@dataclass(frozen=True)
class Answers(Block):
    """The boxes in which a student types an answer."""


@dataclass(frozen=True)
class Figure:
    data: Sequence[Plotly]
    layout: Plotly


@dataclass(frozen=True)
class Cursor:
    """Which of a frame's `cursors` run along a chart's axes. "t" is the frame's step."""

    x: str | None = None
    y: str | None = None


@dataclass(frozen=True)
class Chart(Block):
    html: str  # the caption
    figure: Figure
    cursor: Cursor = Cursor()
