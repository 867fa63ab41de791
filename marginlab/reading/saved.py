"""The marks by which a CSV file from Marginlab's own export gives its names back exactly."""

import json
import re

_NAME = r'"(?:[^"\\]|\\.)*"'
_SAVED_LABEL = re.compile(rf"label \(\+1 = {_NAME}, -1 = {_NAME}(?:, \d+ = {_NAME})*\)")


def saved_classes(heading: str) -> tuple[str, ...] | None:
    """The classes in an exported label's heading, or None for any other heading."""
    if not _SAVED_LABEL.fullmatch(heading):
        return None
    try:
        return tuple(map(json.loads, re.findall(_NAME, heading)))
    except ValueError:
        return None


def unguarded(text: str) -> str:
    """The text as it was before it was written."""
    return text.removeprefix("'")
