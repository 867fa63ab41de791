"""Undo takes back the last thing done, and every run keeps its step."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.driving import THREE

AT_HOME = f"{THREE}&view=-5,5,-5,5"


def pick_tool(user, name, x, y):
    user.press(name)
    user.click(x, y)


@pytest.mark.parametrize(
    ("path", "act"),
    [
        ("/?order=pick&picks=0", lambda user: user.click(1, 1)),
        ("/bound?separator=2,-3,3,4.5", lambda user: user.drag((3, 4.5), (2, 4.5))),
        ("/bound?order=first&sign0=positive", lambda user: user.press("Attain the bound")),
        ("/bound?step=2", lambda user: user.type("Shift, typed", "3")),
        ("/svm?hard=0", lambda user: user.type("λ, typed", "2")),
        ("/svm?hard=1", lambda user: pick_tool(user, "Probe f(z)", -2, 0)),
        ("/risk?hand=2,0,4,0", lambda user: user.drag((4, 0), (3, -2))),
        ("/kernels?tab=gram", lambda user: pick_tool(user, "Pick a point", 4, 3)),
    ],
)
def test_undo_takes_back_the_last_thing_done_and_no_more(user, path, act):
    def scene():
        return user.settled().download("Save scene file").path().read_text("utf-8")

    user.open(f"{path}&{AT_HOME}").press("+1")
    user.click(3, 4)
    if "pick" in path:
        user.settled(points=4).press("Pick a point")
    before = json.loads(scene())
    act(user)
    after = json.loads(scene())
    assert after != before
    user.press("Undo")
    assert json.loads(scene()) == before
    user.press("Redo")
    assert json.loads(scene()) == after


def test_undo_after_a_scene_file_brings_back_the_settings_and_the_place(user):
    user.open(f"/svm?{THREE}&lam=0.5&tab=solution&step=1")
    saved = {"format": "marginlab-scene", "version": 1, "page": "svm"}
    saved["scene"] = {"dataset": "moons", "kernel": "rbf", "tab": "points", "step": 5}
    file = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(saved).encode()}
    user.page.locator(".marginlab input[type=file]").set_input_files(file)
    user.settled(points=100, step=5).press("Undo")
    expect(user.settled(points=3, step=1).page.get_by_label("λ, typed")).to_have_value("0.5")
    expect(user.page.get_by_role("combobox", name="Kernel")).to_have_value("linear")
    expect(user.page.get_by_role("tab", selected=True)).to_have_text("w and b")


def test_undoing_another_pages_setting_says_so(user):
    user.open(f"/svm?{THREE}").type("λ, typed", "2")
    user.settled().go("Perceptron").press("Undo")
    expect(user.notice).to_contain_text("another page: λ")


@pytest.mark.parametrize("path", ["/", f"/?{THREE}"])
def test_the_step_and_the_tab_outlive_a_page_switch_and_a_reload(user, path):
    user.open(path).press("Restart")
    for step in (1, 2, 3):
        user.settled(step=step - 1).press("Step")
    user.settled(step=3).page.reload()
    user.settled(step=3).tab("Updates")
    user.go("The bound").settled(step=3).press("Step")
    user.settled(step=4).page.go_back()
    expect(user.page.get_by_role("tab", selected=True)).to_have_text("Updates")
    user.settled(step=4)
    expect(user.go("SVM").says).to_contain_text("The optimum")
    user.go("Perceptron").settled(step=4)


def test_each_run_of_a_page_has_its_own_step(user):
    user.open("/kernels?tab=perceptron&step=2").settled(step=2).tab("The lift")
    user.settled(step=30).tab("Kernel perceptron")
    user.settled(step=2)


def test_a_pick_follows_the_step_shown(user):
    user.open(f"/?{AT_HOME}&order=pick&picks=0,2,2").settled(step=3).press("Restart")
    user.settled(step=0).press("Step")
    user.settled(step=1).click(4, 3)
    expect(user.notice).to_contain_text("not a mistake at this step")
    user.settled(steps=3).press("Restart")
    user.settled(step=0).click(4, 3)
    expect(user.settled(step=1, steps=1).formula).to_contain_text("= (4, 3, 1)")


@pytest.mark.parametrize("tool", ["Pick a point", "Erase points", "Flip a label"])
def test_clicks_place_points_after_clear(user, tool):
    user.open(f"/?{AT_HOME}&order=pick").press(tool)
    user.press("Clear")
    for count in (1, 2, 3):
        user.settled().click(count, 0)
        user.settled(points=count)


def test_a_double_click_places_one_point(user):
    user.open(f"/?{AT_HOME}").page.mouse.dblclick(*user.pixel(-2.04, 1.03))
    user.page.mouse.dblclick(*user.pixel(3, 3))
    assert user.points() == [[3, 3, 1], [4, 3, 1], [1, 1, -1], [-2, 1, 1]]


def test_squeeze_and_shift_stay_settings_that_can_be_taken_back_anywhere(user):
    before = user.open("/bound?dataset=separable").points()
    user.type("Squeeze, typed", "0.6")
    user.type("Shift, typed", "0.3")
    moved = user.settled().go("SVM").points()
    user.click(-4, 4)
    *others, clicked = user.settled(points=21).points()
    assert others == moved and clicked == [round(clicked[0], 1), round(clicked[1], 1), 1]
    for reminder in ("Squeeze: 0.6", "Shift: 0.3"):
        user.press(reminder)
    assert user.points()[:20] == before


def test_shift_keeps_clicked_points_in_view(user):
    user.open(f"/bound?{AT_HOME}").click(-4, -4, button="right")
    user.settled(points=4).type("Shift, typed", "20")
    user.settled().page.mouse.move(*user.pixel(0, 0))
    user.stage.focus()
    for key in ("Enter", "n"):
        user.page.keyboard.press(key)
    expect(user.page.locator(".tooltip")).to_contain_text("Point 1 (23, 23)")
    plane, cursor = user.stage.bounding_box(), user.page.locator(".cursor").bounding_box()
    assert 0 < cursor["x"] - plane["x"] < plane["width"] and cursor["y"] > plane["y"]


def test_a_setting_behind_more_has_a_reminder(user):
    user.open(f"/bound?{THREE}&rate=0.5&hard=1").press("Rate η: 0.5")
    expect(user.page.locator(".reminder:visible")).to_have_count(0)
    user.go("Risk").press("Hard margin: not on this page")
    expect(user.go("SVM").page.get_by_role("switch", name="Hard margin")).not_to_be_checked()
