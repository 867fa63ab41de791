"""Answers as JSON. Arrays travel as base64, in the form that Plotly.js also reads.

A dataclass travels as an object without the fields that are None. web/wire.d.ts is generated from
those classes, by `python -m tests.app.wire_types`.
"""

import json
import os
from binascii import b2a_base64
from functools import partial
from itertools import chain
from typing import ClassVar

import numpy as np

# Stands in for an array's text, which is put in afterwards: `json` is slow to pass over long
# strings. It is random so that no text of a user's can be taken for it.
_ARRAY = os.urandom(8).hex()


class Tagged:
    """Travels with a `kind`, which is the name of its class in lower case."""

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = cls.__name__.lower()


def fields(value: object) -> dict[str, object]:
    """The members of a dataclass's JSON object."""
    members = {name: item for name, item in vars(value).items() if item is not None}
    if isinstance(value, Tagged):
        members["kind"] = value.kind
    return members


def encode(value: object) -> bytes:
    """JSON has no NaN or infinity, so those become null."""
    arrays: list[bytes] = []

    def plain(item: object) -> object:
        if hasattr(item, "__dataclass_fields__"):
            return fields(item)
        if isinstance(item, np.ndarray):
            narrow = {"i": "i4", "b": "u1"}.get(item.dtype.kind) or item.dtype.str[1:]
            arrays.append(
                b2a_base64(item.astype("<" + narrow, copy=False).tobytes(), newline=False)
            )
            return {"dtype": narrow, "bdata": _ARRAY}
        if isinstance(item, np.generic):
            return item.item()
        raise TypeError(f"{type(item).__name__} can't be sent to the stage")

    dumps = partial(json.dumps, default=plain, check_circular=False, separators=(",", ":"))
    try:
        text = dumps(value, ensure_ascii=False, allow_nan=False)
    except ValueError:
        arrays.clear()
        text = dumps(json.loads(dumps(value), parse_constant=lambda _: None), ensure_ascii=False)
    # This spells half a surrogate pair as JSON does.
    pieces = text.encode(errors="backslashreplace").split(_ARRAY.encode())
    return b"".join(chain.from_iterable(zip(pieces, [*arrays, b""], strict=True)))
