"""Numbers and small pieces of HTML for the words beside the plane.

In any HTML for the stage, $w$ or $c_i$ is a symbol, which `symbols.py` sets in the notation.
"""

import math
from collections.abc import Callable, Iterable
from html import escape

import numpy as np
from numpy.typing import ArrayLike

_MOST_DIGITS = 12
_SMALL, _LARGE = 1e-4, 1e9  # a number beyond these is printed with a power of ten
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def num(value: float, digits: int = 4) -> str:
    """A number as a textbook prints it."""
    size = abs(value := float(value))
    if _SMALL <= size < _LARGE or not size:
        text = f"{value + 0.0:.{digits}g}" if size < 10**digits - 0.5 else f"{value:,.0f}"
        return text.replace("-", "−")
    if math.isfinite(value):
        return power_of_ten(value, _significant(value, digits))
    return "∞" if value > 0 else "−∞" if value < 0 else "undefined"


def power_of_ten(value: float, digits: int = 1) -> str:
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
    return f"{float(mantissa):.{digits}g}×{power}".removeprefix("1×").replace("-", "−")


def _significant(value: float, digits: int) -> int:
    """How many digits `num` prints: all before the point, and few beside a power of ten."""
    size = abs(value)
    if size and not _SMALL <= size < _LARGE:
        return 3 if digits == 4 else digits
    return digits if size < 10**digits - 0.5 else len(f"{size:.0f}")


def _printed(values: list[float], digits: int) -> list[float]:
    """The numbers as a reader sees them."""
    return [float(f"{value:.{_significant(value, digits)}g}") for value in values]


def _listed(values: ArrayLike) -> list[float]:
    numbers: list[float] = np.asarray(values).ravel().tolist()
    return numbers


def enough_digits(
    total: ArrayLike,
    redo: Callable[..., ArrayLike],
    *terms: ArrayLike,
    digits: int = 4,
    least: int = 0,
) -> int | None:
    """The fewest digits at which the printed terms, put through `redo`, give the printed total.

    The total has `digits`, and the terms as many or `least`.
    None if the terms cancel too much for a reader to follow.
    """
    wanted = _printed(_listed(total), digits)
    if not all(map(math.isfinite, wanted)):
        return None
    arrays = [np.asarray(term) for term in terms]

    def slack(value: float) -> float:
        if value:
            last_place = math.floor(math.log10(abs(value))) + 1 - _significant(value, digits)
            return 0.5000001 * 10.0**last_place
        # A total of 0 has no last digit of its own, so it goes by the terms'.
        largest = max(float(np.abs(term).max(initial=0)) for term in arrays)
        return (min(1.0, largest) or 1) * 0.5 * 10.0**-digits

    for count in range(max(digits, least), _MOST_DIGITS + 1):
        rounded = [np.array(_printed(t.ravel().tolist(), count)).reshape(t.shape) for t in arrays]
        found = _listed(redo(*rounded))
        if all(abs(a - b) <= slack(b) for a, b in zip(found, wanted, strict=True)):
            return count
    return None


def squared(number: str) -> str:
    """A printed number with ² after it, which must not run into its power of ten."""
    return f"({number})²" if number[-1] in "⁰¹²³⁴⁵⁶⁷⁸⁹" else f"{number}²"


def signed(value: float, digits: int = 4) -> str:
    """A further term of a sum."""
    return f"{'−' if value < 0 else '+'} {num(abs(value), digits)}"


def exactly(value: object) -> str:
    """A fraction or a surd."""
    return str(value).replace("-", "−")


def label(y: float) -> str:
    return "+1" if y > 0 else "−1"


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def vector(values: ArrayLike, digits: int = 4) -> str:
    # A thousands mark would read as a further entry.
    entries = [num(value, digits).replace(",", "") for value in _listed(values)[:6]]
    return f"({', '.join(entries if len(entries) < 6 else [*entries[:4], '…'])})"


def as_text(text: str) -> str:
    """A user's text as HTML, in which no dollar sign starts a symbol."""
    return escape(text).replace("$", "&#36;")


def tint(color: str, html: str) -> str:
    """In the colour of the thing on the plane that it stands for."""
    return f'<span class="tint" style="--tint:var(--{color})">{html}</span>'


def of_class(y: float, html: str) -> str:
    return tint("positive" if y > 0 else "negative", html)


def lines(*rows: str) -> str:
    return "".join(f"<div>{row}</div>" for row in rows)


def fact(name: str, value: str, share: float | None = None) -> str:
    """A key number under its name, over a bar if it is a share of something."""
    bar = "" if share is None else f'<i style="--share:{min(share, 1):.4f}"></i>'
    return f"<div><span>{name}</span><b>{value}</b>{bar}</div>"


def key(shape: str, color: str, text: str) -> str:
    """An entry of a legend. The shapes are line, dash, ring, dot, cross, patch and hatch."""
    return f'<span class="key {shape}" style="--tint:var(--{color})">{text}</span>'


def curve_key(dash: str, color: str, text: str) -> str:
    """The entry of a legend for a chart's curve, whose dash is solid, dash or dot."""
    return key({"solid": "line", "dot": "dots"}.get(dash, dash), color, text)


def grid(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """A small table. The first cell of each row names it."""
    head = "".join(f"<th>{cell}</th>" if cell else "<td></td>" for cell in header)
    body = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in rows
    )
    return f"<table><tr>{head}</tr>{body}</table>"
