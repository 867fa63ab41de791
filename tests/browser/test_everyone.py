"""Touch, the keyboard alone, and assistive technology."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from tests.browser.driving import PAGES, THREE
from tests.needs import need

AXE = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize("path", PAGES)
def test_a_phone(visitor, path):
    user = visitor(**PHONE).open(path)
    count = user.data("points")
    user.page.touchscreen.tap(*user.pixel(-3.8, 4))
    user.settled(points=count + 1).charts_drawn()
    assert user.page.evaluate(
        """[...document.querySelectorAll(".marginlab, .marginlab :is(button, input, select)")]
          .filter((each) => each.checkVisibility() && !each.closest(".scroller"))
          .every((each) => each.getBoundingClientRect().right <= 390 && each.scrollWidth <= 390)"""
    )


def test_fingers_drag_and_pinch(visitor):
    user = visitor(**PHONE).open(f"/?{THREE}&view=-5,5,-5,5")
    screen = user.page.context.new_cdp_session(user.page)

    def swipe(*moments):
        for k, fingers in enumerate(moments):
            touches = [dict(zip("xy", user.pixel(*at), strict=True)) for at in fingers]
            kind = "touchMove" if k else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe([(1, 1)], [(0, 0)], [(-2, -1)])
    swipe([(0, 1), (0, -1)], [(0, 1.5), (0, -1.5)], [(0, 2), (0, -2)])
    user.page.touchscreen.tap(*user.pixel(2, -4))
    assert user.settled(points=4).points()[2:] == [[-2, -1, -1], [1, -2, 1]]


def test_the_keyboard_alone_places_moves_flips_and_erases(user):
    user.open("/?dataset=empty")
    for _ in range(40):
        if not user.stage.evaluate("(plane) => plane === document.activeElement"):
            user.page.keyboard.press("Tab")
    keys = "Enter Enter ArrowUp ArrowUp Shift+Enter ArrowLeft ArrowLeft Enter Delete"
    for key in f"{keys} n g ArrowDown ArrowDown g f".split():
        user.page.keyboard.press(key)
    (x1, y1, first), (x2, y2, second) = user.settled(points=2).points()
    assert (x1, x2, first, second) == (0, 0, -1, -1) and y1 == -y2 < 0


def test_steps_are_announced_and_reduced_motion_has_no_frames_between(visitor):
    user = visitor(reduced_motion="reduce").open(f"/?{THREE}&step=1")
    user.press("Step")
    expect(user.page.locator("[aria-live=polite].says")).to_contain_text("Update 2")
    early = user.stage.locator("canvas").evaluate("(canvas) => canvas.toDataURL()")
    user.page.wait_for_timeout(1200)
    assert user.stage.locator("canvas").evaluate("(canvas) => canvas.toDataURL()") == early


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", PAGES)
def test_axe_finds_nothing_serious(visitor, path, scheme):
    need(AXE.exists(), "axe-core (npm install, in .ci)")
    user = visitor(color_scheme=scheme).open(path)
    user.page.add_script_tag(path=AXE)

    def serious():
        return user.page.evaluate(
            """axe.run(".marginlab, .question").then(({ violations }) => violations
              .filter(({ impact }) => ["serious", "critical"].includes(impact))
              .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`))"""
        )

    user.charts_drawn()
    assert serious() == []
    if path == "/svm":
        for tab in ("w and b", "Points"):
            user.tab(tab)
            assert serious() == []
        user.press("Keys and symbols")
        assert serious() == []
