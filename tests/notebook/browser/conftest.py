import re

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.harness import CHROMIUM, launch_chromium
from tests.browser.driving import PATIENCE
from tests.needs import need


@pytest.fixture(scope="module")
def page():
    """One page for a module's tests, since a notebook program takes many seconds to load."""
    need(CHROMIUM, "Chromium")
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        page = browser.new_page(viewport={"width": 1500, "height": 1000})
        page.set_default_timeout(PATIENCE)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        yield page


@pytest.fixture(autouse=True)
def no_script_error(page):
    """Of ours, which run from blobs."""
    faults = []

    def note(error):
        faults.append(error.stack)

    page.on("pageerror", note)
    yield
    page.remove_listener("pageerror", note)
    assert [fault for fault in faults if "blob:" in fault] == []
