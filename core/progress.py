"""How long work says how far it has got, to whoever watches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, float], None]
"""Is given what is being done, and the share of that which is done. To end the work, it raises."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    with _watcher.set(watcher):
        yield


def report(task: str, share: float) -> None:
    if watcher := _watcher.get():
        watcher(task, share)


@contextmanager
def part(task: str, index: int, count: int) -> Iterator[None]:
    """One of `count` like parts, from 0. Reports from within it only move the whole forward."""
    outer, furthest = _watcher.get(), 0.0

    def within(_task: str, share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        if outer:
            outer(task, (index + furthest) / count)

    within(task, 0)
    with watched_by(within):
        yield
