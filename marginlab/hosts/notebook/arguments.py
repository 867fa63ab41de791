"""From the arguments of `show` and `set` to a patch of a scene's fields."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from core.problem import InvalidInput
from marginlab.reading.arrays import select_arrays
from marginlab.reading.roles import ChoiceNeeded
from marginlab.scene.changes import followers, patched, with_implied
from marginlab.scene.kinds import MAX_NAME_LENGTH, Choice, Switch
from marginlab.scene.labels import THE_REST
from marginlab.scene.points import Points
from marginlab.scene.table import FIELDS, POINT_SETS, Scene, naming
from marginlab.views.config import HIDEABLE
from marginlab.views.pages import VIEWS

_ADVICE = {
    "label": "Give its name as y.",
    "features": "Give X with only the features, and the labels as y.",
    "positive": "Name it with positive=.",
}


def data_fields(X: Any, y: Any, positive: object, negative: object) -> tuple[dict[str, Any], str]:
    """The fields that hold these points, and what the user should know of how they were read."""
    if X is None:
        if y is not None:
            raise InvalidInput("y needs the points X.")
        sides = {"positive": positive, "negative": negative}
        return {side: str(name) for side, name in sides.items() if name is not None}, ""
    try:
        chosen = select_arrays(X, y, positive, negative)
    except ChoiceNeeded as error:
        raise InvalidInput(f"{error} {_ADVICE[error.choice]}") from None
    fields = {"points": FIELDS["points"].to_json(Points.checked(chosen.X, chosen.y))}
    if chosen.X.shape[1] > 2:
        fields["finish"] = True
    if chosen.recipe.by_name:
        fields["features"] = [name[:MAX_NAME_LENGTH] for name in chosen.features]
    if chosen.classes not in (("1", "-1"), ("1", THE_REST), (THE_REST, "-1")):
        fields["classes"] = [name[:MAX_NAME_LENGTH] for name in chosen.classes]
    return fields, " ".join(chosen.notes)


def checked_page(page: object) -> str:
    with naming("page"):
        return Choice("Page", dict.fromkeys(VIEWS, "")).check(page)


def patch_for(
    page: str, values: Mapping[str, object], settings: Mapping[str, object]
) -> dict[str, object]:
    """What these settings change in the scene that has these JSON values."""
    given = with_implied({name: _as_json(name, value) for name, value in settings.items()})
    recipe = [name for name in given if FIELDS[name].role == "recipe"]
    if recipe and (given.get("points") or (values.get("points") and "dataset" not in given)):
        raise InvalidInput(f"{recipe[0]} is for a built-in data set, and not for your own points.")
    if given.get("C") is not None or given.get("lam") is not None:
        given = {"hard": None} | given
    patch = dict.fromkeys(followers(given)) | given
    scene = Scene.from_json(patched(values, patch))
    if given.get("tab"):
        with naming("tab"):
            Choice("Tab", VIEWS[page].tabs).check(scene.tab)
    for part in scene.hide if "hide" in given else ():
        if part not in (*HIDEABLE, *FIELDS):
            raise InvalidInput(f"hide takes settings and {', '.join(HIDEABLE)}, not {part!r}.")
    # As the stage holds them: points in the plane as rows, even if they were given packed.
    # Labels that were numbered anew have names.
    patch |= {"classes": list(scene.classes)} if given.get("points") and scene.classes else {}
    return patch | {
        name: FIELDS[name].to_json(getattr(scene, name))
        for name in POINT_SETS
        if given.get(name) is not None
    }


def _as_json(name: str, value: object) -> object:
    if name not in FIELDS:
        alike = get_close_matches(name.lower(), FIELDS, n=1) if name != "c" else ["C"]
        advice = f"Did you mean {alike[0]}?" if alike else f"There are {', '.join(FIELDS)}."
        raise InvalidInput(f"There is no setting {name!r}. {advice}")
    value = _plain(value)
    return bool(value) if isinstance(FIELDS.get(name), Switch) and value in (0, 1) else value


def _plain(value: object) -> object:
    """NumPy's numbers and arrays as Python's."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
