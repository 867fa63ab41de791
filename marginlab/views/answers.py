"""An answer: a pure function from a page and a scene to what the stage shows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import Any

import numpy as np

from core.objective import upper_bound
from core.problem import InvalidInput
from marginlab.picture import blocks
from marginlab.picture.frames import Answer, Kept, Moved, Picture, message
from marginlab.picture.marks import Line, Mark, Spot, pair
from marginlab.picture.words import as_text, num
from marginlab.scene.labels import DRAWN_CLASSES, class_indices
from marginlab.scene.links import to_link
from marginlab.scene.setup import Setup
from marginlab.views.sides import among, with_sides
from marginlab.views.timeline import Timeline
from marginlab.views.view import NoRun, Progress, Study, View

NO_POINTS = "The plane is empty: click to place a point, and shift-click for the other class."


def answer(view: View[Any], setup: Setup, *, hasty: bool = False) -> Answer:
    """A `hasty` one is the page's preview, if it has one and no step is asked for."""
    link = to_link(setup.scene, with_step=False)  # the player adds the step that it is at
    is_moved = setup.is_moved  # also where this page overrules that
    setup = on_page(view, setup)
    scene, names, n = setup.scene, setup.scene.names, len(setup.y)
    preview = view.preview if hasty and setup.wants_only_the_end else None
    picture, run = _drawn(view, setup, preview)
    if "model" in scene.hide:
        picture = replace(picture, marks=[], frames=[replace(f, marks=[]) for f in picture.frames])
    if scene.tab == "check" and view.check:
        from marginlab.views.checks import with_check  # the static site starts without it

        picture = with_check(view.check.kind, setup, picture)
    if not setup.flat:
        picture = _projected(setup, picture)
    if setup.sides:
        picture = with_sides(setup, setup.sides, picture)
    if scene.tab == "points":
        picture = replace(picture, panel=[[blocks.Points("points")]])
    study = view.studies.get(scene.tab) if run else None
    as_in_scene = scene.points is not None and setup.flat and not (is_moved or setup.sides)
    gap = pair(setup.gap) if scene.squeeze and setup.flat else None
    titles = _class_titles(setup)
    return Answer(
        **vars(picture),
        at=run.index_at(scene.step) if run and setup.whole else 0,
        whole=not run or (len(picture.frames) == len(run.states) and not run.end_only),
        provisional=bool(preview and run),
        steps=0 if not run else None if run.end_only else run.states[-1].t,
        link=link,
        tab=scene.tab,
        study=_study_key(study, setup) if study else None,
        locked=not setup.flat,
        axes=_axis_titles(setup),
        classes=titles,
        listed=_listed(setup, titles),
        points=None if as_in_scene else np.column_stack([setup.on_plane(setup.X), setup.y]),
        kept=Kept(names.get("features"), names.get("classes"), gap),
        moved=_moved(setup) if setup.is_moved and setup.flat else None,
        among=among(setup, setup.sides) if setup.sides and setup.flat else None,
        defaults={"n": n, "lam": setup.lam, "C": scene.C or upper_bound(max(n, 1), setup.lam)},
    )


def study_of(view: View[Any], setup: Setup) -> Iterator[Progress]:
    setup = on_page(view, setup)
    if setup.scene.tab not in view.studies:
        raise InvalidInput("This tab has no experiment.")
    return view.studies[setup.scene.tab].run(setup)


def on_page(view: View[Any], setup: Setup) -> Setup:
    """The scene as this page takes it: on one of its tabs, and with the fields that it fixes."""
    tab = setup.scene.tab if setup.scene.tab in view.tabs else next(iter(view.tabs))
    scene = replace(setup.scene, tab=tab, **view.fixed)
    return replace(setup, scene=scene, all_classes=view.all_classes)


def _drawn(
    view: View[Any], setup: Setup, preview: Callable[[Setup], Picture] | None
) -> tuple[Picture, Timeline[Any] | None]:
    """The picture, and the run if it shows one."""
    if not len(setup.y):
        return message(NO_POINTS), None
    try:
        run = Timeline([], end_only=True) if preview else view.run(setup)
        picture = preview(setup) if preview else view.draw(setup, run)
    except NoRun as obstacle:
        picture, run = obstacle.picture, None
    except InvalidInput as error:
        return message(as_text(str(error))), None
    return picture, run if picture.ready else None


def _projected(setup: Setup, picture: Picture) -> Picture:
    """Any page's picture, less what is only true of points that lie in the plane."""

    d = setup.X.shape[1]

    def still_true(marks: Sequence[Mark]) -> list[Mark]:
        if d > 1:
            return [mark for mark in marks if mark.shows_on_projection]
        kept = [mark for mark in marks if mark.shows_on_projection or mark.shows_with_one_feature]
        for line in marks:
            if isinstance(line, Line) and line.id == "line" and line.w[0]:
                place = line.b / line.w[0]
                kept.append(Spot((place, 0), "ink", f"threshold {num(place)}", id="threshold"))
        return kept

    legend = (
        f"<b>A projection.</b> The model uses all {d} features, so its boundary is not a line on "
        "this plane."
        if d > 1
        else "<b>One feature.</b> The points lie on one axis, which the boundary cuts."
    )
    frames = [replace(frame, marks=still_true(frame.marks)) for frame in picture.frames]
    return replace(
        picture, frames=frames, marks=still_true(picture.marks), legend=legend, probe=None
    )


def _moved(setup: Setup) -> Moved:
    positive, negative = map(pair, setup.offsets(np.array([1.0, -1.0])))
    rows = np.column_stack([setup.unmoved.X, setup.y])
    return {"from": rows, "positive": positive, "negative": negative}


def _class_titles(setup: Setup) -> Sequence[str]:
    if setup.all_classes:
        return setup.scene.class_names(DRAWN_CLASSES)
    positive, negative = setup.names.get("classes") or ("", "")
    return (
        "+1" if positive in ("", "1", "+1") else f"+1 {positive}",
        "−1" if negative in ("", "-1", "−1") else f"−1 {negative}",
    )


def _listed(setup: Setup, titles: Sequence[str]) -> Sequence[str]:
    if not setup.all_classes:
        return titles if max(map(len, titles)) > len("+1") else ()
    sizes = np.bincount(class_indices(setup.y))
    return [title if size else "" for title, size in zip(titles, sizes, strict=False)]


def _axis_titles(setup: Setup) -> tuple[str, str]:
    if setup.X.shape[1] > 2:
        return "projection: first principal axis", "projection: second principal axis"
    return setup.features[0], setup.features[1] if setup.flat else ""


def _study_key(study: Study, setup: Setup) -> str:
    scene = setup.scene
    inputs = [scene.tab, hash(setup.points), scene.points is None, setup.test and hash(setup.test)]
    inputs += [scene.standardized, scene.notation, study.inputs(setup)]
    return blake2b(repr(inputs).encode(), digest_size=8).hexdigest()
