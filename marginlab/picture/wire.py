"""Answers as JSON. Arrays travel as base64, in the form that Plotly.js also reads."""

import base64
import json
from dataclasses import is_dataclass

import numpy as np


def encode(value: object) -> bytes:
    """JSON has no NaN or infinity, so those become null."""
    try:
        text = _ENCODER.encode(value)
    except ValueError:
        text = _ENCODER.encode(json.loads(json.dumps(value, default=_plain), parse_constant=_null))
    return text.encode(errors="backslashreplace")  # which spells half a surrogate pair as JSON does


def _null(_name: str) -> None:
    return None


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


_ENCODER = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, allow_nan=False, separators=(",", ":"), default=_plain
)
