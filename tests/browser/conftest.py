import pytest
from playwright.sync_api import sync_playwright

from benchmarks.harness import CHROMIUM, Server, launch_chromium, running
from tests.browser.driving import PATIENCE, Visitor
from tests.needs import need


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    need(CHROMIUM, "Chromium")
    with launch_chromium(playwright) as launched:
        yield launched


@pytest.fixture(scope="session")
def server():
    with running(Server()) as started:
        yield started


@pytest.fixture
def visitor(browser, server):
    """Makes visitors, each in a browser profile of its own. A script error fails the test, as
    does a request to any other site."""
    contexts, faults = [], []

    def make(url=server.url, *, using=browser, **options):
        contexts.append(using.new_context(**{"viewport": {"width": 1366, "height": 768}} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        own = (url, "blob:", "data:", "file:")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        return Visitor(page, url)

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def user(visitor):
    return visitor()
