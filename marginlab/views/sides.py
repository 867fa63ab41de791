"""How a page of two classes says which they are, when the points have more."""

from dataclasses import replace

import numpy as np

from core.steps import counted
from marginlab.picture.frames import Among, Options, Picture
from marginlab.picture.marks import Dots, Mark, Note, pair
from marginlab.scene.labels import THE_REST, class_labels
from marginlab.scene.setup import Setup
from marginlab.scene.sides import ChosenSides

_MOST_DOTS = 1500


def with_sides(setup: Setup, sides: ChosenSides, picture: Picture) -> Picture:
    names = setup.scene.class_names(1 + max(sides.positive, sides.negative or 0))
    positive, negative = sides.names
    others = [name for name in names if name != positive]
    options = {
        "positive": Options(names, names, positive),
        "negative": Options(
            ["", *others], [THE_REST, *others], "" if sides.negative is None else negative
        ),
    }
    drawn: list[Mark] = []
    left_out = setup.every_point.X[sides.signs(setup.given.y) == 0]
    if len(left_out):
        some = left_out[:: 1 + len(left_out) // _MOST_DOTS]
        kept = f"{counted(len(left_out), 'point')} of other classes: kept, not used"
        drawn = [Dots(setup.on_plane(some), "muted"), Note(kept)]
    elif len(names) > 2:
        drawn = [Note(f"One of {len(names)} classes against {negative[:20]}")]
    return replace(picture, marks=[*picture.marks, *drawn], options={**picture.options, **options})


def among(setup: Setup, sides: ChosenSides) -> Among:
    """A point that is added to the rest joins the first class of it."""
    negative = int(sides.positive == 0) if sides.negative is None else sides.negative
    return Among(
        all=np.column_stack([setup.given.X, setup.given.y]),
        places=np.flatnonzero(sides.signs(setup.given.y)),
        labels=pair(class_labels(np.array([sides.positive, negative]))),
        names=sides.names,
    )
