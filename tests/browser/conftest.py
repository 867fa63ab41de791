"""Each test runs against the server and against the static site, unless it names its `hosts`."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.harness import CHROMIUM, Server, build_site, launch_chromium, running, static_host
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


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    need(shutil.which("npm"), "Node.js")
    root = tmp_path_factory.mktemp("static")
    build_site(root)
    with running(static_host(root)) as started:
        yield started


def pytest_generate_tests(metafunc):
    if "host" in metafunc.fixturenames:
        named = metafunc.definition.get_closest_marker("hosts")
        metafunc.parametrize("host", named.args if named else ["server", "site"], indirect=True)


@pytest.fixture
def host(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def visitor(browser, host):
    """Makes visitors, each in a browser profile of its own. A script error fails the test, as
    does a request to any other site."""
    contexts, faults = [], []

    def make(url=host.url, *, using=browser, **options):
        # A service worker would fetch the whole site for each, and hide requests from `route`.
        usual = {"viewport": {"width": 1366, "height": 768}, "service_workers": "block"}
        contexts.append(using.new_context(**usual | options))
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
