"""A scene as the query of a link, and as a scene file. docs/formats.md specifies both."""

import json
from collections.abc import Mapping
from urllib.parse import urlencode

from core.problem import InvalidInput
from marginlab.scene.changes import with_implied
from marginlab.scene.table import FIELDS, Scene, naming

# Only a scene of more than two classes is written as the later version.
TWO_CLASSES, MANY_CLASSES = 1, 2
FILE_FORMAT = "marginlab-scene"
# With the host and page, this stays under the 8 KB request line that nginx and Apache allow.
MAX_LINK_LENGTH = 7_500
# Past this many numbers only contrived data would fit, so don't spend time packing it.
_MAX_NUMBERS_IN_LINK = 20_000


def to_link(scene: Scene, *, with_step: bool = True) -> str | None:
    """The query that opens this scene, or None if it is too large for a link."""
    if sum(part.X.size for part in scene.point_sets) > _MAX_NUMBERS_IN_LINK:
        return None
    texts = {name: FIELDS[name].to_text(value) for name, value in scene.changes().items()}
    if not with_step:
        texts.pop("step", None)
    if "C" in texts:
        texts.pop("lam", None)
    if "map" in texts:  # which would imply its own
        texts = {"lift": scene.lift} | texts
    link = urlencode({"v": _version(scene), **texts}, safe=",")
    return link if len(link) <= MAX_LINK_LENGTH else None


def field_name(name: str) -> str:
    """As a link may spell it: in any case, or as the command line's flag."""
    name = name.lower().replace("-", "_")
    return "C" if name == "c" else name


def from_link(query: Mapping[str, str], example: Mapping[str, object]) -> Scene:
    """The scene that a link's query holds. One that names no data gets the `example`'s.

    Unknown names are left alone, since chat and mail programs add their own to links.
    """
    query = {field_name(name): text for name, text in query.items()}
    _check_version(query.get("v", str(TWO_CLASSES)), "link")
    query = _with_lists(query)
    values = {}
    for name in FIELDS.keys() & query.keys():
        with naming(name):
            values[name] = FIELDS[name].from_text(query[name])
    values = with_implied(values)
    if values.keys() & {"dataset", "points"}:
        return Scene.from_json(values)
    if "v" in query:
        raise InvalidInput("It names neither points nor a data set, so it was cut short.")
    example = {name: value for name, value in example.items() if name != "lam" or "C" not in values}
    return Scene.from_json(example | values)


def to_file(page: str, scene: Scene) -> bytes:
    document = {
        "format": FILE_FORMAT,
        "version": _version(scene),
        "page": page,
        "scene": scene.to_json(),
    }
    return json.dumps(document, separators=(",", ":")).encode() + b"\n"


def from_file(text: str) -> tuple[str, Scene]:
    """The page and the scene that a scene file holds."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InvalidInput(f"This is no scene file: line {line} is not JSON.") from None
    if not isinstance(document, dict) or document.get("format") != FILE_FORMAT:
        raise InvalidInput("This is no scene file. To open a table of points, use Import.")
    _check_version(str(document.get("version")), "scene file")
    return str(document.get("page")), Scene.from_json(document.get("scene"))


def _with_lists(query: Mapping[str, str]) -> dict[str, str]:
    """As on the command line, C, λ and γ with folds are the values to choose among."""
    lists = {"C": "c_values", "lam": "lam_values", "gamma": "gamma_values"}
    if "folds" not in query or "v" in query:
        return dict(query)
    renamed = {lists.get(name, name): text for name, text in query.items()}
    return {"tab": "choose"} | renamed


def _version(scene: Scene) -> int:
    return MANY_CLASSES if scene.class_count > 2 else TWO_CLASSES


def _check_version(version: str, what: str) -> None:
    if version not in (str(TWO_CLASSES), str(MANY_CLASSES)):
        raise InvalidInput(
            f"The {what} has format version {version[:20]!r}, and this Marginlab reads "
            f"up to version {MANY_CLASSES}. A newer Marginlab may open it."
        )
