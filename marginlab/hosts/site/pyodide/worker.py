"""The service as web/worker.js calls it, with modules that are fetched when first imported."""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from marginlab.service import respond

# For each archive that a worker starts without, the modules in it.
LATER = Path("/lib/later.json")


class ArchiveNeeded(BaseException):
    """Not an `Exception`, which the service or a library would take for a failure."""


class LaterModules:
    """The last of Python's finders, so it is asked only for a module that isn't here."""

    def __init__(self) -> None:
        archives = json.loads(LATER.read_bytes())
        self.archive_of = {module: name for name in archives for module in archives[name]}

    def find_spec(self, module: str, *_: object) -> None:
        if module in self.archive_of:
            raise ArchiveNeeded(self.archive_of[module])


class Worker:
    def __init__(self, tell: Callable[[str], None]) -> None:
        sys.meta_path.append(LaterModules())
        self._tell = tell
        self._replies: Iterator[tuple[str, bytes]] = iter(())

    def start(self, job: str, body: str) -> tuple[str, bytes]:
        self._replies = respond(job, body.encode(), lambda news: self._tell(news.decode()))
        return self.reply()

    def reply(self) -> tuple[str, bytes]:
        """The service's next reply, or else "needs" and the name of an archive."""
        try:
            return next(self._replies)
        except ArchiveNeeded as needed:
            sys.path_importer_cache.clear()  # it remembers what each folder held
            return "needs", str(needed).encode()
