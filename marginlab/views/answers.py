"""An answer: a pure function from a page and a scene to what the stage shows."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b
from html import escape
from typing import Any

import numpy as np

from core.problem import InvalidInput
from marginlab.picture import blocks, marks
from marginlab.picture.frames import Picture, saying
from marginlab.scene.links import to_link
from marginlab.scene.setup import Setup
from marginlab.views.view import NoRun, Progress, Study, View

NO_POINTS = "The plane is empty: click to place a point, and shift-click for the other class."


def answer(view: View[Any], setup: Setup) -> dict[str, Any]:
    link = to_link(replace(setup.scene, step=None))  # the player adds the step that it is at
    setup = on_page(view, setup)
    picture = _drawn(view, setup)
    if setup.scene.tab == "points":
        picture.panel = [[blocks.POINTS]]
    study = view.studies.get(setup.scene.tab) if picture.ready else None
    about = {
        "link": link,
        "tab": setup.scene.tab,
        "study": study and _study_key(study, setup),
        "locked": not setup.flat,
        "axes": setup.features if setup.flat else _projection_axes(setup),
        "classes": _class_titles(setup),
        "kept": setup.names
        | ({"gap": setup.gap.tolist()} if setup.scene.squeeze and setup.flat else {}),
        "moved": _moved(setup) if setup.is_moved and setup.flat else None,
        "defaults": {"n": len(setup.y)},
        "points": np.column_stack([setup.on_plane(setup.X), setup.y]).ravel()
        if setup.derived
        else None,
    }
    return {name: value for name, value in (vars(picture) | about).items() if value is not None}


def study_of(view: View[Any], setup: Setup) -> Iterator[Progress]:
    setup = on_page(view, setup)
    if setup.scene.tab not in view.studies:
        raise InvalidInput("This tab has no experiment.")
    return view.studies[setup.scene.tab].run(setup)


def on_page(view: View[Any], setup: Setup) -> Setup:
    """The scene as this page takes it: on one of its tabs, and with the fields that it fixes."""
    tab = setup.scene.tab if setup.scene.tab in view.tabs else next(iter(view.tabs))
    return replace(setup, scene=replace(setup.scene, tab=tab, **view.fixed))


def _drawn(view: View[Any], setup: Setup) -> Picture:
    if not len(setup.y):
        return saying(NO_POINTS)
    try:
        picture = view.draw(setup, view.run(setup))
    except NoRun as obstacle:
        picture = obstacle.picture
    except InvalidInput as error:
        return saying(escape(str(error)))
    if not setup.flat:
        for drawn in (picture.marks, *(frame.marks for frame in picture.frames)):
            drawn[:] = [mark for mark in drawn if mark["kind"] in marks.ON_POINTS]
        picture.probe = None
        d = setup.X.shape[1]
        picture.legend = (
            f"<b>A projection.</b> The model uses {f'all {d} features' if d > 1 else 'one feature'}"
            ", so its boundary is not a line on this plane."
        )
    return picture


def _moved(setup: Setup) -> dict[str, object]:
    """What the stage needs to edit the points underneath Squeeze and Shift."""
    positive, negative = setup.offsets(np.array([1.0, -1.0])).tolist()
    rows = np.column_stack([setup.unmoved.X, setup.y]).ravel()
    return {"from": rows, "positive": positive, "negative": negative}


def _class_titles(setup: Setup) -> list[str]:
    positive, negative = setup.names.get("classes") or ("", "")
    return [
        "+1" if positive in ("", "1", "+1") else f"+1 {positive}",
        "−1" if negative in ("", "-1", "−1") else f"−1 {negative}",
    ]


def _projection_axes(setup: Setup) -> list[str]:
    if setup.X.shape[1] == 1:
        return [setup.features[0], ""]
    return [f"projection: {nth} principal axis" for nth in ("first", "second")]


def _study_key(study: Study, setup: Setup) -> str:
    scene = setup.scene
    inputs = [scene.tab, hash(setup.points), scene.points is None, setup.test and hash(setup.test)]
    inputs += [scene.standardized, study.inputs(setup)]
    return blake2b(repr(inputs).encode(), digest_size=8).hexdigest()
