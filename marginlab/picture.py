"""What a view gives the stage to show. stage/web/types.d.ts mirrors these shapes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np

from core.problem import InvalidInput
from marginlab.ask import Ask
from marginlab.controls import Control
from marginlab.timeline import Call, R, State, Timeline

Mark = dict[str, Any]  # see marks.py
Block = dict[str, Any]  # see blocks.py
Panel = list[list[Block]]  # rows of blocks


@dataclass
class Column:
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
    columns: list[Column] = field(default_factory=list)  # a value for each point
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


@dataclass
class Progress:
    """A study's results so far. Most are never sent, so the panel is drawn on demand."""

    panel: Callable[[], Panel]
    done: int
    total: int


@dataclass(frozen=True)
class Study:
    """Slow work for a tab. It starts afresh when the points or its other `inputs` change."""

    run: Callable[[Ask], Iterator[Progress]]
    inputs: Callable[[Ask], object]


T = TypeVar("T", bound=Timeline[Any])


@dataclass(frozen=True)
class View(Generic[T]):
    """A page: from a scene to a run, and from that to a picture. Exports read the same run."""

    title: str
    run: Callable[[Ask], T]
    draw: Callable[[Ask, T], Picture]
    tabs: Mapping[str, str]
    example: Mapping[str, object]
    # Names the run of each tab, with "" for the rest. Wherever a run is shown, it keeps its step.
    runs: Mapping[str, str]
    controls: Sequence[Control]
    # Behind More. One that is off its default gets a reminder among the others.
    advanced: Sequence[Control] = ()
    studies: Mapping[str, Study] = field(default_factory=dict)
    # Scene fields that this page overrules, while the user's own values wait for other pages.
    fixed: Mapping[str, Any] = field(default_factory=dict)


class NoRun(InvalidInput):
    """The page's `call` finds the classes not separable, and `picture` shows why."""

    def __init__(self, message: str, call: Call, picture: Picture) -> None:
        super().__init__(message)
        self.call, self.picture = call, picture


def saying(sentence: str, marks: Sequence[Mark] = (), legend: str = "") -> Picture:
    """A picture with nothing to play."""
    return Picture([Frame(sentence, t=0)], marks=list(marks), legend=legend, ready=False)


def film(ask: Ask, run: Timeline[R], draw: Callable[[State[R]], Frame]) -> Picture:
    """Draws all the states, or only the scene's if no more are wanted."""
    if run.end_only:
        return Picture([draw(run.states[-1])], whole=False, steps=None)
    at, frames = run.index_at(ask.scene.step), []
    for state in run.states if ask.whole else [run.states[at]]:
        frame = draw(state)
        frame.t = frame.cursors["t"] = state.t
        frames.append(frame)
    whole = len(frames) == len(run.states)
    return Picture(frames, at if ask.whole else 0, whole, run.states[-1].t)


def frames_for(ask: Ask, most: int) -> int:
    """How many frames to keep. Each has numbers for every point, so large sets get fewer."""
    return ask.keep or int(np.clip(1000 * most // len(ask.y), 16, most))
