"""The static site while Python loads, fails to, or is kept busy."""

import pytest
from playwright.sync_api import expect

from marginlab.hosts.navigation import PAGES
from tests.browser.driving import THREE

pytestmark = pytest.mark.hosts("site")
# Tells the test when a worker is given a job, and counts those that are ended.
WATCH_WORKERS = """
const [post, end] = [Worker.prototype.postMessage, Worker.prototype.terminate];
Object.assign(window, { jobs: [], ended: 0 });
Worker.prototype.postMessage = function (message) {
  if (message.job) jobs.push([message.job, (this.id ??= Math.random())]);
  post.call(this, message);
};
Worker.prototype.terminate = function () { ended++; end.call(this); };
"""


def hold_python(user):
    """Gives a function that lets the download go on."""
    user.page.route("**/pyodide.bin", lambda route: None)
    return lambda: user.page.unroute("**/pyodide.bin")


def test_every_example_shows_and_plays_without_python(user):
    hold_python(user)
    user.open("/")
    expect(user.page.get_by_text("Loading Python")).to_be_visible()
    for title in list(PAGES.values())[:-1]:
        user.page.get_by_role("link", name=title).click()
        user.settled().charts_drawn()
        user.press("Restart")
        user.settled(step=0).press("Play")
        user.page.wait_for_function("document.querySelector('[data-step]').dataset.step > 0")
    user.page.get_by_role("link", name="Lessons").click()
    expect(user.page.locator(".lesson-list")).to_contain_text("What w and b do")


def test_clicks_made_meanwhile_show_at_once_and_are_never_lost(user):
    release = hold_python(user)
    user.open("/svm").click(-4, 4)
    expect(user.stage).to_have_attribute("data-points", "21")
    expect(user.stage).to_have_attribute("data-fresh", "false")
    user.page.reload()
    expect(user.stage).to_have_attribute("data-points", "21")
    user.page.get_by_role("link", name="Risk").click()
    expect(user.page.locator(".on-risk [data-points='21']")).to_be_visible()
    user.click(4, -4, button="right")
    expect(user.stage).to_have_attribute("data-points", "22")
    release()
    assert user.settled(points=22).points()[-2:] == [[-4, 4, 1], [4, -4, -1]]


@pytest.mark.parametrize(
    "failure",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(body="<h1>Sign in to this network</h1>"),
        lambda route: route.fulfill(body=route.fetch().body()[:100_000]),
    ],
    ids=["refused", "another page", "cut short"],
)
def test_a_failed_download_says_so_and_can_be_retried(user, failure):
    user.page.route("**/start.bin", failure, times=1)
    user.open("/").click(-4, 4)
    expect(user.page.get_by_text("Python could not be downloaded")).to_be_visible()
    user.press("Try again")
    user.settled(points=21)
    expect(user.page.locator("body > .status:visible")).to_have_count(0)


def test_a_script_that_fails_to_load_can_be_retried(user):
    user.page.route("**/main.js", lambda route: route.abort())
    user.page.goto(f"{user.url}/")
    expect(user.page.get_by_text("The lab did not load")).to_be_visible()
    user.page.unroute("**/main.js")
    user.press("Try again")
    assert user.settled().data("points") == 20


def test_a_part_that_is_fetched_later_can_be_retried(user):
    user.page.route("**/marginlab.bin", lambda route: route.abort(), times=1)
    user.open(f"/?{THREE}").share("Points (CSV)")
    expect(user.notice).to_contain_text("could not be downloaded")
    assert user.points() == [[3, 3, 1], [4, 3, 1], [1, 1, -1]]


def test_a_click_never_waits_for_a_studys_python(user):
    user.page.add_init_script(WATCH_WORKERS)
    user.open("/risk?tab=repeat&runs=100000")
    expect(user.page.locator(".blocks")).to_contain_text("The SVM wins")
    user.click(0, 4)
    user.settled(points=41)
    jobs = user.page.evaluate("jobs")
    clicks, studies = ({at for job, at in jobs if job == name} for name in ("still", "study"))
    assert clicks and studies and not clicks & studies


def test_a_fit_that_is_given_up_is_ended_with_its_python(user):
    user.page.add_init_script(WATCH_WORKERS)
    user.open("/svm?dataset=moons&n=10000&kernel=rbf&lam=0.000001&gamma=0.1&tab=points")
    user.type("γ, typed", "100")
    expect(user.page.locator(".stage.slow")).to_be_visible()
    user.page.get_by_label("Data set").select_option("empty")
    user.settled(points=0).page.wait_for_function("ended > 0")
    user.click(1, 1)
    user.settled(points=1)
