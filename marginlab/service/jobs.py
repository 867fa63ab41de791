"""The jobs that the stage can post: each from a request to an answer."""

from collections.abc import Callable
from typing import Any

from core.problem import InvalidInput
from marginlab.lessons.tasks import check_task
from marginlab.picture import wire
from marginlab.scene.links import from_file
from marginlab.scene.setup import Setup
from marginlab.scene.table import Scene
from marginlab.service.pacing import paced
from marginlab.views.answers import answer, study_of
from marginlab.views.config import opening
from marginlab.views.pages import VIEWS
from marginlab.views.view import View

Request = dict[str, Any]


def _view(page: object) -> View[Any]:
    if not isinstance(page, str) or page not in VIEWS:
        raise InvalidInput(f"The page must be one of {', '.join(VIEWS)}.")
    return VIEWS[page]


def _asked(request: Request, *, whole: bool = False) -> tuple[View[Any], Setup]:
    viewport = Scene.from_json({"view": request.get("viewport")}).view or Setup.viewport
    return _view(request.get("page")), Setup(Scene.from_json(request.get("scene")), viewport, whole)


def _text(request: Request, name: str) -> str:
    if not isinstance(value := request.get(name), str):
        raise InvalidInput(f"The request's {name} must be text.")
    return value


def _picture(request: Request, *, whole: bool) -> object:
    view, setup = _asked(request, whole=whole)
    task = {"task": check_task(request["task"], setup)} if request.get("task") else {}
    return wire.fields(answer(view, setup, hasty=not whole)) | task


def _link(request: Request) -> object:
    page, query = request.get("page"), request.get("query")
    _view(page)
    if not isinstance(query, dict) or not all(isinstance(text, str) for text in query.values()):
        raise InvalidInput("The request's query must be an object of texts.")
    return opening(str(page), query)


def _lesson(request: Request) -> object:
    from marginlab.lessons.flow import take_turn

    return take_turn(request)


def _hand_in(request: Request) -> object:
    from marginlab.lessons.flow import handed_in

    return handed_in(request)


def _open(request: Request) -> object:
    page, scene = from_file(_text(request, "text"))
    _view(page)
    return {"page": page, "scene": scene.to_json()}


def _export(request: Request) -> object:
    from marginlab.exporting.files import export  # rare, so a worker starts without it

    _, setup = _asked(request)
    return export(_text(request, "what"), request["page"], setup, request)


def _paste(request: Request) -> object:
    from marginlab.service.pasting import pasted

    classes = Scene.from_json({"classes": request.get("classes")}).classes
    label = request.get("label")
    label = label if label in (-1, *range(3, len(classes) + 1)) else 1
    return pasted(_text(request, "text"), float(label or 1), classes)


def _import(request: Request) -> object:
    from marginlab.service.importing import import_form

    return import_form(request)


def _qr(request: Request) -> object:
    from marginlab.exporting.qr import code_for

    return code_for(_text(request, "link"), _text(request, "room"))


JOBS: dict[str, Callable[[Request], object]] = {
    "still": lambda request: _picture(request, whole=False),
    "run": lambda request: _picture(request, whole=True),
    "study": lambda request: paced(study_of(*_asked(request))),
    "link": _link,
    "open": _open,
    "lesson": _lesson,
    "hand_in": _hand_in,
    "import": _import,
    "export": _export,
    "paste": _paste,
    "qr": _qr,
}
