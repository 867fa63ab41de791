import io
import random

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import THREE

AT_HOME = f"{THREE}&view=-5,5,-5,5"


def test_a_newcomer_clicks_points_watches_pla_and_sees_the_svm(user):
    user.open("/").press("Clear")
    expect(user.says).to_contain_text("The plane is empty")
    for k in range(6):
        user.click(-3 + k / 2, 1 + k / 3)
        user.click(3 - k / 3, -k / 2, button="right")
    user.settled(points=12)
    user.press("Restart")
    user.settled(step=0).press("Play")
    expect(user.says).to_contain_text("Converged")
    assert user.data("step") == user.data("steps") > 0
    clicked = user.points()
    assert clicked[:4] == [[-3, 1, 1], [3, 0, -1], [-2.5, 1.3, 1], [2.7, -0.5, -1]]
    expect(user.go("SVM").says).to_contain_text("support vectors")
    assert user.points() == clicked


def test_no_quick_click_is_lost(user):
    user.open("/svm?dataset=moons&n=200&kernel=rbf")
    rng = random.Random(0)
    for pixel in [user.pixel(rng.uniform(-4, 4), rng.uniform(-3, 3)) for _ in range(20)]:
        user.page.mouse.click(*pixel)
        user.page.wait_for_timeout(40)
    assert user.settled(points=220).data("points") == 220


@pytest.mark.hosts("server")
def test_a_point_shows_before_any_answer(user):
    user.open(f"/?{AT_HOME}")
    user.page.route("**/api/**", lambda route: route.abort())
    user.click(-2, 2)
    expect(user.stage).to_have_attribute("data-points", "4")
    expect(user.stage).to_have_attribute("data-fresh", "false")
    expect(user.notice).to_contain_text("connection is lost")
    user.page.unroute("**/api/**")
    expect(user.settled(points=4).notice).to_be_hidden()


def test_the_model_follows_a_drag_and_one_undo_takes_it_back(user):
    user.open(f"/svm?{AT_HOME}&hard=1").hold((1, 1), (-1, -1))
    expect(user.formula).to_contain_text("(0.25, 0.25)")
    user.page.mouse.up()
    user.page.keyboard.press("Control+z")
    expect(user.formula).to_contain_text("(0.5, 0.5)")
    user.press("Redo")
    assert user.points()[2] == [-1, -1, -1]


def test_tools(user):
    user.open(f"/?{AT_HOME}").press("Flip a label")
    user.click(4, 3)
    user.press("Erase points")
    user.click(3, 3)
    user.press("+1")
    user.click(1, 1)
    assert user.points() == [[4, 3, -1], [1, 1, -1], [1, 1, 1]]
    expect(user.says).to_contain_text("share one spot")
    user.press("Spray points")
    user.hold((-3, 0), (-3, 2))
    user.page.wait_for_function("document.querySelector('[data-points]').dataset.points > 8")
    user.page.mouse.up()
    user.press("Undo")
    user.settled(points=3)


def test_zooming_in_gives_finer_coordinates_and_panning_moves_the_view(user):
    user.open("/?dataset=empty")
    for _ in range(7):
        user.press("Zoom in")
    user.click(2.6, 0)
    user.press("Move the view")
    user.drag((0, 0), (0, -2.1))
    user.press("Add and drag points")
    user.click(0, 0)
    assert user.points() == [[0.25, 0, 1], [0, 0.2, 1]]


def test_coordinates_can_be_typed(user):
    user.open(f"/?{THREE}").tab("Points")
    user.type("x₁ of point 3", "−0,125")
    user.type("x₂ of point 1", "three")
    expect(user.notice).to_contain_text("isn't a number")
    user.type("x₁ of a new point", "40")
    user.page.get_by_label("x₂ of a new point").fill("1e-3")
    user.press("Add as −1")
    assert user.points() == [[3, 3, 1], [4, 3, 1], [-0.125, 1, -1], [40, 0.001, -1]]


def test_the_table_adds_what_its_boxes_hold_and_takes_fractions_and_rows(user):
    user.open(f"/?{THREE}&tab=points").type("x₁ of a new point", "2")
    user.page.get_by_label("x₂ of a new point").fill("-3/4")
    user.type("x₁ of a new point", "2x")
    user.press("Add as +1")
    expect(user.notice).to_contain_text("isn't a number")
    user.type("x₁ of a new point", "1/2")
    user.settled(points=4).page.get_by_label("x₁ of a new point").evaluate(
        """(box) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", "1/4\\t2\\t-1\\n5\\t6\\t1\\n");
          box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    assert user.settled(points=6).points()[3:] == [[0.5, -0.75, 1], [0.25, 2, -1], [5, 6, 1]]


def test_loading_a_data_set_can_be_undone(user):
    user.open(f"/?{THREE}").page.get_by_label("Data set").select_option("iris")
    user.settled(points=100)
    expect(user.page.get_by_role("button", name="+1 virginica")).to_be_visible()
    user.click(0, 0)
    expect(user.settled(points=101).page.get_by_role("button", name="+1 virginica")).to_be_visible()
    user.press("Undo")
    user.settled(points=100).press("Undo")
    assert user.points() == [[3, 3, 1], [4, 3, 1], [1, 1, -1]]


def test_the_player(user):
    user.open(f"/?{THREE}").settled(step=7, steps=7).press("Back")
    user.settled(step=6)
    for key, step in [("Home", 0), ("ArrowRight", 1), ("PageDown", 2), ("ArrowLeft", 1)]:
        user.page.keyboard.press(key)
        user.settled(step=step)
    user.page.keyboard.press("Space")
    user.settled(step=3).press("Pause")
    paused = user.data("step")
    user.page.wait_for_timeout(1300)
    assert user.data("step") == paused < 7
    user.page.get_by_label("Position in the run").fill("5")
    user.settled(step=5).tab("Updates")
    expect(user.page.locator("tr[aria-current=true]")).to_contain_text("(3, 3, −1)")
    user.page.get_by_role("cell", name="(2, 2, 0)").click()
    user.settled(step=2)


def test_a_crowd_is_drawn_where_its_points_are(user):
    user.open("/svm?dataset=overlap&n=3000&view=-9,9,-9,9").settled(points=3000).click(4, 4)
    picture = Image.open(io.BytesIO(user.settled(points=3001).page.screenshot())).convert("RGB")
    x, y = user.pixel(4, 4)
    darkest = picture.crop((x - 4, y - 4, x + 4, y + 4)).getchannel("R").getextrema()[0]
    assert darkest < 130 < picture.getpixel((x + 9, y + 9))[0]
