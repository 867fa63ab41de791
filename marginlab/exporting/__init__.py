"""What a user can take away from a page, as files of text. Each reads the page's own run."""

from core.problem import InvalidInput
from marginlab.answers import on_page
from marginlab.ask import Ask
from marginlab.exporting.model_file import model_json
from marginlab.exporting.replay import replay_page
from marginlab.exporting.snippet import python_code
from marginlab.exporting.trace import trace_of
from marginlab.scene.links import to_file
from marginlab.spreadsheet import points_csv
from marginlab.views import VIEWS

_TYPES = {
    "scene": ("json", "application/json"),
    "points": ("csv", "text/csv"),
    "trace": ("csv", "text/csv"),
    "model": ("json", "application/json"),
    "code": ("py", "text/x-python"),
    "replay": ("html", "text/html"),
}


def export(what: str, page: str, ask: Ask, study: object = None) -> dict[str, str]:
    """The file's name, its media type and its text. `study` is what the open tab has so far."""
    if what not in _TYPES:
        raise InvalidInput(f"What to export must be one of {', '.join(_TYPES)}.")
    suffix, media_type = _TYPES[what]
    text = _text(what, page, ask, study)
    return {"name": f"marginlab-{what}.{suffix}", "type": media_type, "text": text}


def _text(what: str, page: str, ask: Ask, study: object) -> str:
    if what == "scene":
        return to_file(page, ask.scene).decode()
    view = VIEWS[page]
    ask = on_page(view, ask)
    if not len(ask.y):
        raise InvalidInput("There is nothing to export yet: place some points first.")
    if what == "points":
        classes = ask.names.get("classes", ("+1", "-1"))
        return points_csv(ask.X, ask.y, ask.features, classes).decode()
    if what == "replay":
        return replay_page(page, ask, study)
    return {"trace": trace_of, "model": model_json, "code": python_code}[what](view, ask)
