"""Checks a copy that is installed in another environment: python -m tests.installed VENV"""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness import Server, launch_chromium, running
from tests.browser.driving import PAGES, Visitor

IMPORTS = """
import importlib.util, sys, core
assert core.__file__.startswith(sys.prefix)
assert not any(map(importlib.util.find_spec, ["app", "pages", "tests", "benchmarks"]))
assert round(core.mistake_bound([[3, 3], [4, 3], [1, 1]], [1, 1, -1]).updates) == 117
"""

venv = Path(sys.argv[1]).resolve()
subprocess.run([venv / "bin" / "python", "-c", IMPORTS], cwd=venv, check=True)
command = [str(venv / "bin" / "marginlab"), "--no-browser", "--port={port}"]
with running(Server(command, folder=venv)) as server, sync_playwright() as playwright:
    user = Visitor(launch_chromium(playwright).new_page(), server.url)
    for path in PAGES:
        assert user.open(path).data("points") > 0
    user.open("/svm").press("Import")
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"3,3,1\n4,3,1\n1,1,-1\n"}
    user.page.locator("dialog input[type=file]").first.set_input_files(file)
    user.press("Use these points")
    user.settled(points=3).charts_drawn()
print("The installed app works.")
