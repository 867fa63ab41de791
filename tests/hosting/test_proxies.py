"""The app with its default settings, behind imitations of other people's proxies."""

import html
import re
from pathlib import Path
from urllib.parse import urljoin

import httpx
import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server, running
from tests.hosting.nginx import running_nginx

PATIENCE_MS = 60_000
HUB, BARE, BASED = "/user/ann/proxy/8501", "/bare", "/tools/course/lab"
SCENE = "dataset=moons&n=40&kernel=rbf"
# Unless it is told otherwise, nginx rewrites Host to the address of the server behind it.
SITE = """
server {{
    listen 80;
    proxy_http_version 1.1;
    proxy_redirect off;

    location /user/ann/proxy/8501/ {{
        proxy_pass {plain}/;
        proxy_set_header Host $http_host;
        {sockets}
    }}
    location /bare/ {{
        proxy_pass {plain}/;
        # As over plain HTTP to another machine, where browsers don't send it.
        proxy_set_header Sec-Fetch-Site "";
        {sockets}
    }}
    location /tools/ {{
        proxy_pass {based}/;
        proxy_set_header Host lab.internal.invalid;
        proxy_set_header X-Forwarded-Host $http_host;
        {sockets}
    }}
    location /~/+/ {{
        proxy_pass {plain}/;
        {sockets}
    }}
    location / {{
        root "{folder}";
        try_files /cloud.html =404;
    }}
    location = /blank {{
        default_type text/html;
        return 200 "";
    }}
}}
"""
SOCKETS = "proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;"


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    with (
        running(Server()) as plain,
        running(Server(environment={"STREAMLIT_SERVER_BASE_URL_PATH": "course/lab"})) as based,
    ):
        folder = Path(__file__).parent
        site = SITE.format(plain=plain.url, based=based.url, sockets=SOCKETS, folder=folder)
        with running_nginx(site, tmp_path_factory.mktemp("nginx")) as nginx:
            yield nginx


@pytest.fixture
def origin(proxy):
    """Chromium keeps this name on loopback, and the app takes it for a public one."""
    return f"http://course.localhost:{proxy.port}"


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def shows(app, points, title):
    app.locator(f'[data-testid="stage"][data-points="{points}"][data-fresh="true"]').wait_for()
    app.locator(".marginlab h1", has_text=title).wait_for()


def add_a_point(app):
    app.get_by_test_id("stage").click(position={"x": 70, "y": 70})


def share(app, item):
    app.locator("summary", has_text="Share").click()
    app.get_by_role("button", name=item, exact=True).click()


def embedded_link(app):
    share(app, "Embed in a course page")
    code = app.get_by_role("dialog").locator("textarea").input_value()
    app.get_by_role("dialog").press("Escape")
    return html.unescape(re.search(r'src="([^"]+)"', code)[1])


@pytest.mark.parametrize("prefix", [HUB, BARE, BASED])
def test_a_deep_link_a_page_switch_and_a_reload(page, origin, prefix):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{origin}{prefix}/svm/?{SCENE}")
    shows(page, 40, "SVM")
    add_a_point(page)
    shows(page, 41, "SVM")
    page.get_by_role("link", name="Perceptron").click()
    page.wait_for_url(re.compile(rf"{prefix}/\?.*points="))
    page.reload()
    shows(page, 41, "erceptron")
    page.wait_for_function("window.Plotly")
    assert [url for url in asked if not url.startswith((f"{origin}{prefix}/", "blob:"))] == []


def test_what_is_shared_has_the_proxys_address(page, origin):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{origin}{BASED}/svm?{SCENE}")
    shows(page, 40, "SVM")
    share(page, "Copy link")
    page.get_by_text("The link is copied").wait_for()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{origin}{BASED}/svm?")
    assert embedded_link(page) == f"{link}&embed=true"
    with page.expect_request(re.compile("/api/qr")) as code:
        share(page, "QR code for the room")
    assert code.value.post_data_json["link"] == link
    expect(page.get_by_role("dialog")).to_contain_text(origin.removeprefix("http://"))


def test_a_study_asks_for_a_stream_and_cancel_names_its_ticket(page, origin):
    with page.expect_request(re.compile("/api/study")) as study:
        page.goto(f"{origin}{HUB}/risk?tab=repeat&runs=100000")
    assert study.value.headers["accept"] == "text/event-stream"
    with page.expect_response(re.compile("/api/abandon/")) as abandoned:
        page.get_by_role("button", name="Cancel").click()
    assert abandoned.value.url.endswith(study.value.headers["marginlab-ticket"])
    assert abandoned.value.status == 204


def test_community_clouds_own_address_follows_the_scene(page, origin):
    app = page.frame_locator("iframe")
    page.goto(f"{origin}/svm?{SCENE}")
    shows(app, 40, "SVM")
    add_a_point(app)
    app.get_by_role("link", name="Solvers").click()
    page.wait_for_url(re.compile(rf"^{origin}/solvers\?.*points="))
    page.reload()
    shows(app, 41, "olvers")
    page.goto(embedded_link(app))
    app.locator('.embedded [data-points="41"]').wait_for()


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        (f"{HUB}/svm/?points=1,2,1;3,4,-1&map=x1%5E2", f"{HUB}/svm?points=1,2,1;3,4,-1&map=x1%5E2"),
        (f"{HUB}/lessons/", f"{HUB}/lessons"),
        (f"{HUB}/perceptron?n=9", f"{HUB}/?n=9"),
        (f"{BASED}/perceptron/?n=9", f"{BASED}/?n=9"),
        (f"{BASED}?n=9", f"{BASED}/?n=9"),
    ],
)
def test_a_redirect_keeps_the_prefix_and_the_query(proxy, asked, found):
    location = httpx.get(proxy.url + asked, trust_env=False).headers["Location"]
    assert urljoin(proxy.url + asked, location) == proxy.url + found


@pytest.mark.parametrize("prefix", [HUB, BARE])
def test_only_the_apps_own_site_gets_a_socket_and_an_answer(page, proxy, origin, prefix):
    attempt = """async (root) => {
      const token = document.cookie.split("_streamlit_xsrf=")[1] ?? "guess";
      const socket = new WebSocket(`${root}/_stcore/stream`, ["streamlit", token]);
      const opened = await new Promise((say) => (socket.onopen = socket.onerror = say));
      const headers = { "X-Requested-With": "Marginlab" };
      const post = { method: "POST", headers, body: '{"page": "svm", "scene": {}}' };
      const answer = await fetch(`${root}/_marginlab/api/still`, post).catch(() => ({ ok: false }));
      return [opened.type, answer.ok];
    }"""
    page.goto(f"{origin}{prefix}/_stcore/health")  # sets the cookie
    assert page.evaluate(attempt, origin + prefix) == ["open", True]
    page.goto(f"http://elsewhere.localhost:{proxy.port}/blank")
    assert page.evaluate(attempt, origin + prefix) == ["error", False]
