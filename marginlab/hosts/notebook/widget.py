"""`marginlab.show`, and the widget that it returns."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

import core
from core.printing import summary
from core.problem import Floats, Indices, InvalidInput
from marginlab.exporting.figure import around, page_figure
from marginlab.exporting.shapes import as_svg
from marginlab.hosts.notebook.arguments import data_fields
from marginlab.hosts.notebook.figures import MOST_POINTS, Svg, show_fits_as_figures
from marginlab.hosts.notebook.pausing import respond_with_pauses
from marginlab.hosts.notebook.requests import Requests
from marginlab.hosts.notebook.shared_scene import SharedScene
from marginlab.picture import wire
from marginlab.scene.setup import Setup
from marginlab.scene.table import FIELDS, POINT_SETS
from marginlab.service import Reply
from marginlab.views.answers import on_page
from marginlab.views.classes.run import model_of
from marginlab.views.pages import VIEWS
from marginlab.views.timeline import Result, State
from marginlab.web import plotly_js, styles
from marginlab.web.bundling import bundle

_WEB = Path(__file__).with_name("web")
# Widgets of one kernel share their downloads. One that has ended can't hold up the next.
_KERNEL = uuid4().hex
# These are sent on request, since a widget's state is saved with the notebook.
_FILES: dict[str, Callable[[], object]] = {
    "stage": lambda: {
        "script": bundle(_WEB / "cell.js"),
        "styles": styles() + (_WEB / "cell.css").read_text("utf-8"),
    },
    "plotly": lambda: {"script": plotly_js().read_text("utf-8")},
}


class LabWidget(anywidget.AnyWidget):
    """A page of the lab in a notebook. Its attributes tell what the stage shows now."""

    _esm = bundle(_WEB / "widget.js")
    _kernel = traitlets.Unicode(_KERNEL).tag(sync=True)
    edits = traitlets.Int(0, help="Goes up after edits on the stage, to be observed.").tag(
        sync=True
    )

    def __init__(self, page: str, settings: dict[str, object], notice: str) -> None:
        # Checked before the widget exists, so that a refusal leaves none behind.
        self._opened = False
        self._shared = SharedScene(page, self._announce)
        self._shared.change(None, settings, notice)
        self._requests = Requests(self._respond)
        super().__init__()
        self._opened = True
        self.on_msg(self._on_message)

    def set(
        self,
        X: Any = None,
        y: Any = None,
        *,
        page: str | None = None,
        positive: object = None,
        negative: object = None,
        **settings: object,
    ) -> None:
        """Change the points, page or settings, as `show` takes them. None restores a default."""
        data, notice = data_fields(X, y, positive, negative)
        self._shared.change(page, data | settings, notice)

    @property
    def page(self) -> str:
        return self._shared.read()[0]

    @property
    def settings(self) -> dict[str, Any]:
        """The fields that differ from their defaults, but for the points and the test points."""
        changes = self._shared.read()[1].changes()
        return {name: value for name, value in changes.items() if name not in POINT_SETS}

    @property
    def X(self) -> Floats:
        """The points, one a row."""
        return self._setup().X.copy()

    @property
    def y(self) -> Floats | Indices:
        """Their labels, +1 or −1. On the page `classes`, each one's index into `classes`."""
        return self._setup().targets.copy()

    @property
    def features(self) -> tuple[str, ...]:
        return self._setup().features

    @property
    def classes(self) -> tuple[str, ...]:
        """The names of +1 and −1, or on the page `classes` of them all."""
        return self._setup().names.get("classes", ("+1", "-1"))

    @property
    def model(self) -> core.Model | core.MulticlassModel:
        """The model at the step shown."""
        setup, state = self._shown()
        return model_of(state) if setup.all_classes else state.model(setup)

    @property
    def result(self) -> Result:
        """What `core` gave for the step shown: a fit, a solver's step, or the user's own line."""
        return self._shown()[1].result

    def svg(self, *, model: bool = True, numbers: bool = False) -> Svg:
        """The plane at the step shown, as a figure in black and white."""
        page, scene = self._shared.read()
        setup = on_page(VIEWS[page], Setup(scene))
        setup = Setup(scene, scene.view or around(setup.on_plane(setup.X)))
        return Svg(as_svg(page_figure(VIEWS[page], setup, model=model, numbers=numbers)))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """With a figure, which a saved notebook shows wherever no kernel is running."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle and len(self.y) <= MOST_POINTS:
            bundle[0]["image/svg+xml"] = str(self.svg())
        return bundle

    def __repr__(self) -> str:
        return summary(self, page=self.page, points=len(self.y))

    def __setattr__(self, name: str, value: object) -> None:
        # Otherwise `lab.gamma = 2` would seem to work, and change nothing.
        if name in FIELDS or name == "page":
            raise AttributeError(f"To change {name}, call set({name}=...).")
        if name in ("X", "y"):
            raise AttributeError("To change the points, call set(X, y).")
        super().__setattr__(name, value)

    def _setup(self) -> Setup:
        page, scene = self._shared.read()
        return on_page(VIEWS[page], Setup(scene))

    def _shown(self) -> tuple[Setup, State[Result]]:
        setup = self._setup()
        if not len(setup.y):
            raise InvalidInput("There is no model yet: place some points first.")
        return setup, VIEWS[self.page].run(setup).state_at(setup.scene.step)

    def _announce(self, change: dict[str, Any]) -> None:
        if self._opened:
            self.send({"kind": "change", "text": wire.encode(change).decode()})

    def _on_message(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if reply := self._requests.reply_to(message):
            self.send(reply)

    def _respond(self, job: str, body: bytes) -> Iterator[Reply]:
        if job == "opening":
            answer: object = self._shared.opening()
        elif job == "report":
            answer = self._shared.report(json.loads(body))
        elif job in _FILES:
            answer = _FILES[job]()
        else:
            return respond_with_pauses(job, body)
        return iter([Reply("last", wire.encode(answer))])


def show(
    X: Any = None,
    y: Any = None,
    *,
    page: str = "svm",
    positive: object = None,
    negative: object = None,
    **settings: object,
) -> LabWidget:
    """A page of the lab, for a notebook to display as the value of a cell.

    X is an array, a list of rows or a data frame; without it the plane is empty. y holds the
    labels, or names a column. `positive` and `negative` choose the classes +1 and −1.
    `page` is perceptron, bound, svm, solvers, kernels, risk or classes. The settings are those of
    a link, such as kernel="rbf", gamma=2, lam=0.01 or C=1, notation="plus-b" or dataset="moons".
    """
    data, notice = data_fields(X, y, positive, negative)
    show_fits_as_figures()
    return LabWidget(page, data | settings, notice)
