"""When the host will end the request in hand, so that work can stop in time to show something."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline = ContextVar("deadline", default=math.inf)


@contextmanager
def ending_at(deadline: float) -> Iterator[None]:
    """`deadline` is on the clock of `time.monotonic`."""
    with _deadline.set(deadline):
        yield


def seconds_left() -> float:
    """Infinite on the user's own machine, where only Cancel ends a request."""
    return max(_deadline.get() - time.monotonic(), 0)
