"""What a user hears of slow work: nothing at first, and then a few reports a second."""

import time
from collections.abc import Callable

from core.progress import Watcher
from marginlab.picture import wire
from marginlab.picture.frames import Headway

Tell = Callable[[bytes], None]
"""Carries a `Headway`, as JSON, out of the middle of the work. To end the work, it raises."""

QUIET_SECONDS = 0.25


def telling(tell: Tell) -> Watcher:
    due = time.monotonic() + QUIET_SECONDS

    def watch(task: str, share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            tell(wire.encode(Headway(task, share)))
            due = time.monotonic() + QUIET_SECONDS

    return watch
