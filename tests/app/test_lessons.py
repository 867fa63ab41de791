import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.harness import ROOT
from core import InvalidInput
from marginlab.lessons.facts import FACTS
from marginlab.lessons.lesson import Lesson, read_lesson
from marginlab.lessons.shelf import library, packed, unpacked
from marginlab.lessons.tasks import check_task
from marginlab.scene.setup import Setup
from marginlab.scene.table import Scene
from tests.app.asking import still

MANUAL = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]
LESSONS = library() | {"the manual's": read_lesson(EXAMPLE)}
STEPS = {
    f"{n} {k}": step for n, lesson in LESSONS.items() for k, step in enumerate(lesson.steps, 1)
}


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_what_a_lesson_says_is_true(step):
    assert step.claims or step.goal
    assert step.false_claims() == []
    text = step.prompt + step.explain
    assert step.quoted(text).count("none") == text.count("none")
    assert all(still(step.page, **scene.to_json())["frames"] for scene in (step.before, step.after))
    if step.goal:
        assert not check_task({"goal": list(step.goal)}, Setup(step.before))["solved"]
        assert check_task({"goal": list(step.goal)}, Setup(step.after))["solved"]


def test_no_lesson_has_a_slip():
    assert [slip for lesson in LESSONS.values() for slip in lesson.slips()] == []


def test_a_false_claim_is_found():
    (step, _) = read_lesson(EXAMPLE.replace("updates == 7", "updates == 8")).steps
    assert step.false_claims() == ["updates == 8"]


def test_no_goal_is_met_by_an_empty_plane():
    assert not check_task({"goal": ["separable == no"]}, Setup(Scene(dataset="empty")))["solved"]


def test_the_manual_lists_every_quantity():
    assert [name for name in FACTS if f"`{name}`" not in MANUAL] == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("answer = 2", "answer = 9", "Step 1: answer must be"),
        ("answer = 2", "anwser = 2", "no key 'anwser'"),
        ("{updates}", "{updats}", "no quantity 'updats'"),
        ("updates == 7", "updates is 7", "not a condition"),
        ("step=0", "step=0&n=9000", "up to 500 points"),
        ('title = "', "title = ", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_lesson_is_named(old, new, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_lesson(EXAMPLE.replace(old, new))


def test_a_lesson_travels_in_a_link():
    saved_by_notepad = b"\xef\xbb\xbf" + EXAMPLE.replace("\n", "\r\n").encode()
    assert unpacked(packed(saved_by_notepad)) == read_lesson(EXAMPLE)
    with pytest.raises(InvalidInput, match="larger than"):
        unpacked(packed(b"#" * 10**7))


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(0, len(EXAMPLE)), st.integers(0, 30), st.text('"[]{}=,.1a\n', max_size=4))
def test_any_edit_gives_a_lesson_or_a_clear_error(start, length, text):
    with suppress(InvalidInput):
        assert isinstance(read_lesson(EXAMPLE[:start] + text + EXAMPLE[start + length :]), Lesson)
