"""The static site on different hosts, offline, and across a new version."""

import html
import re
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.harness import SITE_PREFIX, build_site, running, static_host
from marginlab.lessons.shelf import LIBRARY
from tests.browser.driving import THREE
from tests.browser.test_everyone import AXE
from tests.needs import need

pytestmark = pytest.mark.hosts("site")


def test_sharing_gives_the_sites_own_address(visitor):
    user = visitor().open(f"/svm?{THREE}").go("Solvers")
    user.share("Embed in a course page")
    code = user.page.get_by_role("textbox", name="Embed").input_value()
    link = html.unescape(re.search('src="(.*?)"', code)[1])
    assert link.startswith(f"{user.url}/solvers/?v=1&")
    embedded = visitor().open(link.removeprefix(user.url) + "&embed_options=dark_theme")
    assert embedded.data("points") == 3
    expect(embedded.page.get_by_role("navigation")).to_be_hidden()
    expect(embedded.page.locator(".marginlab")).to_have_class(re.compile("dark"))


def test_the_qr_code_names_the_host(host, visitor):
    user = visitor("http://course.test/lab")

    def relay(route):  # nothing is asked of that name itself
        route.fulfill(response=route.fetch(url=route.request.url.replace(user.url, host.url)))

    user.page.context.route("**/*", relay)
    user.open(f"/svm/?{THREE}").share("QR code for the room")
    expect(user.page.get_by_role("img", name="QR code")).to_be_visible()
    expect(user.page.get_by_role("dialog")).to_contain_text("at course.test")
    user.page.context.unroute_all(behavior="ignoreErrors")


def test_a_host_that_serves_a_folder_without_its_slash(user):
    def no_redirect(route):
        route.fulfill(response=route.fetch(url=f"{user.url}/svm/"))

    user.page.route(f"{user.url}/svm", no_redirect)
    user.open("/svm").go("Risk")
    assert user.page.url.startswith(f"{user.url}/risk/")


def test_a_host_that_shows_no_folders(user):
    user.open("/svm/index.html").go("Risk").click(0, 4)
    user.settled(points=41).page.wait_for_url(f"{user.url}/risk/index.html?v=1*")


def test_the_chosen_theme_is_kept_and_the_frame_is_accessible(user):
    need(AXE.exists(), "axe-core (npm install, in .ci)")
    user.open("/").press("Dark theme")
    user.page.reload()
    expect(user.page.locator(".marginlab")).to_have_class(re.compile("dark"))
    user.page.add_script_tag(path=AXE)
    faults = "axe.run({exclude: '.marginlab'}).then((found) => found.violations.map((v) => v.id))"
    assert user.page.evaluate(faults) == []


def test_a_second_visit_works_offline_and_a_new_version_replaces_it_whole(site, visitor, tmp_path):
    def wait_until_kept():
        (assets,) = (root / SITE_PREFIX.lstrip("/")).glob("lab-*")
        kept = f"marginlab {user.url}/ {assets.name}"
        look = """async (kept) => {
          while (String(await caches.keys()) !== kept || !navigator.serviceWorker.controller)
            await new Promise((done) => setTimeout(done, 100));
        }"""
        user.page.evaluate(f"(kept) => Promise.race([({look})(kept), giveUp()])", kept)

    root, lessons = tmp_path / "host", tmp_path / "lessons"
    shutil.copytree(site.folder, root)
    with running(static_host(root)) as host:
        user = visitor(host.url, service_workers="allow")
        user.page.add_init_script("giveUp = () => new Promise((_, no) => setTimeout(no, 90_000))")
        user.open("/")
        wait_until_kept()
        host.kill()
        assert user.open(f"/svm?{THREE}").points() == [[3, 3, 1], [4, 3, 1], [1, 1, -1]]
        user.go("Kernels").charts_drawn()

        lessons.mkdir()
        lesson = (
            next(LIBRARY.glob("01-*")).read_text("utf-8").replace("What $w$ and $b$", "Week 3:")
        )
        (lessons / "03 Week Three.toml").write_text(lesson, encoding="utf-8-sig")
        build_site(root, "--lessons", lessons)
        host.start()
        user.open("/lessons?lesson=week-three")
        wait_until_kept()
        host.kill()
        chosen = user.open("/lessons?lesson=week-three").page.locator(".lesson option:checked")
        expect(chosen).to_contain_text("12. Week 3:")
