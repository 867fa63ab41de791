"""The marks by which a CSV file from Marginlab's own export gives its names back exactly."""

import json
import re

_SAVED_LABEL = re.compile(r'label \(\+1 = ("(?:[^"\\]|\\.)*"), -1 = ("(?:[^"\\]|\\.)*")\)')


def saved_classes(heading: str) -> tuple[str, str] | None:
    """The classes in an exported label's heading, or None for any other heading."""
    match = _SAVED_LABEL.fullmatch(heading)
    try:
        return (json.loads(match[1]), json.loads(match[2])) if match else None
    except ValueError:
        return None


def unguarded(text: str) -> str:
    """The text as it was before it was written."""
    return text.removeprefix("'")
