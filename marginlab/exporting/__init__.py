"""What a user can take away from a page, as files of text."""

from collections.abc import Callable

from core.problem import InvalidInput
from marginlab.answers import on_page
from marginlab.ask import Ask
from marginlab.exporting.model_file import model_json
from marginlab.exporting.replay import replay_page
from marginlab.exporting.snippet import python_code
from marginlab.exporting.subject import subject_of
from marginlab.exporting.trace import trace_of
from marginlab.scene.links import to_file
from marginlab.spreadsheet import points_csv
from marginlab.views import VIEWS


def export(what: str, page: str, ask: Ask) -> dict[str, str]:
    """The file's name, its media type and its text."""
    if what not in _FILES:
        raise InvalidInput(f"What to export must be one of {', '.join(_FILES)}.")
    if what != "scene":
        ask = on_page(VIEWS[page], ask)
        if not len(ask.y):
            raise InvalidInput("There is nothing to export yet: place some points first.")
    suffix, media_type, write = _FILES[what]
    return {"name": f"marginlab-{what}.{suffix}", "type": media_type, "text": write(page, ask)}


def _points(_page: str, ask: Ask) -> str:
    return points_csv(ask.X, ask.y, ask.features, ask.names.get("classes", ("+1", "-1"))).decode()


_FILES: dict[str, tuple[str, str, Callable[[str, Ask], str]]] = {
    "scene": ("json", "application/json", lambda page, ask: to_file(page, ask.scene).decode()),
    "points": ("csv", "text/csv", _points),
    "trace": ("csv", "text/csv", trace_of),
    "model": ("json", "application/json", lambda page, ask: model_json(subject_of(page, ask))),
    "code": ("py", "text/x-python", lambda page, ask: python_code(subject_of(page, ask))),
    "replay": ("html", "text/html", replay_page),
}
