"""Pieces of the reader's messages."""

from collections.abc import Iterable


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


def shortened(text: str) -> str:
    """A user's text, short and printable enough for one line of a message."""
    return printable(text if len(text) <= 40 else text[:39] + "…")


def printable(text: str) -> str:
    """Line breaks and terminal codes spelled out, so that they are shown rather than obeyed."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def listed(items: Iterable[object], most: int = 10) -> str:
    words = [str(item) for item in items]
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + more


def on_lines(lines: Iterable[object], unit: str) -> str:
    """Such as "line 4" or "rows 4, 9"."""
    lines = list(lines)
    return f"{unit}{'' if len(lines) == 1 else 's'} {listed(lines, 5)}"
