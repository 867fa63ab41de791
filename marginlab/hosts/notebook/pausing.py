"""Lets a long fit pause at its reports, as a kernel hears of Cancel only between two messages.

The work has a thread of its own for the sake of its stack. That runs only while the caller waits
for it, so it never runs beside a cell.
"""

import sys
from collections.abc import Generator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from marginlab.service import GOING_ON, Reply, respond


class _Cancelled(BaseException):
    """Not an `Exception`, which the service would take for a failure."""


def respond_with_pauses(job: str, body: bytes) -> Generator[Reply]:
    """The service's replies, with its headway among them. Closing this ends the work."""
    if sys.platform == "emscripten":  # a kernel in the browser has no threads
        yield from respond(job, body)
        return
    replies, go_on = SimpleQueue[Reply](), SimpleQueue[bool]()

    def hand_over(reply: Reply) -> None:
        replies.put(reply)
        if not go_on.get():
            raise _Cancelled

    def work() -> None:
        with suppress(_Cancelled):
            for reply in respond(job, body, lambda news: hand_over(Reply("headway", news))):
                hand_over(reply)

    Thread(target=work, name="marginlab", daemon=True).start()
    try:
        while (reply := replies.get()).kind in GOING_ON:
            yield reply
            go_on.put(True)
    finally:
        go_on.put(False)
    yield reply
