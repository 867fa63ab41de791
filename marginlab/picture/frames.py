"""What a view gives the stage to show. stage/web/types.d.ts mirrors these shapes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

Mark = dict[str, Any]  # see marks.py
Block = dict[str, Any]  # see blocks.py
Panel = list[list[Block]]  # rows of blocks


@dataclass
class TableColumn:
    title: str
    values: Any  # an array of numbers, or a list of texts
    names: Sequence[str] | None = None  # words for the values 0, 1, 2 and so on


@dataclass
class Frame:
    """One step. `says`, `formula` and `facts` are HTML, so a user's text must be escaped."""

    says: str
    formula: str = ""
    facts: str = ""
    marks: list[Mark] = field(default_factory=list)
    t: int | None = None
    columns: list[TableColumn] = field(default_factory=list)  # a value for each point
    cursors: dict[str, float] = field(default_factory=dict)  # where charts mark this step
    shows: dict[str, float] = field(default_factory=dict)  # values for controls to show
    captions: dict[str, str] = field(default_factory=dict)  # in place of the charts' own
    traces: dict[str, dict[str, Any]] = field(default_factory=dict)  # what changes in charts
    panel: Panel = field(default_factory=list)  # blocks that are about this step alone


@dataclass
class Pick:
    """Lets the user pick points; their indices go into a scene field."""

    field: str
    label: str
    current: Sequence[int]
    keep: int | None = None
    urgent: bool = False  # the page waits for a pick, so the stage takes up that tool
    stepwise: bool = False  # each pick is a step of the run, so a new one follows the step shown


@dataclass
class Picture:
    frames: list[Frame]
    at: int = 0  # the frame to show
    whole: bool = True  # these are all the frames there are
    steps: int | None = 0  # the last frame's t; None until the solver has been run
    marks: list[Mark] = field(default_factory=list)  # under every frame's own
    legend: str = ""
    panel: Panel = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)  # HTML beside controls
    reciprocals: dict[str, dict[str, object]] = field(default_factory=dict)
    pick: Pick | None = None
    probe: str | None = None  # the scene field that the probe tool sets
    pace: float | None = None  # frames a second, if they aren't steps to be read one by one
    ready: bool = True  # the open tab's study can run on these points


def saying(sentence: str, marks: Sequence[Mark] = (), legend: str = "") -> Picture:
    """A picture with nothing to play."""
    return Picture([Frame(sentence, t=0)], marks=list(marks), legend=legend, ready=False)
