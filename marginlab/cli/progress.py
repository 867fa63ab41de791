"""Signs of life on standard error, for work that takes over half a second."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core.progress import watched_by

QUIET_SECONDS = 0.5


@contextmanager
def progress(describe: Callable[[], str]) -> Iterator[None]:
    """A terminal gets one line that is rewritten and then erased; a log gets one every 5 s.

    On a terminal, what `core` reports takes the place of a description that keeps no count.
    """
    done, start, terminal = threading.Event(), time.monotonic(), sys.stderr.isatty()
    first, headway = describe(), ""

    def watch(task: str, share: float) -> None:
        nonlocal headway
        headway = f"{task}: {share:.0%}"

    def report() -> None:
        pause, width = QUIET_SECONDS, 0
        while not done.wait(pause):
            is_bare = terminal and describe() == first
            line = f"{(is_bare and headway) or describe()} ({time.monotonic() - start:.1f} s)"
            width, pause = max(width, len(line)), 0.1 if terminal else 5
            print(line.ljust(width), end="\r" if terminal else "\n", file=sys.stderr, flush=True)
        if terminal and width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        with watched_by(watch):
            yield
    finally:
        done.set()
        reporter.join()
