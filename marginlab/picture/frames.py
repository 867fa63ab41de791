"""What a view draws, and the answer that carries it to the stage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from core.problem import Floats, Indices
from marginlab.picture.blocks import Panel, Plotly, TableColumn
from marginlab.picture.marks import Mark, Pair

# For a chart's id and a trace's number, the properties that are replaced.
TraceChanges = Mapping[str, Mapping[int, Plotly]]


@dataclass(frozen=True)
class Frame:
    """One step. `says`, `formula` and `facts` are HTML, so a user's text must be escaped."""

    t: int | None  # None if the steps before it were not counted
    says: str
    formula: str = ""
    facts: str = ""
    marks: Sequence[Mark] = ()
    columns: Sequence[TableColumn] = ()  # a value for each point
    cursors: Mapping[str, float] = field(default_factory=dict)  # where charts mark this step
    shows: Mapping[str, float] = field(default_factory=dict)  # in controls, for the scene's values
    captions: Mapping[str, str] = field(default_factory=dict)  # in place of the charts' own
    traces: TraceChanges = field(default_factory=dict)
    panel: Panel = ()  # blocks that are about this step alone


@dataclass(frozen=True)
class PointPick:
    """Lets the user pick points; their indices go into a scene field."""

    field: str
    label: str
    current: Sequence[int]
    keep: int | None = None
    urgent: bool = False  # the page waits for a pick, so the stage takes up that tool
    stepwise: bool = False  # each pick is a step of the run, so a new one follows the step shown


@dataclass(frozen=True)
class Options:
    """What the control of an `Offer` lists: each value with its title, and which one holds."""

    values: Sequence[str]
    titles: Sequence[str]
    chosen: str


@dataclass(frozen=True)
class Picture:
    frames: Sequence[Frame]
    marks: Sequence[Mark] = ()  # under every frame's own
    legend: str = ""
    panel: Panel = ()
    notes: Mapping[str, str] = field(default_factory=dict)  # HTML beside controls
    options: Mapping[str, Options] = field(default_factory=dict)  # by the field's name
    pick: PointPick | None = None
    probe: str | None = None  # the scene field that the probe tool sets
    pace: float | None = None  # frames a second, if they aren't steps to be read one by one
    ready: bool = True  # it shows the page's run, and the open tab's study can start


def message(sentence: str, marks: Sequence[Mark] = (), legend: str = "") -> Picture:
    """A picture with nothing to play."""
    return Picture([Frame(0, sentence)], marks, legend, ready=False)


@dataclass(frozen=True)
class Kept:
    """The scene fields that go with a set's points, to keep when those are edited."""

    features: Sequence[str] | None = None
    classes: Sequence[str] | None = None
    gap: Pair | None = None


# The points before Squeeze and Shift, and how far those carry each class.
Moved = TypedDict("Moved", {"from": Floats, "positive": Pair, "negative": Pair})


@dataclass(frozen=True)
class Among:
    """The points shown are two sides among the scene's classes. An edit goes back into those."""

    all: Floats  # x₁, x₂ and y of each of the scene's points
    places: Indices  # of those that are shown
    labels: Pair  # what a point gets that is made +1, or −1
    names: tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Answer(Picture):
    """A picture, with what the stage needs to know of its run and its scene."""

    at: int  # the frame to show
    whole: bool  # these are all the frames there are
    provisional: bool  # it is a preview, which the run is to replace unasked
    steps: int | None  # the run's last t; None until the solver has been run
    link: str | None  # None if the scene is too large for one
    tab: str
    study: str | None  # changes whenever the open tab's study must start afresh
    locked: bool  # the points are a projection, so they can't be edited
    axes: tuple[str, str]
    classes: Sequence[str]  # that a point can be given
    listed: Sequence[str]  # the same on the plane, with nothing for one that is not to be listed
    points: Floats | None  # x₁, x₂ and y of each, unless the scene holds them as they are drawn
    kept: Kept
    moved: Moved | None
    among: Among | None
    defaults: Mapping[str, float]  # for the fields whose default depends on the scene


@dataclass(frozen=True)
class StudyReport:
    """A study's results so far."""

    panel: Panel
    done: int
    total: int
    outlook: str = ""  # a sentence on how long it will take, or why it ends here


@dataclass(frozen=True)
class Headway:
    """What a slow request is doing, and the share of that which is done."""

    task: str
    share: float
