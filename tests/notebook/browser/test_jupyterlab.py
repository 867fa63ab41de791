"""One notebook in real JupyterLab: a lab that is displayed twice, and then another."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.notebook.browser.programs import Cell, JupyterNotebook, jupyterlab

CELLS = [
    "import marginlab\nX, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]\nlab = marginlab.show()\nlab",
    "lab",
    "other = marginlab.show(dataset='three_points', tab='points')\nother",
]
AFRESH = """lab.set(**dict.fromkeys(lab.settings) | {"dataset": "empty"})
lab.set(X, y, page="perceptron", view=[-5, 5, -5, 5])"""


@pytest.fixture(scope="module")
def received(page):
    """The length of each message from the kernel."""
    lengths = []
    page.on("websocket", lambda each: each.on("framereceived", lambda it: lengths.append(len(it))))
    return lengths


@pytest.fixture(scope="module")
def notebook(page, received, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("jupyterlab")) as server:
        opened = JupyterNotebook(page, server, CELLS)
        for index, points in enumerate([0, 0, 3]):
            Cell(page, index).settled(points=points)
        opened.first_bytes = sum(received)
        yield opened


@pytest.fixture
def lab(page, notebook):
    assert notebook.python(AFRESH) == ""
    expect(page.locator(".stage.on-perceptron")).to_have_count(2)
    return Cell(page).settled(points=3, step=7)


def test_plotly_comes_only_for_a_chart_and_once(page, notebook, received, lab):
    assert notebook.first_bytes < 1_000_000
    notebook.python("other.set(tab=None)")
    for index in range(3):
        expect(Cell(page, index).lab.locator(".main-svg").first).to_have_css("position", "absolute")
    assert sum(length > 3_000_000 for length in received) == 1


def test_python_reads_clicks_and_steps_and_the_second_view_follows(page, notebook, lab):
    lab.click(-2, 2, button="right")
    second = Cell(page, 1).settled(points=4)
    assert notebook.python("print(lab.X[3].round(), lab.y[3], len(other.y))") == "[-2.  2.] -1.0 3"
    expect(page.locator(".lm-Menu")).to_have_count(0)
    lab.press("Undo")
    second.settled(points=3, step=7)
    lab.press("Back")
    second.settled(step=6)
    assert notebook.python("print(lab.model)") == "LinearModel(w=[2, 2], b=2)"


def test_a_change_from_python_shows_and_can_be_undone(page, notebook, lab):
    notebook.python("lab.set({'a': [0, 1], '<b>': [0, 1]}, ['no', '<i>yes'], positive='<i>yes')")
    lab.settled(points=2)
    expect(lab.lab.locator(".toolbar .class").first).to_have_text("+1 <i>yes")
    lab.press("Undo")
    Cell(page, 1).settled(points=3, step=7)
    assert notebook.python("print(lab.X.tolist() == X, lab.classes)") == "True ('+1', '-1')"


def test_a_click_during_a_running_cell_is_kept_beside_that_cells_change(page, notebook, lab):
    code = "import time; time.sleep(1.5); lab.set(rate=2)"
    notebook.on_kernel("(kernel, code) => void kernel.requestExecute({ code })", code)
    lab.click(2, 4)
    expect(lab.stage).to_have_attribute("data-points", "4")
    Cell(page, 1).settled(points=4)
    assert notebook.python("print(len(lab.y), lab.settings['rate'])") == "4 2.0"


def test_keys_go_to_the_lab_or_to_the_notebook_and_never_to_both(page, notebook, lab):
    cells = page.locator(".jp-Notebook .jp-CodeCell")
    cells.first.locator(".cm-content").click()
    lab.press("Back")
    lab.settled(step=6)
    for key in ["a", "b", "d", "d", "m", "x", "ArrowDown", "Shift+Enter", "Home"]:
        page.keyboard.press(key)
    lab.settled(step=0)
    expect(cells).to_have_count(3)
    expect(cells.first).to_have_class(re.compile("jp-mod-active"))
    expect(cells.first.locator(".cm-content")).to_have_text(CELLS[0].replace("\n", ""))

    cells.first.locator(".jp-InputPrompt").click()
    for key in ["End", "p", "b"]:
        page.keyboard.press(key)
    expect(cells).to_have_count(4)
    notebook.command("notebook:delete-cell")
    assert (lab.data("step"), page.locator(".presenting").count()) == (0, 0)


def test_the_wheel_scrolls_the_notebook_and_zooms_with_ctrl(page, notebook, lab):
    page.mouse.move(*lab.pixel(0, 0))
    top = lab.stage.bounding_box()["y"]
    page.mouse.wheel(0, 100)
    page.wait_for_function(
        "([plane, top]) => plane.getBoundingClientRect().y < top - 90",
        arg=[lab.stage.element_handle(), top],
    )
    assert notebook.python("print(lab.settings['view'][0])") == "-5.0"
    page.keyboard.down("Control")
    page.mouse.wheel(0, 100)
    page.keyboard.up("Control")
    lab.click(0, 0)
    Cell(page, 1).settled(points=4)
    assert notebook.python("print(lab.settings['view'][0] < -6)") == "True"


def test_a_study_shows_progress_gives_way_to_clicks_and_can_be_cancelled(page, notebook, lab):
    notebook.python("lab.set(page='risk', dataset='overlap', tab='repeat', runs=100_000)")
    for cell in (lab, Cell(page, 1)):
        expect(cell.lab.locator(".progress")).to_contain_text("of 100,000")
    counts = []
    for k in range(40):  # it leaves the kernel to a pointer that is about to click
        page.mouse.move(*lab.pixel(k / 20, -4))
        page.wait_for_timeout(30)
        counts.append(lab.lab.locator(".progress span").text_content())
    assert counts[-10] == counts[-1]
    expect(lab.lab.locator(".progress span")).not_to_have_text(counts[-1])
    lab.press("Cancel")
    expect(lab.lab.locator(".progress")).to_contain_text("Stopped early, at")


def test_a_long_run_shows_progress_leaves_room_for_a_cell_and_can_be_cancelled(notebook, lab):
    notebook.python("lab.set(page='perceptron', dataset='xor', n=2000, patience=1_000_000)")
    line = lab.lab.locator(".working > div")
    expect(line).to_contain_text("of at most 1,000,000")
    assert notebook.python("print(len(lab.y))") == "2000"
    lab.press("Cancel")
    expect(line).to_contain_text("not up to date")


def test_files_go_in_and_out_and_nothing_needs_an_address(page, notebook, lab, tmp_path):
    scene = lab.download("Save scene file").path()
    expect(lab.lab.get_by_text(re.compile("Copy link|QR code|Embed in"))).to_have_count(0)
    assert json.loads(lab.download("Model (JSON)").path().read_text())["w"] == [1, 1]

    lab.press("Import")
    # Larger than one message to Jupyter's server may be.
    rows = "".join(f"{k % 7},{k % 5},{'é😀' * 2000},{'ab'[k % 2]}\n" for k in range(700))
    (table := tmp_path / "points.csv").write_text(f"u,v,note,label\n{rows}", encoding="utf-8")
    lab.lab.locator("dialog input[type=file]").first.set_input_files(table)
    expect(lab.lab.locator("dialog")).to_contain_text("700 points")
    lab.press("Use these points")
    Cell(page, 1).settled(points=700)
    assert notebook.python("print(lab.features, lab.X.shape)") == "('u', 'v') (700, 2)"

    notebook.python("lab.set(X[1:], y[1:], page='svm')")
    expect(page.locator(".stage.on-svm")).to_have_count(3)
    lab.lab.locator(".menu input[type=file]").set_input_files(scene)
    expect(page.locator(".stage.on-perceptron")).to_have_count(2)
    assert notebook.python("print(lab)") == "LabWidget(page='perceptron', points=3)"


def test_presenter_mode_fills_the_window_and_the_theme_is_followed(page, notebook, lab):
    lab.press("Presenter mode")
    shown = page.locator(".presenting")
    expect(shown).to_have_css("width", "1500px")
    assert shown.bounding_box() == {"x": 0, "y": 0, "width": 1500, "height": 1000}
    page.keyboard.press("Escape")
    expect(shown).to_have_count(0)
    for theme, dark in [("Dark", 3), ("Light", 0)]:
        notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(page.locator(".marginlab.dark:not(.narrow)")).to_have_count(dark)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)


@pytest.mark.parametrize("width", [500, 700, 945])
def test_the_stage_fits_a_cell_of_any_width(page, notebook, lab, width):
    notebook.python("lab.set(page='svm', kernel='polynomial')")
    notebook.python(f"lab.layout.width = '{width}px'")
    expect(lab.lab).to_have_css("width", f"{width}px")
    expect(lab.lab.get_by_label("Kernel", exact=True)).to_have_value("polynomial")
    fits = """(lab) => [...lab.querySelectorAll(".toolbar > *, .frame, .player > *, .panel")]
      .map((part) => part.getBoundingClientRect())
      .every(({ right, bottom }) => {
        const whole = lab.getBoundingClientRect();
        return right <= whole.right && bottom <= whole.bottom;
      }) && lab.querySelector(".plane").clientWidth > 350"""
    page.wait_for_function(fits, arg=lab.lab.element_handle())
    notebook.python("lab.layout.width = None")


def test_a_reload_keeps_the_points_and_a_restart_is_explained(page, notebook, lab):
    lab.click(2, 4)
    Cell(page, 1).settled(points=4)
    notebook.command("docmanager:save")
    assert notebook.path.stat().st_size < 60_000  # a figure for each lab, and no script
    page.reload()
    lab.settled(points=4)
    notebook.on_kernel("(kernel) => kernel.restart()")
    lab.click(4, 0)
    expect(page.locator(".kernel").first).to_contain_text("run this cell again")
    notebook.command("notebook:run-all-cells")
    lab.settled(points=0)
