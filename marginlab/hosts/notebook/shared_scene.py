"""The kernel's copy of a widget's scene, which Python and each of the widget's views can change."""

from collections.abc import Callable, Mapping
from threading import RLock
from typing import Any

from marginlab.hosts.notebook.arguments import checked_page, patch_for
from marginlab.scene.changes import followers, patched
from marginlab.scene.table import FIELDS, Scene
from marginlab.views.config import stage_config


class SharedScene:
    """`announce` tells the views of a change. web/sharing.js is the other end."""

    def __init__(self, page: str, announce: Callable[[dict[str, Any]], None]) -> None:
        self._page = checked_page(page)
        # As JSON, and checked only when they are read, which spares every click the time.
        self._values: dict[str, object] = {"dataset": "empty"}
        self._version = 0  # counts Python's changes
        self._notice = ""
        self._announce = announce
        self._lock = RLock()  # JupyterLab can be set to handle messages while a cell runs

    def read(self) -> tuple[str, Scene]:
        with self._lock:
            return self._page, Scene.from_json(self._values)

    def opening(self) -> dict[str, object]:
        """What a new view starts from."""
        with self._lock:
            config = stage_config(self._page, Scene()) | {"scene": self._values}
            return {"config": config, "version": self._version, "notice": self._notice}

    def change(self, page: str | None, settings: Mapping[str, object], notice: str) -> None:
        """A change from Python. Nothing changes if any part of it is refused."""
        with self._lock:
            page = self._page if page is None else checked_page(page)
            place = {} if page == self._page else {"tab": None, "step": None}
            patch = place | patch_for(page, self._values, settings)
            self._version += 1
            self._take(page, patch, {"notice": notice})
            self._notice = notice or self._notice

    def report(self, report: Mapping[str, Any]) -> dict[str, object]:
        """A view's edits. If Python has made a change since, the view must send them again."""
        with self._lock:
            if taken := report["version"] == self._version:
                self._take(report["page"], report["patch"], {"view": report["view"]})
            return {"taken": taken, "version": self._version}

    def _take(self, page: str, patch: Mapping[str, object], more: dict[str, object]) -> None:
        if page != self._page:
            more["config"] = stage_config(page, Scene())
        self._page, self._values = page, patched(self._values, patch)
        if "points" in patch:
            self._notice = ""
        # With a value for each field that its store might move, a view ends on this very scene.
        names = {*patch, *followers(patch)}
        names |= followers(names) | {each for name in names for each in FIELDS[name].carries}
        whole = {name: self._values.get(name) for name in names}
        self._announce({"patch": whole, "version": self._version, **more})
