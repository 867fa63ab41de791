"""What the stage's JavaScript needs to know of a page."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cache
from html import escape
from typing import Any

from core.notation import DEFAULT_NOTATION, MINUS_B, NOTATIONS, Notation
from core.problem import InvalidInput
from marginlab.picture.classes import SHAPES
from marginlab.picture.symbols import as_html, glossary, markup
from marginlab.scene.links import field_name, from_link
from marginlab.scene.table import DEFAULTS, FIELDS, Scene
from marginlab.views.controls import Action, Control, Only
from marginlab.views.pages import VIEWS


def _runs_changed_by(name: str) -> list[str]:
    """The points change every run, and a setting those of the pages that have a control for it."""

    def sets_it(control: Control) -> bool:
        if isinstance(control, Action):
            return name in control.set
        field = control if isinstance(control, str) else control.field
        return name in (field, getattr(FIELDS[field], "twin", None))

    role = FIELDS[name].role
    return [
        run
        for view in VIEWS.values()
        if role in ("recipe", "data")
        or (role == "setting" and any(map(sets_it, (*view.controls, *view.advanced))))
        for run in view.runs.values()
    ]


@cache
def _fields(notation: Notation) -> dict[str, dict[str, Any]]:
    def described(name: str) -> dict[str, Any]:
        kind: dict[str, Any] = FIELDS[name].describe()
        kind |= {part: notation.spell(kind[part]) for part in ("label", "help", "example")}
        if "options" in kind:
            kind["options"] = {key: notation.spell(text) for key, text in kind["options"].items()}
        # The scene's λ is always the default notation's.
        unit = notation.lam_factor if name in ("lam", "lam_values") else 1
        kind["negated"] = notation.adds_offset and name in ("my_b", "my_last_b")
        return kind | {"default": DEFAULTS[name], "runs": _runs_changed_by(name), "unit": unit}

    return {name: described(name) for name in FIELDS}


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
    "tabs",
    "model",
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
    is_lesson = controls is not None
    if controls is None:
        controls, advanced = view.controls, view.advanced
        if not view.all_classes:
            controls = ("positive", "negative", *controls)
        reminders = [name for name in (*_MOVES, *view.fixed) if name not in controls]
        reminders += [each for each in advanced if _has_reminder(each)]

    def worded(notation: Notation) -> dict[str, object]:
        led = [_leading(each, notation) for each in controls]
        led = [each for each in led if not (notation.uses_C and _lists_lambdas(each))]
        return _words(page, notation, is_lesson) | {"controls": _described(led)}

    return worded(MINUS_B) | {
        "page": page,
        "title": view.title,
        "runs": {
            name: {tab: each.runs.get(tab, each.runs[""]) for tab in each.tabs}
            for name, each in VIEWS.items()
        },
        "fixed": view.fixed,
        "shapes": SHAPES,
        "all_classes": view.all_classes,
        "deeper_tabs": view.deeper_tabs,
        "formula_lines": view.formula_lines,
        "has_facts": view.has_facts,
        "scene": scene.to_json(),
        "fields": _fields(MINUS_B),
        "advanced": _described(advanced),
        "reminders": _described(reminders),
        "recipe": _described(_RECIPE),
        "answers": _described(view.check.controls if view.check else ()),
        "notations": {
            name: worded(NOTATIONS[name]) for name in NOTATIONS if name != DEFAULT_NOTATION
        },
    }


@cache
def _words(page: str, notation: Notation, is_lesson: bool) -> dict[str, object]:
    """All that a notation changes, with only those fields that differ from the default's."""
    view, usual = VIEWS[page], _fields(MINUS_B)
    return {
        "tabs": {name: notation.spell(title) for name, title in view.tabs.items()},
        "fields": {name: kind for name, kind in _fields(notation).items() if kind != usual[name]},
        "glossary": glossary(notation),
        "symbols": markup(notation),
        "explanation": {
            as_html(notation, escape(heading, False)): as_html(notation, escape(text, False))
            for heading, text in view.explanation.items()
            if not is_lesson
        },
    }


def _has_reminder(control: Control) -> bool:
    """A line with handles is its own reminder."""
    if isinstance(control, Action):
        return False
    return not FIELDS[control if isinstance(control, str) else control.field].names_points


def _lists_lambdas(control: Control) -> bool:
    return isinstance(control, Only) and control.field == "lam_values"


def _leading(control: Control, notation: Notation) -> Control:
    """The slider is that of λ or of C, whichever the notation writes."""
    if isinstance(control, Action):
        return control
    name, when = (control, {}) if isinstance(control, str) else (control.field, control.when)
    return Only(("C" if notation.uses_C else "lam") if name in ("lam", "C") else name, when)


def opening(page: str, query: Mapping[str, str]) -> dict[str, object]:
    """What a link opens. A broken one opens the page's example, and says why."""
    view, given = VIEWS[page], FIELDS.keys() & map(field_name, query)
    is_bare = all(FIELDS[name].role == "place" and name != "step" for name in given)
    try:
        config = stage_config(page, from_link(query, (is_bare and view.first_look) or view.example))
    except InvalidInput as error:
        notice = f"This link is broken, so here is an example. {error}"
        return opening(page, {}) | {"notice": notice}
    is_example = given <= {"notation"}
    return {"config": config, "is_example": is_example, "is_start": is_example and view.welcomes}


def _described(controls: Sequence[Control]) -> list[dict[str, object]]:
    return [asdict(Only(each, {}) if isinstance(each, str) else each) for each in controls]
