import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server, running
from tests.app.test_lessons import EXAMPLE

BIAS_TASK = "/lessons?lesson=weights&step=3"


def choose_file(user, text):
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
    user.page.locator(".lesson input[type=file]").set_input_files(file)


@pytest.mark.hosts("server")
def test_answers_and_work_outlive_the_tab_and_the_server(visitor):
    with running(Server()) as server:
        user = visitor(server.url).open("/lessons?lesson=weights&step=1")
        user.press("It stays the same")
        expect(user.page.locator(".explanation")).to_contain_text("Right")
        user.open(BIAS_TASK).click(1, 4)
        user.settled(points=5).page.goto("about:blank")
        server.kill()
        server.start()
        user.open("/lessons").settled(points=5).open("/lessons?lesson=weights&step=1")
        expect(user.page.locator(".explanation")).to_contain_text("Right")


def test_an_embedded_lessons_work_outlives_a_reload_of_the_course_page(user):
    frame = f'<iframe src="{user.url}{BIAS_TASK}&embed=true" width="1200" height="720"></iframe>'
    user.page.route("**/course", lambda route: route.fulfill(body=frame, content_type="text/html"))
    user.page.goto(f"{user.url}/course")
    plane = user.page.frame_locator("iframe").locator("[data-testid=stage][data-fresh=true]")
    plane.click(position={"x": 100, "y": 60})
    expect(plane).to_have_attribute("data-points", "5")
    user.page.reload()
    expect(plane).to_have_attribute("data-points", "5")


def test_done_is_earned_at_rest_and_lost_with_the_goal(user):
    task, explanation = user.page.locator(".task"), user.page.locator(".explanation")
    user.open("/lessons?lesson=not-separable&step=3").click(-4, 4, button="right")
    user.settled(points=4).hold((-4, 4), (0, 0))
    expect(task).to_contain_text("✓ not separable")
    expect(task).to_contain_text("Goal:")
    user.page.mouse.up()
    expect(explanation).to_contain_text("Done.")
    user.drag((0, 0), (4, 4))
    expect(task).to_contain_text("✗ not separable")
    expect(explanation).to_be_empty()


def test_a_failed_task_starts_again_without_its_solution(user):
    user.open("/lessons?lesson=updates&step=3").click(1, 0.88)
    user.settled(steps=1).press("Try again")
    expect(user.settled(steps=0).page.locator(".explanation")).to_be_empty()


def test_a_file_with_a_typo_says_so_and_opens_once_it_is_mended(user):
    problem = user.open("/lessons").page.locator(".lesson .problem")
    choose_file(user, EXAMPLE.replace("answer = 2", "anwser = 2"))
    expect(problem).to_contain_text("no key 'anwser'")
    choose_file(user, EXAMPLE.replace("1,1,-1&step=0", "1,1,-1;0,0,-1&step=0"))
    expect(user.settled(points=4).page.locator(".lesson .problem")).to_contain_text(
        "which is false"
    )
    choose_file(user, EXAMPLE)
    expect(user.settled(points=3).page.locator(".lesson .problem")).to_be_hidden()


@pytest.mark.parametrize("step", [1, 3])
def test_a_lesson_fits_a_laptop(user, step):
    box = user.open(f"/lessons?lesson=updates&step={step}").page.locator(".legend").bounding_box()
    assert box["y"] + box["height"] <= 768
