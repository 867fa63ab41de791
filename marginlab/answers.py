"""An answer: a pure function from a page and a scene to what the stage shows."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b
from html import escape
from typing import Any

import numpy as np

from core.problem import InvalidInput
from marginlab import blocks, marks
from marginlab.ask import Ask
from marginlab.picture import NoRun, Picture, Progress, Study, View, saying
from marginlab.scene.links import to_link

NO_POINTS = "The plane is empty: click to place a point, and shift-click for the other class."


def answer(view: View[Any], ask: Ask) -> dict[str, Any]:
    link = to_link(replace(ask.scene, step=None))  # the player adds the step that it is at
    ask = on_page(view, ask)
    picture = _drawn(view, ask)
    if ask.scene.tab == "points":
        picture.panel = [[blocks.POINTS]]
    study = view.studies.get(ask.scene.tab) if picture.ready else None
    about = {
        "link": link,
        "tab": ask.scene.tab,
        "study": study and _study_key(study, ask),
        "locked": not ask.flat,
        "axes": ask.features if ask.flat else _projection_axes(ask),
        "classes": _class_titles(ask),
        "kept": ask.names | ({"gap": ask.gap.tolist()} if ask.scene.squeeze and ask.flat else {}),
        "moved": _moved(ask) if ask.is_moved and ask.flat else None,
        "defaults": {"n": len(ask.y)},
        "points": np.column_stack([ask.on_plane(ask.X), ask.y]).ravel() if ask.derived else None,
    }
    return {name: value for name, value in (vars(picture) | about).items() if value is not None}


def study_of(view: View[Any], ask: Ask) -> Iterator[Progress]:
    ask = on_page(view, ask)
    if ask.scene.tab not in view.studies:
        raise InvalidInput("This tab has no experiment.")
    return view.studies[ask.scene.tab].run(ask)


def on_page(view: View[Any], ask: Ask) -> Ask:
    """The scene as this page takes it: on one of its tabs, and with the fields that it fixes."""
    tab = ask.scene.tab if ask.scene.tab in view.tabs else next(iter(view.tabs))
    return replace(ask, scene=replace(ask.scene, tab=tab, **view.fixed))


def _drawn(view: View[Any], ask: Ask) -> Picture:
    if not len(ask.y):
        return saying(NO_POINTS)
    try:
        picture = view.draw(ask, view.run(ask))
    except NoRun as obstacle:
        picture = obstacle.picture
    except InvalidInput as error:
        return saying(escape(str(error)))
    if not ask.flat:
        for drawn in (picture.marks, *(frame.marks for frame in picture.frames)):
            drawn[:] = [mark for mark in drawn if mark["kind"] in marks.ON_POINTS]
        picture.probe = None
        d = ask.X.shape[1]
        picture.legend = (
            f"<b>A projection.</b> The model uses {f'all {d} features' if d > 1 else 'one feature'}"
            ", so its boundary is not a line on this plane."
        )
    return picture


def _moved(ask: Ask) -> dict[str, object]:
    """What the stage needs to edit the points underneath Squeeze and Shift."""
    positive, negative = ask.offsets(np.array([1.0, -1.0])).tolist()
    rows = np.column_stack([ask.unmoved.X, ask.y]).ravel()
    return {"from": rows, "positive": positive, "negative": negative}


def _class_titles(ask: Ask) -> list[str]:
    positive, negative = ask.names.get("classes") or ("", "")
    return [
        "+1" if positive in ("", "1", "+1") else f"+1 {positive}",
        "−1" if negative in ("", "-1", "−1") else f"−1 {negative}",
    ]


def _projection_axes(ask: Ask) -> list[str]:
    if ask.X.shape[1] == 1:
        return [ask.features[0], ""]
    return [f"projection: {nth} principal axis" for nth in ("first", "second")]


def _study_key(study: Study, ask: Ask) -> str:
    scene = ask.scene
    inputs = [scene.tab, hash(ask.points), scene.points is None, ask.test and hash(ask.test)]
    inputs += [scene.standardized, study.inputs(ask)]
    return blake2b(repr(inputs).encode(), digest_size=8).hexdigest()
