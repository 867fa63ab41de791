"""One notebook in marimo's real editor, with a cell that reads the lab and one that sets it."""

import pytest
from playwright.sync_api import expect

from tests.notebook.browser.programs import Cell, marimo, open_in_marimo

CELLS = [
    "import marimo as mo\nimport marginlab",
    'shown = marginlab.show(dataset="three_points", page="perceptron", view=[-5, 5, -5, 5])\n'
    "lab = mo.ui.anywidget(shown)\nlab",
    'mo.md(f"Read {len(lab.y)} points at step {lab.result.t}")',
    'button = mo.ui.button(label="Flip", on_click=lambda _: shown.set(shown.X[1:], [-1, 1]))\n'
    "button",
    'marginlab.show(dataset="moons", kernel="rbf")',
]


@pytest.fixture(scope="module")
def lab(page, tmp_path_factory):
    with marimo(tmp_path_factory.mktemp("marimo")) as server:
        open_in_marimo(page, server, CELLS)
        Cell(page, 1).settled(points=100)
        yield Cell(page).settled(points=3)


def test_cells_that_read_the_lab_follow_its_edits(page, lab):
    lab.click(-2, 2, button="right")
    expect(page.get_by_text("Read 4 points")).to_be_visible()
    expect(page.get_by_role("menu")).to_have_count(0)
    lab.press("Undo")
    expect(page.get_by_text("Read 3 points at step 7")).to_be_visible()


def test_a_change_from_python_shows_and_can_be_undone(page, lab):
    page.get_by_role("button", name="Flip", exact=True).click()
    lab.settled(points=2)
    lab.press("Zoom out")
    expect(page.get_by_text("Read 2 points")).to_be_visible()
    lab.press("Undo")
    expect(page.get_by_text("Read 3 points at step 7")).to_be_visible()


def test_keys_stay_in_the_lab(page, lab):
    editors = page.locator(".marimo-cell .cm-content")
    editors.nth(1).click()
    code = editors.all_inner_texts()
    lab.press("Back")
    for key in ["a", "b", "d", "d", "x", "ArrowDown", "Enter", "Shift+Enter", "Home"]:
        page.keyboard.press(key)
    expect(page.get_by_text("Read 3 points at step 0")).to_be_visible()
    assert editors.all_inner_texts() == code


def test_charts_studies_dialogs_presenter_mode_and_the_dark_theme(page, lab):
    moons = Cell(page, 1)
    expect(moons.lab.locator("[data-study=done] .main-svg").first).to_have_css(
        "position", "absolute"
    )
    moons.press("Import")
    moons.press("Paste")
    page.keyboard.type("a,b,label\n1,2,p\n3,1,q")
    expect(moons.lab.locator("dialog")).to_contain_text("2 points")
    moons.press("Use these points")
    assert moons.settled(points=2).points() == [[1, 2, -1], [3, 1, 1]]
    moons.press("Presenter mode")
    assert page.locator(".presenting").bounding_box()["width"] == 1500
    page.keyboard.press("Escape")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".marginlab.dark")).to_have_count(2)


def test_a_reload_keeps_the_points(page, lab):
    lab.click(4, 0)
    expect(page.get_by_text("Read 4 points")).to_be_visible()
    page.reload()
    lab.settled(points=4)
