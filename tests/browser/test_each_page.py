import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PAGES, THREE


@pytest.mark.parametrize("path", PAGES[:-1])
def test_a_page_fits_a_laptop_plays_and_draws_every_tab(user, path):
    user.open(f"{path}?runs=30").press("Play")
    user.page.wait_for_function(
        "(({ step, steps }) => 0 < +step && +step < +steps)"
        "(document.querySelector('[data-step]').dataset)"
    )
    user.press("Jump to the end")
    for tab in user.page.get_by_role("tab").all_inner_texts():
        user.tab(tab)
        user.charts_drawn()
        expect(user.page.locator(".blocks :is(.main-svg, table, .prose)").first).to_be_visible()
        for part in (".player", ".blocks", ".legend"):
            box = user.page.locator(f".marginlab {part}").first.bounding_box()
            assert box["y"] + box["height"] <= 768, (tab, part)


def test_lambda_acts_while_it_is_dragged_and_c_can_be_typed(user):
    before = user.open("/svm").formula.inner_text()
    box = user.page.get_by_role("slider", name="λ").bounding_box()
    user.page.mouse.move(box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2)
    user.page.mouse.down()
    expect(user.formula).not_to_have_text(before, use_inner_text=True)
    user.page.mouse.up()
    user.type("C", "0.25")
    expect(user.page.get_by_label("λ, typed")).to_have_value("0.1")


def test_hover_probe_and_sweep(user):
    user.open(f"/svm?{THREE}&view=-5,5,-5,5&hard=1").page.mouse.move(*user.pixel(4, 3))
    expect(user.page.locator(".tooltip")).to_have_text("Point 2 (4, 3)cᵢ0y·f1.5slack0stateoutside")
    user.press("Probe f(z)")
    user.click(-2, 0)
    expect(user.formula).to_contain_text("− 2 = −3")
    user.page.get_by_role("switch", name="Hard margin").click()
    user.page.locator("summary", has_text="More").click()
    user.page.get_by_role("combobox", name="Watch").select_option("sweep")
    user.settled().press("Restart")
    expect(user.page.get_by_label("λ, typed")).to_have_value("100")


def test_picking_mistakes(user):
    user.open(f"/?{THREE}&view=-5,5,-5,5&order=pick").click(4, 3)
    user.settled(steps=1).click(3, 3)
    expect(user.says).to_contain_text("Point 1 is not a mistake")
    user.click(1, 1)
    expect(user.settled(steps=2, points=3).formula).to_contain_text("= (3, 2, 0)")


def test_dragging_a_separator(user):
    user.open(f"/bound?{THREE}&view=-5,5,-5,5&separator=2,-3,3,4.5").drag((3, 4.5), (2, 4.5))
    expect(user.formula).to_contain_text("= 130 with your line")
    user.press("Use the best separator")
    expect(user.formula).to_contain_text("= 117")


def test_picking_a_cell_of_the_map_loads_its_model(user):
    user.open("/risk?dataset=moons&n=40&tab=map").charts_drawn()
    user.page.locator(".nsewdrag").hover()
    expect(user.page.locator(".hovertext")).to_contain_text("error")
    user.page.locator(".nsewdrag").click()
    expect(user.page.get_by_role("combobox", name="Kernel")).to_have_value("rbf")


def test_an_experiment_shows_partial_results_and_can_be_cancelled(user):
    user.open("/risk?tab=repeat&runs=100000")
    expect(user.page.locator(".blocks")).to_contain_text("The SVM wins")
    expect(user.page.locator(".progress")).to_contain_text(re.compile("to go|will get to"))
    user.click(0, 4)
    user.settled(points=41).press("Cancel")
    expect(user.page.locator(".progress")).to_contain_text("Stopped early")


@pytest.mark.hosts("server")
def test_cancel_leaves_no_result_of_the_points_before(user):
    user.open("/risk?tab=repeat&runs=20").charts_drawn()
    user.page.route("**/api/study", lambda route: None)
    user.click(0, 4)
    user.settled(points=41).press("Cancel")
    expect(user.page.locator(".progress")).to_contain_text("before any result")
    expect(user.page.locator(".blocks")).to_be_empty()


def test_number_boxes_show_all_digits_and_name_their_own_range(user):
    user.open("/svm?kernel=polynomial&gamma=0.000316&lam=0.0001234&coef0=-1.234").type("C", "-1")
    expect(user.notice).to_contain_text("C must be a number from 10⁻¹² to 10¹²")
    boxes = user.page.locator(".controls input[type=text]")
    assert boxes.evaluate_all("(all) => all.every((box) => box.scrollWidth <= box.clientWidth)")


def test_a_lesson_task_is_checked_as_it_is_done(user):
    user.open("/lessons?lesson=not-separable&step=3").click(0, 0, button="right")
    expect(user.page.locator(".explanation")).to_contain_text("Done. A point inside")
    user.press("Try again")
    user.settled(points=3).click(0, 1, button="right")
    expect(user.page.locator(".explanation")).to_contain_text("Done.")


def test_lambda_has_keys_for_the_presenter(user):
    user.open("/svm?lam=0.01&present=1").page.keyboard.press("]")
    expect(user.formula).to_contain_text("0.02 ×")


def test_a_clicker_drives_a_lesson_in_presenter_mode(user):
    user.open("/lessons?lesson=updates").page.keyboard.press("p")
    user.page.keyboard.press("PageDown")
    expect(user.page.locator(".explanation")).to_contain_text("Answer: It is less wrong")
    user.settled(step=2).page.keyboard.press("PageDown")
    user.settled(step=4).page.wait_for_url("**step=2*")
    expect(user.page.locator(".toolbar")).to_be_hidden()
    expect(user.page.locator(".question")).to_be_in_viewport()


def test_a_lecturers_own_lesson_travels_in_its_link(user, visitor):
    lesson = b"""title = "<b>Mine</b>"
        [[steps]]
        link = "/?dataset=three_points"
        question = "Is <i>T</i> {updates}?"
        choices = ["**Yes** :red[no] $x$", "No"]
        answer = 1
        explain = "It is."
    """
    user.page.goto(f"{user.url}/lessons")
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": lesson}
    user.page.locator(".lesson input[type=file]").set_input_files(file)
    user.page.wait_for_url("**lesson=own*")
    student = visitor().open(user.page.url.removeprefix(user.url))
    expect(student.page.locator(".question")).to_have_text("Is <i>T</i> 7?")
    expect(student.page.get_by_role("button", name="**Yes** :red[no] $x$")).to_be_visible()


def test_a_link_hides_parts_and_embeds(user):
    user.open("/svm?dataset=moons&hide=tools,kernel&embed=true").click(0, 4)
    user.type("λ, typed", "0.5")
    user.page.wait_for_url("**lam=0.5*embed=true")
    user.settled(points=100)
    for hidden in ("[aria-label=Tools]", "[aria-label=Kernel]", ".about"):
        expect(user.page.locator(hidden)).to_be_hidden()
    expect(user.page.get_by_role("slider", name="λ")).to_be_visible()
