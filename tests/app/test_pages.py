"""The page scripts under Streamlit's AppTest."""

import json

import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.harness import ROOT
from marginlab.hosts.navigation import PAGES
from marginlab.scene.table import FIELDS


def visit(page, **query):
    app = AppTest.from_string("import app\napp.main()", default_timeout=30).run()
    app.switch_page(str(ROOT / "pages" / f"{page}.py"))
    app.query_params.update(query)
    app.run()
    assert not app.exception
    return app


def data(app):
    (stage,) = app.get("bidi_component")
    return json.loads(json.loads(stage.proto.json)["json"])


@pytest.mark.parametrize("page", [page for page in PAGES if page != "lessons"])
def test_a_page_has_its_stage_and_its_explanation(page):
    opening = data(visit(page))["opening"]
    stage = opening["config"]
    assert stage["page"] == page and opening["is_example"] and len(stage["explanation"]) == 3
    assert "*" not in str(stage["explanation"])
    for control in stage["controls"] + stage["advanced"]:
        assert {*control["when"], *(control.get("set") or [control["field"]])} <= FIELDS.keys()


def test_a_typed_link_reaches_the_stage():
    opening = data(visit("svm", dataset="moons", n="200", kernel="rbf", lam="0.001"))["opening"]
    assert opening["config"]["scene"] == {
        "dataset": "moons",
        "n": 200,
        "kernel": "rbf",
        "lam": 0.001,
    }
    assert not opening["is_example"]


def test_a_broken_link_opens_the_example_and_says_why():
    opening = data(visit("svm", points="AAAA"))["opening"]
    assert opening["config"]["scene"]["dataset"] == "separable"
    assert "link is broken" in opening["notice"] and "cut short" in opening["notice"]


def test_a_lessons_link_reaches_the_stage():
    assert data(visit("lessons", lesson="updates"))["query"] == {"lesson": "updates"}
