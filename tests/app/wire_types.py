"""Writes marginlab/web/wire.d.ts from the types in marginlab/picture/.

Run `python -m tests.app.wire_types` after changing one of them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import ClassVar, Union, get_args, get_origin, get_type_hints, is_typeddict

import numpy as np

from marginlab.picture.blocks import Block, Plotly
from marginlab.picture.frames import Answer, Headway, StudyReport
from marginlab.picture.marks import Mark
from marginlab.web import WEB

TARGET = WEB / "wire.d.ts"
HEADER = """\
// Generated from marginlab/picture/ by `python -m tests.app.wire_types`. Edit the Python instead.

/** A trace or a layout, in Plotly's own schema. */
type PlotlyObject = Record<string, any>;
"""
UNIONS = (Mark, Block)
RENAMED = {Answer: "Picture", StudyReport: "Progress"}
SIMPLE = {str: "string", int: "number", float: "number", bool: "boolean", Plotly: "PlotlyObject"}


def declarations() -> str:
    """The answers' types, and all those that they use."""
    needed: list[type] = [Answer, StudyReport, Headway]
    texts = [HEADER]
    for kind in needed:  # which grows as it is read
        texts.append(_union(kind, needed) if kind in UNIONS else _interface(kind, needed))
    return "\n".join(texts)


def _union(base: type, needed: list[type]) -> str:
    members = [_spelled(kind, needed) for kind in base.__subclasses__()]
    one_line = f"type {base.__name__} = {' | '.join(members)};\n"
    if len(one_line) <= 100:
        return one_line
    return "\n  | ".join([f"type {base.__name__} =", *members]) + ";\n"


def _interface(kind: type, needed: list[type]) -> str:
    lines = [f'kind: "{kind.kind}"'] if issubclass(kind, UNIONS) else []
    for name, hint in get_type_hints(kind).items():
        if get_origin(hint) is not ClassVar:
            optional = NoneType in get_args(hint) or name in getattr(kind, "__optional_keys__", ())
            lines.append(f"{name}{'?' * optional}: {_spelled(hint, needed)}")
    body = "".join(f"  {line};\n" for line in lines)
    return f"interface {_spelled(kind, needed)} {{\n{body}}}\n"


def _spelled(hint: object, needed: list[type]) -> str:
    origin, inner = get_origin(hint), get_args(hint)
    if hint in SIMPLE:
        return SIMPLE[hint]
    if np.ndarray in (origin, get_origin(getattr(origin, "__value__", None))):  # may be an alias
        return "Packed"
    if origin in (Union, UnionType):
        return " | ".join(_spelled(each, needed) for each in inner if each is not NoneType)
    if origin is Sequence or (origin is tuple and inner[-1] is ...):
        return f"{_spelled(inner[0], needed)}[]"
    if origin is tuple:
        return f"[{', '.join(_spelled(each, needed) for each in inner)}]"
    if origin is Mapping:
        return f"Record<{', '.join(_spelled(each, needed) for each in inner)}>"
    if not (is_dataclass(hint) or is_typeddict(hint)):
        raise TypeError(f"{hint} has no type in the stage")
    if hint not in needed:
        needed.append(hint)
    # Many of these names are taken in a browser, so a Text becomes a TextBlock.
    suffix = "".join(base.__name__ for base in UNIONS if base in hint.__bases__)
    return RENAMED.get(hint, hint.__name__ + suffix)


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
