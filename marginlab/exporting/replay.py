"""One HTML file that replays a run with no server: the stage's own code and a finished answer."""

import base64
from dataclasses import replace

import numpy as np

from marginlab import marks, wire
from marginlab.answers import answer, on_page
from marginlab.ask import Ask
from marginlab.assets import PLOTLY_JS, WEB, styles
from marginlab.stage_config import stage_config
from marginlab.views import VIEWS

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Marginlab</title>
<style>@media (prefers-color-scheme: dark) {{ :root {{ color-scheme: dark; background: #10131b }} }}
{styles}</style>
<script type="importmap">{modules}</script>
<script type="application/json" id="recording">{config}</script>
<main></main>
<script>{plotly}</script>
<script type="module">import "marginlab/replay.js";</script>
</html>
"""


def replay_page(page: str, ask: Ask, study: object) -> str:
    """`study` is the open tab's experiment as far as the stage has it, so none is run again."""
    view = VIEWS[page]
    tab = "" if ask.scene.tab == "points" else ask.scene.tab  # that table is for editing
    scene = replace(ask.scene, tab=tab, view=ask.viewport, present=False)
    # The file may be opened in a window of another shape, so the field reaches further.
    middle, size = marks.centre(ask.viewport), marks.extent(ask.viewport)
    wide = np.column_stack([middle - 0.7 * size, middle + 0.7 * size]).ravel()
    ask = on_page(view, Ask(scene, ask.viewport, whole=True, reach=tuple(wide.tolist())))
    recording = answer(view, ask)
    study = study if "study" in recording and isinstance(study, dict) else None
    config = stage_config(page, ask.scene) | {"recording": recording, "study": study}
    charted = study or any(block["kind"] == "chart" for row in recording["panel"] for block in row)
    return _PAGE.format(
        title=view.title,
        styles=styles(),
        modules=wire.encode({"imports": _modules()}).decode(),
        # A name that holds "</script>" must not end the element.
        config=wire.encode(config).decode().replace("<", "\\u003c"),
        plotly=PLOTLY_JS.read_text(encoding="utf-8") if charted else "",
    )


def _modules() -> dict[str, str]:
    """Each module as a data: address. These have no folder, so imports go by name instead."""
    sources = {path.name: path.read_bytes() for path in WEB.glob("*.js")}
    return {
        f"marginlab/{name}": "data:text/javascript;base64,"
        + base64.b64encode(source.replace(b'from "./', b'from "marginlab/')).decode()
        for name, source in sorted(sources.items())
    }
