"""The jobs that the stage can post: from a request's bytes to an answer's."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import orjson

from core.problem import InvalidInput
from marginlab import wire
from marginlab.answers import answer, study_of
from marginlab.ask import Ask
from marginlab.lessons.tasks import check_task
from marginlab.picture import View
from marginlab.scene.links import from_file
from marginlab.scene.table import Scene
from marginlab.views import VIEWS

Request = dict[str, Any]
# A study reports no more often than a chart can be redrawn.
REPORT_SECONDS = 0.2


def run_job(job: str, body: bytes) -> bytes | Iterator[bytes]:
    if job not in JOBS:
        raise InvalidInput(f"There is no job {job[:40]!r}.")
    try:
        request = orjson.loads(body)
    except orjson.JSONDecodeError:
        raise InvalidInput("The request is not JSON.") from None
    if not isinstance(request, dict):
        raise InvalidInput("The request must be a JSON object.")
    result = JOBS[job](request)
    return result if isinstance(result, Iterator) else wire.encode(result)


def warm_up() -> None:
    """Loads what a first answer would otherwise wait for."""
    run_job("still", b'{"page": "svm", "scene": {"kernel": "rbf"}}')


def _view(page: object) -> View[Any]:
    if not isinstance(page, str) or page not in VIEWS:
        raise InvalidInput(f"The page must be one of {', '.join(VIEWS)}.")
    return VIEWS[page]


def _asked(request: Request, *, whole: bool = False) -> tuple[View[Any], Ask]:
    viewport = Scene.from_json({"view": request.get("viewport")}).view or Ask.viewport
    return _view(request.get("page")), Ask(Scene.from_json(request.get("scene")), viewport, whole)


def _text(request: Request, name: str) -> str:
    if not isinstance(value := request.get(name), str):
        raise InvalidInput(f"The request's {name} must be text.")
    return value


def _picture(request: Request, *, whole: bool) -> object:
    view, ask = _asked(request, whole=whole)
    task = {"task": check_task(request["goal"], ask)} if request.get("goal") else {}
    return answer(view, ask) | task


def _study(request: Request) -> Iterator[bytes]:
    reported = time.monotonic()
    for progress in study_of(*_asked(request)):
        if progress.done == progress.total or time.monotonic() - reported > REPORT_SECONDS:
            yield wire.encode({**vars(progress), "panel": progress.panel()})
            reported = time.monotonic()


def _open(request: Request) -> object:
    page, scene = from_file(_text(request, "text"))
    _view(page)
    return {"page": page, "scene": scene.to_json()}


def _export(request: Request) -> object:
    from marginlab.exporting import export  # rare, so a worker starts without it

    _, ask = _asked(request)
    return export(_text(request, "what"), request["page"], ask, request.get("study"))


def _paste(request: Request) -> object:
    from marginlab.pasting import pasted

    classes = Scene.from_json({"classes": request.get("classes")}).classes
    return pasted(_text(request, "text"), -1.0 if request.get("label") == -1 else 1.0, classes)


def _qr(request: Request) -> object:
    from marginlab.exporting.qr import code_for

    return code_for(_text(request, "link"), _text(request, "room"))


JOBS: dict[str, Callable[[Request], object]] = {
    "still": lambda request: _picture(request, whole=False),
    "run": lambda request: _picture(request, whole=True),
    "study": _study,
    "open": _open,
    "export": _export,
    "paste": _paste,
    "qr": _qr,
}
