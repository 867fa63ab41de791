"""What a tab can hold: charts, tables and text.

Figures are plain dictionaries, since Plotly's classes take longer to build one than a fit takes.
The tests check them against Plotly's schema. A colour is a role, such as "@w" or "@w/0.2".
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.problem import Floats
from marginlab.picture.frames import Block, TableColumn
from marginlab.picture.words import num, power_of_ten

Trace = dict[str, Any]
POINTS: Block = {"kind": "points", "id": "points"}


def text(name: str, html: str) -> Block:
    return {"kind": "text", "id": name, "html": html}


def table(name: str, columns: Sequence[TableColumn], steps: Sequence[int] = ()) -> Block:
    """With `steps`, each row stands for that step of the run."""
    return {"kind": "table", "id": name, "label": name, "columns": columns, "steps": steps}


def chart(
    name: str,
    caption: str,
    traces: Sequence[Trace],
    x: Mapping[str, Any],
    y: Mapping[str, Any],
    *,
    cursor: str | None = None,
    cursor_y: str | None = None,
    **layout: Any,
) -> Block:
    """`name` is read to screen readers. `cursor` names the frame's cursor that runs along x."""
    margin = {"l": 58 if y.get("title") else 44, "r": 12, "t": 8, "b": 40 if x.get("title") else 22}
    axes = {"xaxis": _ticked(x, traces, "x"), "yaxis": _ticked(y, traces, "y")}
    figure = _figure(name, caption, traces, {**axes, "margin": margin, **layout})
    return figure | {"cursor": {"x": cursor, "y": cursor_y}}


def space(
    name: str,
    caption: str,
    traces: Sequence[Trace],
    axes: Sequence[Mapping[str, Any]],
    eye: ArrayLike,
    *,
    true: bool = False,
) -> Block:
    """A 3D view, which can be turned by dragging. In a `true` one, angles and lengths are true."""
    camera = {
        "eye": dict(zip("xyz", np.ravel(eye).tolist(), strict=True)),
        "center": {"x": 0, "y": 0, "z": -0.12},
    }
    scene = {f"{letter}axis": each for letter, each in zip("xyz", axes, strict=True)}
    spans = np.array([np.ptp(each["range"]) if true else 1 for each in axes])
    shape = dict(zip("xyz", (spans / spans.max()).tolist(), strict=True))
    layout = {"scene": scene | {"camera": camera, "aspectmode": "manual", "aspectratio": shape}}
    return _figure(name, caption, traces, layout | {"margin": dict.fromkeys("lrtb", 0)})


def axis(
    title: str = "", *, log: bool = False, span: ArrayLike | None = None, **more: Any
) -> Trace:
    spec: Trace = {"title": {"text": title}} if title else {}
    if log:
        spec["type"] = "log"
    if span is not None:
        spec["range"] = (np.log10(span) if log else np.asarray(span, dtype=float)).tolist()
    return spec | {"nticks": 6} | more


def curve(
    x: ArrayLike,
    y: ArrayLike,
    color: str,
    *,
    dash: str = "solid",
    width: float = 2.5,
    follows: str | None = None,
    height: str | None = None,
    **more: Any,
) -> Trace:
    """With `follows`, a dot rides on the curve at that cursor of the frame.

    `height` names the cursor that gives the dot's own y, where the frame knows it exactly.
    """
    look = {"mode": "lines", "line": {"color": f"@{color}", "width": width, "dash": dash}}
    meta = {"meta": {"follows": follows, "height": height}} if follows else {}
    return {"type": "scatter", **xyz(x, y), **look, "hoverinfo": "x+y", **meta, **more}


def markers(
    places: Floats, color: str, symbol: str = "circle", size: float = 8, **more: Any
) -> Trace:
    """Points in two or three dimensions, one a row."""
    solid = places.shape[1] == 3
    marker = {"color": f"@{color}", "symbol": symbol, "size": size / 2 if solid else size}
    look = {"mode": "markers", "marker": marker, "hoverinfo": "skip"}
    return {"type": "scatter3d" if solid else "scatter", **xyz(*places.T), **look, **more}


def classes(places: Floats, y: Floats, size: float = 8) -> list[Trace]:
    return [
        markers(places[y > 0], "positive", "circle", size),
        markers(places[y < 0], "negative", "square", size),
    ]


def path(places: Floats, color: str, width: float = 5, **more: Any) -> Trace:
    """A line in three dimensions. A row of NaN lifts the pen."""
    look = {"mode": "lines", "line": {"color": f"@{color}", "width": width}, "hoverinfo": "skip"}
    return {"type": "scatter3d", **xyz(*places.T), **look, **more}


def fan(corners: Floats, color: str, opacity: float = 0.3) -> Trace:
    """Triangles from the first corner to each later pair: a convex polygon, or a cone."""
    second = np.arange(1, max(1, len(corners) - 1))
    faces = {"i": 0 * second, "j": second, "k": second + 1}
    look = {"color": f"@{color}", "opacity": opacity, "hoverinfo": "skip", "flatshading": True}
    return {"type": "mesh3d", **xyz(*corners.T), **faces, **look, "lighting": {"ambient": 1}}


def histogram(values: ArrayLike, edges: Floats, color: str) -> Trace:
    """Counted here, so that the answer doesn't grow with the number of runs.

    A bar's height is its count for each width of the narrowest bar.
    """
    counts = np.histogram(values, edges)[0] * np.diff(edges).min() / np.diff(edges)
    outline = curve(np.repeat(edges, 2), [0, *np.repeat(counts, 2), 0], color, width=1.5)
    return outline | {"fill": "tozeroy", "fillcolor": f"@{color}/0.35"}


def rule(x: float, color: str, dash: str = "dash") -> dict[str, Any]:
    """A vertical line across a chart, for its `shapes`."""
    place = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
    return {"type": "line", **place, "line": {"color": f"@{color}", "width": 2.5, "dash": dash}}


def xyz(*coordinates: ArrayLike) -> Trace:
    arrays = (np.asarray(values, dtype=np.float64) for values in coordinates)
    return dict(zip("xyz", arrays, strict=False))


def _ticked(spec: Mapping[str, Any], traces: Sequence[Trace], letter: str) -> Mapping[str, Any]:
    """A log axis with a few round ticks. Plotly's own crowd a small chart."""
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


def _figure(name: str, caption: str, traces: Sequence[Trace], layout: Trace) -> Block:
    figure = {"data": traces, "layout": {"showlegend": False, **layout}}
    return {
        "kind": "chart",
        "id": name,
        "label": name,
        "html": caption,
        "figure": figure,
        "cursor": {},
    }
