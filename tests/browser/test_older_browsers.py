"""Browsers that lack a feature or block one, and keyboards of other layouts."""

import re

import pytest
from playwright.sync_api import expect

from marginlab.web import styles
from tests.browser.driving import THREE

BLOCK_STORAGE = """
for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  const get = () => { throw new DOMException("Access is denied.", "SecurityError"); };
  Object.defineProperty(window, name, { get });
}
"""


def test_the_styles_keep_to_what_ios_16_reads():
    rules = re.sub(r"/\*.*?\*/|@keyframes.*", "", styles(), flags=re.S)
    assert "light-dark(" not in rules
    assert rules.count("-webkit-user-select") * 2 == rules.count("user-select") > 0
    assert re.findall(r"[{};]\s*([a-z][^{};]*)\{", rules) == []


@pytest.mark.parametrize(("scheme", "paper"), [("light", [253, 253, 254]), ("dark", [21, 25, 36])])
def test_the_paper_has_the_themes_colour(visitor, scheme, paper):
    canvas = visitor(color_scheme=scheme).open("/?dataset=empty").stage.locator("canvas")
    look = "(canvas) => [...canvas.getContext('2d').getImageData(90, 3, 1, 1).data].slice(0, 3)"
    assert canvas.evaluate(look) == paper


def test_the_lab_works_with_storage_blocked(user):
    user.page.add_init_script(BLOCK_STORAGE)
    user.open(f"/?{THREE}").page.wait_for_url("**v=1*")
    earlier = user.page.url
    user.click(-4, 4)
    user.settled(points=4).page.wait_for_url(lambda url: url != earlier)
    user.page.reload()
    user.settled(points=4).open("/svm?dataset=overlap&n=6000").click(0, 0)
    expect(user.notice).to_contain_text("save the scene file")


@pytest.mark.parametrize("held", [{"altKey": True}, {"altKey": True, "ctrlKey": True}])
def test_brackets_typed_with_option_or_altgr(user, held):
    user.open("/svm?lam=0.01").stage.dispatch_event("keydown", {"key": "]", **held})
    expect(user.page.get_by_label("λ, typed")).to_have_value("0.02")
