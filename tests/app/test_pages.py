"""The page scripts under Streamlit's AppTest."""

import json

import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.harness import ROOT
from marginlab.hosts.streamlit.shell import PAGES
from marginlab.scene.table import FIELDS


def visit(page, **query):
    app = AppTest.from_string("import app\napp.main()", default_timeout=30).run()
    app.switch_page(str(ROOT / "pages" / f"{page}.py"))
    app.query_params.update(query)
    app.run()
    assert not app.exception
    return app


def config(app):
    (stage,) = app.get("bidi_component")
    return json.loads(json.loads(stage.proto.json)["json"])


@pytest.mark.parametrize("page", [page for page in PAGES if page != "lessons"])
def test_a_page_has_its_stage_and_its_explanation(page):
    app = visit(page)
    stage = config(app)
    assert stage["page"] == page and stage["example"]
    for control in stage["controls"] + stage["advanced"]:
        assert {*control["when"], *(control.get("set") or [control["field"]])} <= FIELDS.keys()


def test_a_typed_link_reaches_the_stage():
    stage = config(visit("svm", dataset="moons", n="200", kernel="rbf", lam="0.001"))
    assert stage["scene"] == {"dataset": "moons", "n": 200, "kernel": "rbf", "lam": 0.001}
    assert not stage["example"]


def test_a_broken_link_opens_the_example_and_says_why():
    stage = config(visit("svm", points="AAAA"))
    assert stage["scene"]["dataset"] == "separable"
    assert "link is broken" in stage["notice"] and "cut short" in stage["notice"]


def test_a_lesson_withholds_its_answer_until_a_prediction():
    app = visit("lessons", lesson="updates", step="1")
    assert config(app)["scene"]["step"] == 1 and "player" in config(app)["scene"]["hide"]
    next(button for button in app.button if button.label.startswith("Yes")).click().run()
    assert config(app)["scene"]["step"] == 2
    explanation = " ".join(html.proto.body for html in app.main.get("html"))
    assert "Not quite" in explanation and "from −7 to −4" in explanation
    next(button for button in app.button if button.label == "Next").click().run()
    assert config(app)["scene"]["step"] == 4


def test_an_unknown_lesson_says_so():
    assert "no lesson 'x'" in config(visit("lessons", lesson="x", step="99"))["notice"]
