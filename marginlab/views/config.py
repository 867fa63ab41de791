"""What the stage's JavaScript needs to know of a page."""

from collections.abc import Sequence
from dataclasses import asdict

from marginlab.picture.words import GLOSSARY
from marginlab.scene.table import DEFAULTS, FIELDS, Scene
from marginlab.views.controls import Action, Control, Only
from marginlab.views.pages import VIEWS

_FIELDS = {name: kind.describe() | {"default": DEFAULTS[name]} for name, kind in FIELDS.items()}
# These move the points on every page.
_MOVES = ("squeeze", "shift")


def stage_config(
    page: str, scene: Scene, controls: Sequence[Control] | None = None
) -> dict[str, object]:
    """A lesson names its own `controls`, and tells of the other settings in its own words."""
    view = VIEWS[page]
    advanced: Sequence[Control] = ()
    reminders: list[Control] = []
    if controls is None:
        controls, advanced = view.controls, view.advanced
        reminders = [name for name in (*_MOVES, *view.fixed) if name not in controls]
        reminders += [each for each in advanced if not isinstance(each, Action)]
    return {
        "page": page,
        "title": view.title,
        "tabs": view.tabs,
        "runs": {name: each.runs for name, each in VIEWS.items()},
        "fixed": view.fixed,
        "scene": scene.to_json(),
        "fields": _FIELDS,
        "controls": _described(controls),
        "advanced": _described(advanced),
        "reminders": _described(reminders),
        "glossary": GLOSSARY,
    }


def _described(controls: Sequence[Control]) -> list[dict[str, object]]:
    return [asdict(Only(each, {}) if isinstance(each, str) else each) for each in controls]
