"""One HTML file that replays a run with no server: the stage's own code and a finished answer."""

from dataclasses import replace

import numpy as np

from marginlab.picture import placing, wire
from marginlab.picture.blocks import Chart
from marginlab.scene.setup import Setup
from marginlab.views.answers import answer, on_page
from marginlab.views.config import stage_config
from marginlab.views.pages import VIEWS
from marginlab.web import WEB, plotly_js, styles
from marginlab.web.bundling import bundle

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Marginlab</title>
<style>@media (prefers-color-scheme: dark) {{ :root {{ color-scheme: dark; background: #10131b }} }}
{styles}</style>
<script type="application/json" id="recording">{config}</script>
<main></main>
<script>{plotly}</script>
<script type="module">{stage}</script>
</html>
"""


def replay_page(page: str, setup: Setup, study: object) -> str:
    """`study` is the open tab's experiment as far as the stage has it, so none is run again."""
    view = VIEWS[page]
    tab = setup.scene.tab
    if tab == "points":  # that table is for editing
        tab = next(name for name in view.tabs if name not in view.studies)
    scene = replace(setup.scene, tab=tab, view=setup.viewport, present=False)
    # The file may be opened in a window of another shape, so the field reaches further.
    middle, size = placing.centre(setup.viewport), placing.extent(setup.viewport)
    wide = np.column_stack([middle - 0.7 * size, middle + 0.7 * size]).ravel()
    setup = on_page(view, Setup(scene, setup.viewport, whole=True, reach=tuple(wide.tolist())))
    recording = answer(view, setup)
    study = study if recording.study and isinstance(study, dict) else None
    config = stage_config(page, setup.scene) | {"recording": recording, "study": study}
    charted = study or any(isinstance(block, Chart) for row in recording.panel for block in row)
    return _PAGE.format(
        title=view.title,
        styles=styles(),
        stage=bundle(WEB / "replay.js"),
        # A name that holds "</script>" must not end the element.
        config=wire.encode(config).decode().replace("<", "\\u003c"),
        plotly=plotly_js().read_text(encoding="utf-8") if charted else "",
    )
