"""A change of some fields, made in Python. The stage's store follows the same table."""

from collections.abc import Collection, Mapping

from marginlab.scene.table import FIELDS


def followers(names: Collection[str]) -> set[str]:
    """The fields that lose their meaning when these change, and so go back to their defaults."""
    kinds = [FIELDS[name] for name in names]
    roles = {kind.role for kind in kinds}
    reset = {name for kind in kinds for name in kind.resets}
    if "recipe" in roles or "points" in names:
        reset |= {name for name, kind in FIELDS.items() if kind.role == "data" or kind.names_points}
    if "dataset" in names or "points" in names:
        reset.add("view")
    if roles & {"recipe", "data", "setting"}:
        reset.add("step")
    return reset


def patched(values: Mapping[str, object], patch: Mapping[str, object]) -> dict[str, object]:
    """A scene's JSON values with those of the patch, in which None stands for the default."""
    return {name: value for name, value in {**values, **patch}.items() if value is not None}


def with_hard_margin(values: Mapping[str, object]) -> dict[str, object]:
    """As in `core`, λ = 0 spells the hard margin."""
    if values.get("lam") != 0:
        return dict(values)
    return {name: value for name, value in values.items() if name != "lam"} | {"hard": True}
