"""The import dialog, through the door that every host uses."""

import base64
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InvalidInput
from marginlab.scene.table import Scene
from marginlab.service import uploads
from tests.app.asking import post
from tests.reading.helpers import xlsx

PETS = "a,b,c,pet\n1.5,2,3,cat\n4,5,6,dog\n7,8,9,eel\n1,,1,cat\n2,2,2,dog\n"
DIARY = "id,day,who,a,b,c,class\n1,2024-01-10,Al,0.5,2,3,p\n2,2024-01-11,Bo,1.5,4,1,q\n"
RUSSIAN = "длина,вид\n0.5,кот\n1.5,пёс\n"


def upload(content):
    """Text is pasted, and bytes are a file."""
    if isinstance(content, bytes):
        return {"name": "points.csv", "data": base64.b64encode(content).decode()}
    return {"text": content} if isinstance(content, str) else content


def form(train, test=None, *, accept=False, **choices):
    return post("import", train=upload(train), test=upload(test), choices=choices, accept=accept)


def accepted(train, test=None, **choices):
    return Scene.from_json(form(train, test, accept=True, **choices)["scene"])


def shown(answer):
    """Each field's label, with the text of its chosen option or else its value."""
    return {
        field["label"]: next(
            (text for value, text in field["options"] if value == field.get("value")),
            field.get("value"),
        )
        for field in answer["fields"]
    }


def test_the_empty_form_gives_the_limit_and_has_nothing_to_accept():
    answer = post("import", accept=True)
    assert (answer["most_bytes"], answer["fields"], answer["error"]) == (20 * 2**20, [], "")
    assert "scene" not in answer


def test_all_classes_are_kept_unless_one_is_chosen():
    assert shown(form(PETS))["Class +1"] == "(keep all 3 classes)"
    scene = accepted(PETS)
    assert (scene.classes, scene.points.y.tolist()) == (("cat", "dog", "eel"), [1, -1, 3, -1])


def test_the_defaults_are_all_features_and_the_chosen_class_against_the_rest():
    answer = form(PETS, positive="cat")
    assert shown(answer) == {
        "Label": "4: pet",
        "Class +1": "cat",
        "Class −1": "(the rest)",
        "Features": "Train on all",
        "Features to train on": [1, 2, 3],
        "Standardise the features": False,
    }
    assert answer["preview"][0] == ["line", "1: a", "2: b", "3: c", "4: pet"]
    assert answer["preview"][4] == ["5", "1", "", "1", "cat"]
    assert "Left out 1 row with missing values: line 5." in answer["notes"]
    assert answer["tally"] == "4 points: +1 is cat (1), −1 is the rest (3). 3 features."
    assert "scene" not in answer
    scene = accepted(PETS, positive="cat")
    assert (scene.features, scene.classes) == (("a", "b", "c"), ("cat", "the rest"))
    assert (scene.points.y.tolist(), scene.test, scene.means) == ([1, -1, -1, -1], None, ())


def test_every_choice_reaches_the_points():
    scene = accepted(PETS, positive="dog", negative="eel", way="two", across=3, up=1)
    assert scene.points.rows() == [[6, 4, 1], [9, 7, -1], [2, 2, 1]]
    assert (scene.features, scene.classes) == (("c", "a"), ("dog", "eel"))


def test_a_test_file_is_standardised_as_the_training_rows_are():
    scene = accepted("a,k\n10,p\n14,q\n", b"k,a\np,18\n", standardize=True)
    assert (scene.standardized, scene.means, scene.deviations) == (True, (12,), (2,))
    assert (scene.points.rows(), scene.test.rows()) == ([[-1, -1], [1, 1]], [[3, -1]])
    assert scene.features == ("a (standardised)",)


@pytest.mark.parametrize(
    ("choices", "more"),
    [
        ({}, []),
        ({"features": [5]}, ["Left out 2 columns (not chosen): “a”, “c”."]),
        ({"way": "two"}, ["Left out 1 column (only two are drawn): “c”."]),
    ],
)
def test_every_column_that_is_left_out_is_named_with_its_reason(choices, more):
    answer = form(DIARY, accept=True, **choices)
    assert answer["left_out"] == [
        "Left out 1 column (row numbers): “id”.",
        "Left out 1 column (dates or times): “day”.",
        "Left out 1 column (text): “who”.",
        *more,
    ]
    assert answer["notice"].startswith(" ".join(answer["left_out"]))


def test_a_guess_of_row_numbers_can_be_overridden():
    answer = form("id,a,b,k\n1,0.5,2,p\n2,1.5,3,q\n", way="all", features=[1, 2, 3])
    assert (answer["roles"], answer["left_out"]) == (["feature"] * 3 + ["label"], [])


def test_one_choice_swaps_two_classes_or_two_axes():
    scene = accepted("3,4,yes\n1,2,no\n", positive="no", negative="no", across=2, up=2)
    assert (scene.classes, scene.points.rows()) == (("no", "yes"), [[4, 3, -1], [2, 1, 1]])


