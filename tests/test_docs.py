import doctest
import re

import pytest

from benchmarks.harness import ROOT
from marginlab.lessons.shelf import library
from marginlab.scene.builtin import TITLES
from marginlab.scene.links import from_file
from marginlab.scene.table import FIELDS

DOCS = ROOT / "docs"


def text(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/core.md", "docs/notebooks.md"])
def test_the_examples_run(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_every_field_data_set_and_lesson_is_documented():
    formats, teaching = text(DOCS / "formats.md"), text(DOCS / "teaching.md")
    assert [name for name in (*FIELDS, *TITLES) if f"`{name}`" not in formats] == []
    assert [name for name in library() if f"`{name}`" not in teaching] == []
    assert from_file(re.search(r"```json\n(.*?)```", formats, re.S)[1])[1].kernel == "rbf"


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS.glob("*.md")], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
