"""What the stage's JavaScript needs to know of a page."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from html import escape

from core.problem import InvalidInput
from marginlab.picture.words import GLOSSARY
from marginlab.scene.links import from_link
from marginlab.scene.table import DEFAULTS, FIELDS, Scene
from marginlab.views.controls import Action, Control, Only
from marginlab.views.pages import VIEWS


def _runs_changed_by(name: str) -> list[str]:
    """The points change every run, and a setting those of the pages that have a control for it."""

    def sets_it(control: Control) -> bool:
        if isinstance(control, Action):
            return name in control.set
        return name == (control if isinstance(control, str) else control.field)

    role = FIELDS[name].role
    return [
        run
        for view in VIEWS.values()
        if role in ("recipe", "data")
        or (role == "setting" and any(map(sets_it, (*view.controls, *view.advanced))))
        for run in view.runs.values()
    ]


_FIELDS = {
    name: kind.describe() | {"default": DEFAULTS[name], "runs": _runs_changed_by(name)}
    for name, kind in FIELDS.items()
}
_RECIPE = [name for name, kind in FIELDS.items() if kind.role == "recipe" and name != "dataset"]
# The parts of the stage that a link's `hide` can name, beside the fields' controls.
HIDEABLE = (
    "tools",
    "data",
    "share",
    "player",
    "legend",
    "zoom",
    "says",
    "formula",
    "facts",
    "controls",
    "panel",
)
# These move the points on every page.
_MOVES = ("squeeze", "shift")


def stage_config(
    page: str, scene: Scene, controls: Sequence[Control] | None = None
) -> dict[str, object]:
    """A lesson names its own `controls`, and tells of the other settings in its own words."""
    view = VIEWS[page]
    advanced: Sequence[Control] = ()
    reminders: list[Control] = []
    explanation: dict[str, str] = {}
    if controls is None:
        explanation = {
            _markup(heading): _markup(text) for heading, text in view.explanation.items()
        }
        controls, advanced = view.controls, view.advanced
        reminders = [name for name in (*_MOVES, *view.fixed) if name not in controls]
        reminders += [each for each in advanced if not isinstance(each, Action)]
    return {
        "page": page,
        "title": view.title,
        "tabs": view.tabs,
        "runs": {
            name: {tab: each.runs.get(tab, each.runs[""]) for tab in each.tabs}
            for name, each in VIEWS.items()
        },
        "fixed": view.fixed,
        "scene": scene.to_json(),
        "fields": _FIELDS,
        "controls": _described(controls),
        "advanced": _described(advanced),
        "reminders": _described(reminders),
        "recipe": _described(_RECIPE),
        "glossary": GLOSSARY,
        "explanation": explanation,
    }


def opening(page: str, query: Mapping[str, str]) -> dict[str, object]:
    """What a link opens. A broken one opens the page's example, and says why."""
    example = VIEWS[page].example
    try:
        config = stage_config(page, from_link(query, example))
    except InvalidInput as error:
        notice = f"This link is broken, so here is an example. {error}"
        return opening(page, {}) | {"notice": notice}
    return {"config": config, "is_example": not FIELDS.keys() & map(str.lower, query)}


def _markup(text: str) -> str:
    return re.sub(r"\*([^*]+)\*", r"<var>\1</var>", escape(text))


def _described(controls: Sequence[Control]) -> list[dict[str, object]]:
    return [asdict(Only(each, {}) if isinstance(each, str) else each) for each in controls]
