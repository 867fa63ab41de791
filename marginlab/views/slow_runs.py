"""The last slow runs, so that a zoom, another tab or Play doesn't wait for them again."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any

from core.steps import Run
from marginlab.scene.points import Points

SLOW_SECONDS = 0.5
# Enough for a race.
_runs: deque[tuple[Points, object, Run[Any]]] = deque(maxlen=3)


def remembered(points: Points, recipe: object, work_out: Callable[[], Run[Any]]) -> Run[Any]:
    """`recipe` is all that the run depends on, besides the points."""
    if _runs and _runs[0][0] != points:
        _runs.clear()  # a run has numbers for every point, so it can be large
    for known_points, known_recipe, run in _runs:
        if known_recipe == recipe and known_points == points:
            return run
    began = time.monotonic()
    run = work_out()
    if time.monotonic() - began > SLOW_SECONDS and run.stop.status != "time_limit":
        _runs.append((points, recipe, run))
    return run
