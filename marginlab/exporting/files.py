"""What a user can take away from a page, as files of text. Each reads the page's own run."""

from collections.abc import Mapping

from core.problem import InvalidInput
from marginlab.exporting.figure import page_figure
from marginlab.exporting.model_file import model_json
from marginlab.exporting.replay import replay_page
from marginlab.exporting.shapes import as_svg
from marginlab.exporting.snippet import python_code
from marginlab.exporting.spreadsheet import points_csv
from marginlab.exporting.tables import latex_table, markdown_table
from marginlab.exporting.trace import trace_of
from marginlab.scene.links import to_file
from marginlab.scene.setup import Setup
from marginlab.views.answers import on_page
from marginlab.views.pages import VIEWS

_TYPES = {
    "scene": ("json", "application/json"),
    "points": ("csv", "text/csv"),
    "trace": ("csv", "text/csv"),
    "model": ("json", "application/json"),
    "code": ("py", "text/x-python"),
    "replay": ("html", "text/html"),
    "figure": ("svg", "image/svg+xml"),
    "latex": ("tex", "application/x-tex"),
    "markdown": ("md", "text/markdown"),
}


def export(what: str, page: str, setup: Setup, options: Mapping[str, object]) -> dict[str, str]:
    """The file's name, its media type and its text.

    A replay takes the `study` that the open tab has so far, and a figure `model` and `numbers`.
    """
    if what not in _TYPES:
        raise InvalidInput(f"What to export must be one of {', '.join(_TYPES)}.")
    suffix, media_type = _TYPES[what]
    text = _text(what, page, setup, options)
    return {"name": f"marginlab-{what}.{suffix}", "type": media_type, "text": text}


def _text(what: str, page: str, setup: Setup, options: Mapping[str, object]) -> str:
    if what == "scene":
        return to_file(page, setup.scene).decode()
    view = VIEWS[page]
    setup = on_page(view, setup)
    if what == "points" and (points := setup.every_point):
        scene = setup.scene
        unnamed = scene.class_count == 2 and "classes" not in scene.names
        classes = ("+1", "-1") if unnamed else scene.class_names()
        return points_csv(points.X, points.y, setup.features, classes).decode()
    if not len(setup.y):
        raise InvalidInput("There is nothing to export yet: place some points first.")
    if what == "replay":
        return replay_page(page, setup, options.get("study"))
    if what == "figure":
        model, numbers = bool(options.get("model", True)), bool(options.get("numbers"))
        return as_svg(page_figure(view, setup, model=model, numbers=numbers))
    writers = {"trace": trace_of, "model": model_json, "code": python_code}
    return (writers | {"latex": latex_table, "markdown": markdown_table})[what](view, setup)
