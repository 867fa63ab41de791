"""Prints the time from a click to the new boundary in JupyterLab, and on the server for comparison.

Run it as `python -m tests.notebook.browser.time_clicks`.
"""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.harness import Server, launch_chromium, running
from benchmarks.interaction import WATCH, click_ms, disc, opened
from marginlab.scene.links import to_link
from tests.notebook.browser.programs import Cell, JupyterNotebook, jupyterlab

CELL = """import marginlab
from benchmarks.interaction import disc
marginlab.show(**disc(200, 0).to_json())"""
IN_SHADOW = "(plane) => Object.defineProperty(watch, 'stage', { value: plane.dataset })"


def main():
    scene, rng = disc(200, 0), random.Random(0)
    with (
        TemporaryDirectory() as folder,
        jupyterlab(Path(folder)) as jupyter,
        running(Server()) as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        page = browser.new_page(viewport={"width": 1600, "height": 1000})
        page.add_init_script(path=WATCH)
        JupyterNotebook(page, jupyter, [CELL])
        Cell(page).settled().stage.evaluate(IN_SHADOW)
        page.wait_for_selector(".main-svg")
        pages = {
            "JupyterLab": page,
            "server": opened(browser, f"{server.url}/svm?{to_link(scene)}"),
        }
        times = {name: [] for name in pages}
        for _ in range(8):  # in turns, so that a machine whose speed drifts slows both alike
            for name, each in pages.items():
                each.wait_for_timeout(1000)
                times[name] += [click_ms(each, rng) for _ in range(5)]
    for name, each in times.items():
        print(f"{name}: median {np.median(each):.0f} ms, 95% {np.percentile(each, 95):.0f} ms")


if __name__ == "__main__":
    main()
