import pytest
from playwright.sync_api import sync_playwright

from benchmarks.harness import CHROMIUM, launch_chromium
from tests.needs import need


@pytest.fixture(scope="module")
def browser():
    need(CHROMIUM, "Chromium")
    with sync_playwright() as playwright, launch_chromium(playwright) as launched:
        yield launched
