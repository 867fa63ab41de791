import pytest
from playwright.sync_api import expect


def test_a_long_run_shows_its_progress_and_cancel_loses_nothing(user):
    user.open("/?dataset=xor&n=2000&tab=points")
    line, plane = user.page.locator(".working > div"), user.stage.bounding_box()
    user.page.locator("summary", has_text="More").click()
    user.type("Most updates, if not, typed", "1000000")
    expect(line).to_contain_text("of at most 1,000,000")
    assert line.get_by_role("progressbar").evaluate("(bar) => bar.position") > 0
    assert user.stage.bounding_box() == plane
    user.press("Cancel")
    expect(line).to_contain_text("not up to date")
    user.press("Try again")
    expect(line).to_contain_text("of at most 1,000,000")
    user.press("Cancel")
    user.press("Undo")
    user.settled(points=2000, steps=200)
    expect(line).to_be_hidden()


@pytest.mark.hosts("server")
def test_the_solvers_plane_follows_an_edit_and_the_race_fills_in_after(user):
    user.open("/solvers?dataset=overlap&n=200").settled(steps=1000).charts_drawn()
    held, chart = [], user.page.get_by_role("figure")
    place = chart.bounding_box()
    user.page.route("**/api/run*", lambda route: held.append(route))
    user.click(0, 4)
    user.settled(points=201, steps=0)
    expect(user.says).to_contain_text("The race to it comes next")
    expect(user.page.locator(".blocks.faded")).to_be_visible()
    assert chart.bounding_box() == place
    held[-1].continue_()
    user.settled(steps=1000)
    expect(user.says).to_contain_text("After 1,000 steps")
    expect(user.page.locator(".blocks.faded")).to_have_count(0)
