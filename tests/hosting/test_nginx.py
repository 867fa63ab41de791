"""The set-up in docs/hosting.md as it is printed there, with only the ports changed."""

import re
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, Server, running
from marginlab.hosts.streamlit.server.routes import addresses
from tests.hosting.nginx import running_nginx

MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
PATIENCE_MS = 60_000


@dataclass
class Course:
    url: str
    replicas: list[Server]
    log: Path

    def replicas_that_served(self, path):
        lines = [line for line in self.log.read_text().splitlines() if path in line]
        return [each for each in self.replicas if any(f":{each.port} " in line for line in lines)]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    # The secret's command is not run: as text it serves as well.
    environment = dict(re.findall(r"^export (\w+)=(.+)$", MANUAL, re.MULTILINE))
    (site,) = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)
    with ExitStack() as stack:
        replicas = [stack.enter_context(running(Server(environment=environment))) for _ in range(2)]
        ports = {":8501;": replicas[0], ":8502;": replicas[1]}
        for printed, replica in ports.items():
            site = site.replace(printed, f":{replica.port};")
        nginx = stack.enter_context(running_nginx(site, folder))
        yield Course(f"{nginx.url}/marginlab", replicas, folder / "access.log")


@pytest.fixture
def page(browser, course):
    course.log.write_text("")
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE_MS)
    yield context.new_page()
    context.close()


def shows(page, points):
    page.locator(f'[data-testid="stage"][data-points="{points}"][data-fresh="true"]').wait_for()


def click_a_corner(page):
    page.get_by_test_id("stage").click(position={"x": 70, "y": 70})


def has_a_session(replica):
    metrics = httpx.get(f"{replica.url}/marginlab/_stcore/metrics", trust_env=False).text
    return bool(re.search(r"^active_sessions [1-9]", metrics, re.MULTILINE))


def upload(page, rows):
    page.get_by_role("button", name="Import", exact=True).click()
    text = "".join(f"{i * 0.37:.2f},{i % 7},{1 if i % 2 else -1}\n" for i in range(rows))
    file = {"name": "points.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_role("dialog").locator("input[type=file]").first.set_input_files(file)
    page.get_by_role("button", name="Use these points").click()


def test_static_files_are_compressed_and_kept(course):
    with httpx.Client(base_url=course.url, trust_env=False, timeout=60) as client:
        script = re.search(r'src="\./(static/js/[^"]+)"', client.get("/").text)[1]
        ours = addresses()["files"]
        for path in (script, f"{ours}/web/stage.js", f"{ours}/plotly.min.js"):
            headers = client.get(path).headers
            assert headers["Content-Encoding"] == "gzip", path
            assert "immutable" in headers["Cache-Control"], path


def test_large_bodies_pass_and_other_sites_do_not(course):
    body = b'{"page": "svm", "scene": {}}' + b" " * 2**23
    with httpx.Client(base_url=course.url, trust_env=False, timeout=60) as client:
        # A refusal comes before the body is in, and nginx must not take that for a dead replica.
        for origin, status in [*[("null", 403)] * 20, (course.url.removesuffix("/marginlab"), 200)]:
            response = client.post("_marginlab/api/still", content=body, headers={"Origin": origin})
            assert response.status_code == status


def test_play_gets_through_a_server_that_keeps_saying_busy(course, page):
    asked = []

    def crowded(route):
        asked.append(route.request.url.rpartition("/")[2])
        if asked[-1] == "run" and asked.count("run") > 2:
            return route.continue_()
        return route.fulfill(status=503, body="The server is busy.", content_type="text/plain")

    page.route(re.compile("/api/(run|study)"), crowded)
    with page.expect_response(re.compile(r"/run\?spare")):
        page.goto(f"{course.url}/svm?dataset=moons&n=200&kernel=rbf")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("document.querySelector('[data-testid=stage]').dataset.steps > 0")
    assert asked.count("run") == 3


def test_a_lab_goes_on_when_a_replica_is_killed(course, page):
    page.goto(f"{course.url}/svm?dataset=moons&n=40&kernel=rbf")
    shows(page, 40)
    click_a_corner(page)
    shows(page, 41)

    page.get_by_role("link", name="Solvers").click()
    page.wait_for_url(re.compile(r"/marginlab/solvers"))
    shows(page, 41)

    upload(page, 12)
    shows(page, 12)
    (holds_the_session,) = filter(has_a_session, course.replicas)
    # Its websocket makes it the busier one, so it gets a job only when two overlap.
    assert any(each is not holds_the_session for each in course.replicas_that_served("/api/"))

    holds_the_session.kill()
    click_a_corner(page)
    shows(page, 13)

    # Streamlit's own connection has moved too.
    expect(page.get_by_test_id("stConnectionStatus")).to_have_count(0, timeout=PATIENCE_MS)
    page.get_by_role("link", name="SVM").click()
    page.wait_for_url(re.compile(r"/marginlab/svm"))
    shows(page, 13)
    upload(page, 20)
    shows(page, 20)
    page.wait_for_url(re.compile("points="))
    page.reload()
    shows(page, 20)
