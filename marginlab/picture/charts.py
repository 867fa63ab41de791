"""Charts, axes and traces. A colour is a role, "w", or one with an opacity, "w/0.2"."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from core.problem import Floats
from marginlab.picture.blocks import Chart, Cursor, Figure, Plotly
from marginlab.picture.words import num, power_of_ten


def chart(
    name: str,
    caption: str,
    traces: Sequence[Plotly],
    x: Plotly,
    y: Plotly,
    *,
    cursor: str | None = None,
    cursor_y: str | None = None,
    shapes: Sequence[Plotly] = (),
    left: int | None = None,
    right: int = 12,
) -> Chart:
    """`cursor` names the frame's cursor that runs along x. `left` and `right` are margins."""
    margin = {
        "l": left or (58 if "title" in y else 44),
        "r": right,
        "t": 8,
        "b": 40 if "title" in x else 22,
        # The stage places a cursor by these margins, so Plotly must not widen them.
        "autoexpand": cursor is None,
    }
    layout = {
        "xaxis": _with_round_ticks(x, traces, "x"),
        "yaxis": _with_round_ticks(y, traces, "y"),
        "margin": margin,
        "shapes": shapes,
        "barmode": "overlay",
        "showlegend": False,
    }
    return Chart(name, caption, Figure(traces, layout), Cursor(cursor, cursor_y))


def axis(
    title: str = "",
    *,
    log: bool = False,
    span: ArrayLike | None = None,
    from_zero: bool = False,
    reverse: bool = False,
    ticks: Mapping[float, str] | None = None,
    tick_step: float | None = None,
    tick_format: str | None = None,
    grid: bool = True,
    zero_line: bool = True,
) -> Plotly:
    ends = None if span is None else np.asarray(span, dtype=float)
    if log and ends is not None:
        ends = np.log10(ends)
    return _given(
        title={"text": title} if title else None,
        type="log" if log else None,
        range=None if ends is None else ends.tolist(),
        rangemode="tozero" if from_zero else None,
        autorange="reversed" if reverse else None,
        nticks=6,
        tickvals=ticks and list(ticks),
        ticktext=ticks and list(ticks.values()),
        dtick=tick_step,
        tickformat=tick_format,
        showgrid=None if grid else False,
        zeroline=None if zero_line else False,
    )


def curve(
    x: ArrayLike,
    y: ArrayLike,
    color: str,
    *,
    dash: str = "solid",
    width: float = 2.5,
    dots: bool = False,
    hover: bool = True,
    fill: str | None = None,
    follows: str | None = None,
    height: str | None = None,
) -> Plotly:
    """`fill` colours the space between this curve and the one before it.

    With `follows`, a dot rides on the curve at that cursor of the frame. `height` names the cursor
    that gives the dot's own y, where the frame knows it exactly.
    """
    return xyz(x, y) | _given(
        type="scatter",
        mode="lines+markers" if dots else "lines",
        marker={"size": 5} if dots else None,
        line={"color": f"@{color}", "width": width, "dash": dash},
        hoverinfo="x+y" if hover else "skip",
        fill=fill and "tonexty",
        fillcolor=fill and f"@{fill}",
        meta=follows and {"follows": follows, "height": height},
    )


def markers(
    places: Floats, color: str, symbol: str = "circle", size: float = 8, *, on_top: bool = False
) -> Plotly:
    """Points in two or three dimensions, one a row."""
    solid = places.shape[1] == 3
    return xyz(*places.T) | _given(
        type="scatter3d" if solid else "scatter",
        mode="markers",
        marker={"color": f"@{color}", "symbol": symbol, "size": size / 2 if solid else size},
        hoverinfo="skip",
        zorder=1 if on_top else None,
    )


def histogram(values: ArrayLike, edges: Floats, color: str, dash: str = "solid") -> Plotly:
    """Counted here, so that the answer doesn't grow with the number of runs.

    A bar's height is its count for each width of the narrowest bar.
    """
    counts = np.histogram(np.asarray(values), edges)[0] * np.diff(edges).min() / np.diff(edges)
    outline = curve(np.repeat(edges, 2), [0, *np.repeat(counts, 2), 0], color, dash=dash, width=1.5)
    return outline | {"fill": "tozeroy", "fillcolor": f"@{color}/0.35"}


def vertical_line(x: float, color: str) -> Plotly:
    """A dashed line across a chart, for its `shapes`."""
    place = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
    return {"type": "line", **place, "line": {"color": f"@{color}", "width": 2.5, "dash": "dash"}}


def xyz(*coordinates: ArrayLike) -> Plotly:
    arrays = (np.asarray(values, dtype=np.float64) for values in coordinates)
    return dict(zip("xyz", arrays, strict=False))


def _given(**properties: object) -> Plotly:
    return {name: value for name, value in properties.items() if value is not None}


def _with_round_ticks(spec: Plotly, traces: Sequence[Plotly], letter: str) -> Plotly:
    """Plotly's own ticks on a log axis crowd a small chart."""
    if spec.get("type") != "log" or "tickvals" in spec:
        return spec
    values = np.concatenate([trace[letter] for trace in traces])
    values = values[np.isfinite(values) & (values > 0)]
    low, high = spec.get("range") or np.log10(
        [values.min(initial=1e300), values.max(initial=1e-300)]
    )
    decades = range(math.floor(low), math.ceil(high) + 1, max(1, math.ceil((high - low) / 5)))
    if high - low < 0.5:
        return spec
    within = (1, 2, 5) if high - low < 1.8 else (1, 3) if high - low < 2.6 else (1,)
    ticks = [digit * 10.0**decade for decade in decades for digit in within]
    texts = [power_of_ten(tick) if tick >= 1e4 or tick < 0.01 else num(tick) for tick in ticks]
    return {**spec, "tickvals": ticks, "ticktext": texts}
