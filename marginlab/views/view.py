"""What a page is: a run, a way to draw it, and its controls, tabs and explanation."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.problem import InvalidInput
from marginlab.picture.blocks import Panel
from marginlab.picture.frames import Picture, StudyReport
from marginlab.scene.setup import Setup
from marginlab.views.controls import Control
from marginlab.views.timeline import Call, Timeline


@dataclass
class Progress:
    """A study's results so far. Most are never sent, so the panel is drawn on demand."""

    panel: Callable[[], Panel]
    done: int
    total: int

    def report(self, outlook: str = "") -> StudyReport:
        return StudyReport(self.panel(), self.done, self.total, outlook)


@dataclass(frozen=True)
class Study:
    """Slow work for a tab. It starts afresh when the points or its other `inputs` change."""

    run: Callable[[Setup], Iterator[Progress]]
    inputs: Callable[[Setup], object]


@dataclass(frozen=True)
class Check:
    """The tab on which an answer is checked. `kind` names its judge in `checks.py`."""

    kind: str
    controls: Sequence[Control]


@dataclass(frozen=True)
class View[T: Timeline[Any]]:
    """A page: from a scene to a run, and from that to a picture. Exports read the same run."""

    title: str  # in the navigation
    run: Callable[[Setup], T]
    draw: Callable[[Setup, T], Picture]
    tabs: Mapping[str, str]
    example: Mapping[str, object]
    # Names the run of each tab, with "" for the rest. Wherever a run is shown, it keeps its step.
    runs: Mapping[str, str]
    controls: Sequence[Control]
    explanation: Mapping[str, str]  # paragraphs by their headings
    # Behind More. One that is off its default gets a reminder among the others.
    advanced: Sequence[Control] = ()
    studies: Mapping[str, Study] = field(default_factory=dict)
    check: Check | None = None
    # For a run that is too slow for a drag: what the plane shows until the run has come.
    preview: Callable[[Setup], Picture] | None = None
    # In place of the example, where the address sets up nothing at all.
    first_look: Mapping[str, object] | None = None
    # It takes any number of classes, where other pages take two sides among them.
    all_classes: bool = False
    # With no link, it plays its run once and invites a click.
    welcomes: bool = False
    # These tabs are folded into a menu.
    deeper_tabs: Sequence[str] = ()
    # The room that is kept beside the plane whatever is shown, so that no control moves.
    formula_lines: int = 2
    has_facts: bool = True
    # Scene fields that this page overrules, while the user's own values wait for other pages.
    fixed: Mapping[str, Any] = field(default_factory=dict)


class NoRun(InvalidInput):
    """The page's `call` finds the classes not separable, and `picture` shows why."""

    def __init__(self, message: str, call: Call, picture: Picture) -> None:
        super().__init__(message)
        self.call, self.picture = call, picture


def frames_for(setup: Setup, most: int) -> int:
    """How many frames to keep. Each has numbers for every point, so large sets get fewer."""
    return setup.keep or min(max(1000 * most // len(setup.y), 16), most)
