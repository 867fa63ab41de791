"""Checks a copy that is installed in another environment: python -m tests.installed VENV"""

import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness import SITE_PREFIX, Server, launch_chromium, running, static_host
from tests.browser.driving import PAGES, Visitor

IMPORTS = """
import importlib.util, sys, core
assert core.__file__.startswith(sys.prefix)
assert not any(map(importlib.util.find_spec, ["app", "pages", "tests", "benchmarks"]))
assert round(core.mistake_bound([[3, 3], [4, 3], [1, 1]], [1, 1, -1]).updates) == 117
"""


def try_out(host):
    with running(host), sync_playwright() as playwright:
        user = Visitor(launch_chromium(playwright).new_page(), host.url)
        for path in PAGES:
            assert user.open(path).data("points") > 0
        user.open("/svm").press("Import")
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"3,3,1\n4,3,1\n1,1,-1\n"}
        user.page.locator("dialog input[type=file]").first.set_input_files(file)
        user.press("Use these points")
        user.settled(points=3).charts_drawn()


venv = Path(sys.argv[1]).resolve()
subprocess.run([venv / "bin" / "python", "-c", IMPORTS], cwd=venv, check=True)
marginlab = str(venv / "bin" / "marginlab")
try_out(Server([marginlab, "--no-browser", "--port={port}"], folder=venv))
with tempfile.TemporaryDirectory() as root:
    subprocess.run([marginlab, "site", root + SITE_PREFIX], cwd=venv, check=True)
    try_out(static_host(Path(root)))
print("The installed app works, and so does its site.")