def test_choices_outlast_an_error_but_not_other_columns():
    choices = form(PETS, way="two", up=3)["choices"]
    for broken in (PETS + "1,2\n", PETS + "x,2,3,cat\n"):
        answer = form(broken, accept=True, **choices)
        assert "ine 7" in answer["error"] and answer["choices"] == choices
        assert "scene" not in answer and not answer["tally"]
    assert accepted(PETS + "1,2,3,cat\n", **choices).features == ("a", "c")
    assert accepted(PETS.replace("a,b,c", "u,v,w"), **choices).features == ("u", "v", "w")


def test_an_unclear_label_can_be_chosen():
    text = "a,0,1\nb,1,0\na,1,1\n"
    assert "which column is the label" in form(text)["error"]
    assert shown(form(text)) == {"Label": "Choose the column of classes"}
    assert accepted(text, label=1).classes == ("b", "a")


def test_a_label_of_measurements_is_questioned():
    text = "".join(f"{row / 7},{row % 2}\n" for row in range(300))
    assert "300 different values" in form(text, label=1)["error"]


def test_a_chosen_encoding_is_used_for_both_files():
    data = RUSSIAN.encode("cp1251")
    assert "taken to be Windows-1252" in " ".join(form(data)["notes"])
    wrong = form(data, encoding="utf-8")
    assert "Choose the right one" in wrong["error"] and list(shown(wrong)) == ["Encoding"]
    scene = accepted(data, data, encoding="windows-1251")
    assert (scene.features, scene.classes) == (("длина",), ("пёс", "кот"))
    assert scene.test.y.tolist() == [-1, 1]


def test_an_encoding_can_be_typed():
    data = RUSSIAN.encode("koi8-r")
    assert accepted(data, encoding="other", encoding_name=" KOI8-R").features == ("длина",)
    assert "no text encoding" in form(data, encoding="other", encoding_name="koi")["error"]


def test_pasted_text_has_no_encoding_but_its_test_file_has():
    assert "Encoding" not in shown(form(RUSSIAN))
    assert len(accepted(RUSSIAN, RUSSIAN.encode("cp1251"), encoding="windows-1251").test) == 2


def test_a_workbook_is_read():
    book = xlsx(points=[["a", "k"], [0.5, "p"], [1.5, "q"]])
    assert accepted(book).points.rows() == [[0.5, -1], [1.5, 1]]


def test_a_file_too_large_to_send_is_refused_by_its_size():
    answer = form(PETS, {"size": 20 * 2**20 + 1})
    assert answer["error"] == "Test file: The file is larger than the limit of 20 MB."


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("value", [b"1e200", b"-1.7e308"])
@pytest.mark.parametrize("in_test_file", [False, True])
def test_a_huge_value_is_refused_by_line_and_column(standardize, value, in_test_file):
    sound = b"a,b,k\n0.5,2,p\n1.5,3,q\n"
    huge = sound.replace(b"3", value)
    problem = form(*([sound, huge] if in_test_file else [huge]), standardize=standardize)["error"]
    assert "Line 3, “b”" in problem and ("Test file" in problem) == in_test_file


def test_a_test_value_that_is_huge_only_once_standardised():
    files = b"a,k\n1e-300,p\n2e-300,q\n", b"a,k\n1e-300,p\n1e50,q\n"
    assert not form(*files)["error"]
    assert "Test file: Line 3, “a”" in form(*files, standardize=True)["error"]


def test_a_choice_reads_neither_file_again(monkeypatch):
    files = PETS.encode(), b"pet,b,c,a\ncat,1,3,2\n"
    form(*files)
    monkeypatch.delattr(uploads, "read_table")
    assert accepted(*files, positive="dog").test.rows() == [[2, 1, 3, -1]]


def test_pasted_text_needs_no_library_but_numpy():
    script = """
import sys
sys.modules.update(dict.fromkeys("streamlit pandas markupsafe scipy openpyxl chardet".split()))
from marginlab.service import respond
print(*respond("import", b'{"train": {"text": "3,3,yes\\\\n1,1,no"}, "accept": true}'))
"""
    root = Path(__file__).parents[2]
    assert b'"scene":' in subprocess.check_output([sys.executable, "-c", script], cwd=root)


LIKELY = st.sampled_from([None, True, 0, 1, 2, 4, "two", "all", "other", "cat", "\ud800", [1, 4]])
ANY = st.recursive(
    LIKELY | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)
UPLOADS = st.sampled_from([PETS, DIARY.encode(), "\ud800,k\n1,\ud800\n2,b", b""]).map(upload)
ODD_UPLOADS = st.dictionaries(st.sampled_from(["text", "name", "data", "size"]), ANY)
NAMES = "encoding encoding_name label positive negative way features across up standardize columns"


@settings(deadline=None, max_examples=300)
@given(
    train=UPLOADS | ODD_UPLOADS | ANY,
    test=st.none() | UPLOADS | ODD_UPLOADS,
    choices=st.dictionaries(st.sampled_from(NAMES.split()), LIKELY) | ANY,
)
def test_any_request_gets_a_scene_or_a_reason(train, test, choices):
    with suppress(InvalidInput):
        answer = post("import", train=train, test=test, choices=choices, accept=True)
        assert train is None or ("scene" in answer) != bool(answer["error"])
