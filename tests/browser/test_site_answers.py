"""Pyodide is a 32-bit Python with a NumPy of its own, and must answer as the server does."""

import io
import json
import re
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from marginlab.hosts.site.pages import OWN
from marginlab.scene.builtin import TITLES
from marginlab.views.pages import VIEWS
from marginlab.web.bundling import bundle
from tests.app.asking import post, texts, unpacked
from tests.browser.driving import THREE

pytestmark = pytest.mark.hosts("site")
SAMPLES = Path(__file__).parents[1] / "app" / "samples"
# These fetch the code for exact answers and checks.
LATER_TABS = ("solution", "gram", "check")
START = """async () => {
  const base = document.querySelector("script[src$='main.js']").getAttribute("src");
  const { Runtime } = await import(new URL(base.replace("main", "runtime"), location.href));
  const python = await new Runtime({}, { progress() {}, hide() {} }).start();
  window.ask = async (job, body) => {
    let last;
    await python.run(job, body, (part) => (last = part));
    return JSON.stringify(last);
  };
}"""


@pytest.fixture
def in_pyodide(user):
    """Posts as `asking.post` does, to a Python of the site's."""
    user.page.route("**/example-*", lambda route: None)  # so that the page starts none of its own
    script = {"body": bundle(OWN / "runtime.js"), "content_type": "text/javascript"}
    user.page.route("**/runtime.js", lambda route: route.fulfill(**script))
    user.page.goto(f"{user.url}/")
    user.page.evaluate(START)

    def ask(job, **request):
        text = user.page.evaluate("(given) => ask(...given)", [job, json.dumps(request)])
        return unpacked(json.loads(text))

    return ask


def test_a_seed_gives_the_same_points_and_the_same_run(in_pyodide):
    for dataset in TITLES.keys() - {"empty"}:
        for n, seed in ((7, 0), (200, 41), (3000, 999_999)):
            scene = {"dataset": dataset, "n": n, "seed": seed, "order": "random"}
            for what in ("points", "trace") if n == 7 else ("points",):
                request = {"what": what, "page": "perceptron", "scene": scene}
                there, here = (ask("export", **request)["text"] for ask in (in_pyodide, post))
                if what == "trace":
                    there, here = (
                        [line.split(",")[:3] for line in text.splitlines()]
                        for text in (there, here)
                    )
                assert there == here, scene


def words_and_counts(picture):
    """The sentence and the formula, and apart from them the numbers of steps."""
    # An optimum's gap is rounding error, which no two NumPys share.
    words = re.sub(r"(?<=duality gap of )\S+", "", "\n".join(texts(picture)[:2]))
    parts = re.split(r"(?<=optimal at step )(\d+)", words)
    return parts[::2], [picture["steps"], *map(int, parts[1::2])]


def test_every_tab_has_the_servers_words_and_few_need_a_later_download(user, in_pyodide):
    fetched = []
    user.page.on("request", lambda sent: fetched.append(sent.url))
    for wanted in (False, True):
        tabs = [(page, view, tab) for page, view in VIEWS.items() for tab in view.tabs]
        for page, view, tab in (each for each in tabs if (each[2] in LATER_TABS) == wanted):
            scene = {"dataset": "separable", "n": 30, "seed": 5, "runs": 20, "tab": tab}
            there, here = (ask("run", page=page, scene=scene) for ask in (in_pyodide, post))
            (words, counts), (own_words, own_counts) = map(words_and_counts, (there, here))
            assert words == own_words, (page, tab)
            assert there["link"] == here["link"]
            # SMO picks its pair among near ties, which another NumPy's rounding breaks otherwise.
            slack = 0 if page in ("perceptron", "bound") else 0.1
            assert counts == pytest.approx(own_counts, rel=slack), (page, tab)
            if tab in view.studies:
                there, here = (ask("study", page=page, scene=scene) for ask in (in_pyodide, post))
                assert there["done"] == here["done"] == here["total"]
        archives = {Path(url).stem for url in fetched if url.endswith(".bin")}
        archives -= {"pyodide", "start"}  # the page may start a Python of its own meanwhile
        assert archives <= ({"core", "marginlab"} if wanted else set())


def test_what_was_saved_with_version_1_opens(user, in_pyodide):
    for saved in json.loads((SAMPLES / "links-v1.json").read_text("utf-8")):
        query = dict(parse_qsl(saved["link"]))
        scene = in_pyodide("link", page="svm", query=query)["config"]["scene"]
        assert saved["settings"].items() <= scene.items()
        lines = in_pyodide("export", what="points", page="svm", scene=scene)["text"].splitlines()
        assert np.loadtxt(lines[1:], delimiter=",").tolist() == saved["points"]
    text = (SAMPLES / "scene-v1.json").read_text("utf-8")
    assert in_pyodide("open", text=text) == post("open", text=text)
    link = (SAMPLES / "lesson-link-v1.txt").read_text("utf-8").strip().rpartition("?")[2]
    user.open(f"/lessons?{link}")
    expect(user.page.get_by_label("Lesson", exact=True)).to_have_value("own")


def test_files_are_read_or_the_site_says_what_to_save_them_as(user):
    def upload(name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        dialog.locator("input[type=file]").first.set_input_files(file)

    user.open(f"/svm?{THREE}").press("Import")
    dialog = user.page.get_by_role("dialog")
    upload("data.mat", b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM")
    expect(dialog.get_by_role("alert")).to_contain_text("Save the points as CSV")
    upload("excel.csv", "Größe;Höhe;Art\n1,5;2;Bär\n3;4,5;Löwe\n".encode("cp1252"))
    expect(dialog).to_contain_text("Größe")
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["width", "height", "pet"], [1, 2, "cat"], [3, 4.5, "dog"]):
        workbook.active.append(row)
    workbook.save(saved)
    upload("pets.xlsx", saved.getvalue())
    expect(dialog.get_by_role("status")).to_contain_text("cat")
    user.press("Use these points")
    expect(user.stage).to_have_attribute("data-points", "2")
