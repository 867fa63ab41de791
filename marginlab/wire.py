"""Answers as JSON. Arrays travel as base64, in the form that Plotly.js also reads."""

import base64
from dataclasses import is_dataclass

import numpy as np
import orjson


def encode(value: object) -> bytes:
    return orjson.dumps(value, default=_plain, option=orjson.OPT_PASSTHROUGH_DATACLASS)


def _plain(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        narrow = {"i": "i4", "b": "u1"}.get(value.dtype.kind, value.dtype.str[1:])
        raw = value.astype(f"<{narrow}", copy=False).tobytes()
        return {"dtype": narrow, "bdata": base64.b64encode(raw).decode()}
    if is_dataclass(value):
        return {name: item for name, item in vars(value).items() if item is not None}
    raise TypeError(f"{type(value).__name__} can't be sent to the stage")
