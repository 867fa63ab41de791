"""What the stage's JavaScript needs to know of a page."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from marginlab.scene.table import DEFAULTS, FIELDS, Scene
from marginlab.views import VIEWS
from marginlab.words import GLOSSARY

_FIELDS = {name: kind.describe() | {"default": DEFAULTS[name]} for name, kind in FIELDS.items()}


@dataclass(frozen=True)
class Action:
    """A button that sets scene fields. None puts a field back to its default."""

    label: str
    set: Mapping[str, object]
    when: Mapping[str, tuple[object, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Only:
    """A field's control, which this page shows only while other fields have these values."""

    field: str
    when: Mapping[str, tuple[object, ...]]


Control = str | Only | Action


def stage_config(
    page: str,
    scene: Scene,
    controls: Sequence[Control] = (),
    advanced: Sequence[Control] = (),
) -> dict[str, object]:
    return {
        "page": page,
        "title": VIEWS[page].title,
        "tabs": VIEWS[page].tabs,
        "fixed": VIEWS[page].fixed,
        "scene": scene.to_json(),
        "fields": _FIELDS,
        "controls": _described(controls),
        "advanced": _described(advanced),
        "glossary": GLOSSARY,
    }


def _described(controls: Sequence[Control]) -> list[dict[str, object]]:
    return [asdict(Only(each, {}) if isinstance(each, str) else each) for each in controls]
