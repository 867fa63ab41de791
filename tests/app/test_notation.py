"""No page, lesson or export has a symbol of another notation, and none changes the model."""

import re

import numpy as np
import pytest

from core.notation import NOTATIONS
from marginlab.lessons.shelf import library, packed
from marginlab.scene.table import Scene
from marginlab.views.config import stage_config
from marginlab.views.pages import VIEWS
from tests.app.asking import THREE, export, plain, post, run, shown, still, study

_W, _B, _C = r"(?<![A-Za-z])w(?![a-z])", r"(?<![A-Za-z])b(?![a-z])", r"(?<![A-Za-z])c(?![a-z])"
FOREIGN = {
    "minus-b": "[θβαξ]|[+] b(?![a-z])",
    "plus-b": f"[θβλ]|{_C}|− b(?![a-z])",
    "theta": f"[βξ]|{_W}|{_B}|{_C}|− θ₀|2λ",
    "beta": f"[θλ]|{_W}|{_B}|{_C}|− β₀",
}
SCENES = [
    {"points": [*THREE, [0, 2, -1], [2, 5, 1]], "my_w": "1, 2", "my_b": "3", "my_c": "1 0 1 0 0"},
    {
        "points": THREE,
        "hard": True,
        "start": [1, 2, 3],
        "visits": True,
        "probe": [1, 2],
        "lift": "own",
    },
    {
        "dataset": "xor",
        "n": 12,
        "solver": "sweep",
        "compare": True,
        "hand": [0, 0, 1, 1],
        "lam": 50,
    },
    {"dataset": "circles", "n": 12, "kernel": "rbf", "lift": "kernel", "model": "averaged"},
    {"dataset": "overlap", "n": 12, "solver": "subgradient", "probe": [1, 2], "my_trace": "1 2 3"},
    {"dataset": "moons", "n": 12, "kernel": "sigmoid", "lift": "kernel", "no_bias": True},
]
# These name things to the program, and are never shown.
UNSEEN = {
    "color",
    "kind",
    "link",
    "dtype",
    "field",
    "colorscale",
    "fillcolor",
    "study",
    "tab",
    "set",
}


def words(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        yield from (word for item in value for word in words(item))
    elif isinstance(value, dict):
        is_mark = "kind" in value and not value.keys() & {"html", "columns", "figure"}
        skipped = UNSEEN | ({"id"} if is_mark else set())
        yield from words([item for key, item in value.items() if key not in skipped])


def foreign(notation, value):
    texts = {plain(text, notation) for text in set(words(value))}
    return [text for text in texts if re.search(f"{FOREIGN[notation]}|[$]", text)]


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("page", VIEWS)
def test_no_page_has_a_symbol_of_another_notation(page, notation):
    for tab in VIEWS[page].tabs:
        for scene in SCENES:
            scene = {"tab": tab, "notation": notation, "race": 5, "runs": 10, "patience": 5} | scene
            picture = run(page, **scene)
            assert foreign(notation, picture) == []
            if picture.get("study") and scene.get("kernel") == "rbf":
                assert foreign(notation, study(page, **scene)) == []

    config = stage_config(page, Scene())
    own = config["notations"].get(notation, config)
    fields = config["fields"] | own["fields"]
    # With C, λ has a box for those who want it.
    named = [
        {key: fields[name].get(key) for key in ("label", "help", "example", "options")}
        for name in fields
        if name not in ("lam", "lam_values", "notation")
    ]
    shown_words = [
        named,
        own["tabs"],
        *(list(own[part].items()) for part in ("explanation", "glossary")),
    ]
    assert foreign(notation, shown_words) == []
    has_lambda = any(each.get("field") in ("lam", "lam_values") for each in own["controls"])
    assert has_lambda <= (not NOTATIONS[notation].uses_C)


@pytest.mark.parametrize("notation", NOTATIONS)
def test_no_lesson_has_a_symbol_of_another_notation(notation):
    counts = {name: len(lesson.steps) for name, lesson in library().items()}
    for name, count in (counts | {"practice-svm": 1, "practice-pla": 1}).items():
        for step in range(1, count + 1):
            request = {"place": {"lesson": name, "step": step}, "notation": notation}
            turn = post("lesson", **request)
            answered = post("lesson", **request, about=turn["key"], answer="shown")
            labels = [button["label"] for button in turn["buttons"]]
            texts = [turn["prompt"], turn["lessons"], labels, answered["explanation"]]
            if task := turn["stage"].get("task"):
                stage = answered["stage"]
                texts.append(
                    post("still", page=stage["page"], scene=stage["scene"], task=task)["task"]
                )
            assert foreign(notation, texts) == []


@pytest.mark.parametrize(
    ("notation", "objective", "decision"),
    [
        (
            "minus-b",
            "J = hinge + λ‖w‖² = 0.3333 + 0.3333 × 0.5 = 0.5",
            "w·x − b = (0.5, 0.5)·x − 1",
        ),
        ("plus-b", "J = ½‖w‖² + C Σ ξ_i = 0.25 + 0.5 × 1 = 0.75", "w·x + b = (0.5, 0.5)·x − 1"),
        ("theta", "J = hinge + (λ/2)‖θ‖² = 0.3333 + 0.3333 × 0.5 = 0.5", "θ·x + θ₀ = (0.5, 0.5)"),
        ("beta", "J = ½‖β‖² + C Σ ξ_i = 0.25 + 0.5 × 1 = 0.75", "β₀ + x·β = −1 + x·(0.5, 0.5)"),
    ],
)
def test_printed_values_are_the_notations_own(notation, objective, decision):
    scene = {"points": [[1, 1, 1], [-1, 1, -1], [1, -1, -1]], "C": 0.5, "tab": "solution"}
    frame = shown(still("svm", **scene, notation=notation))
    formula, working = (
        plain(text, notation) for text in (frame["formula"], frame["panel"][0][0]["html"])
    )
    assert objective in formula and decision in formula
    assert f"{NOTATIONS[notation].b} = {'1' if notation == 'minus-b' else '−1'}, 1/" in working
    assert export("model", "svm", **scene, notation=notation) == export("model", "svm", **scene)


def test_whichever_of_lambda_and_c_was_set_is_held():
    more = [*THREE, [0, 0, -1]]
    assert [still("svm", points=p, C=1)["defaults"]["C"] for p in (THREE, more)] == [1, 1]
    assert [still("svm", points=p, C=1)["defaults"]["lam"] for p in (THREE, more)] == [1 / 6, 1 / 8]
    assert [still("svm", points=p, lam=0.5)["defaults"]["C"] for p in (THREE, more)] == [
        1 / 3,
        1 / 4,
    ]
    scene = post("link", page="svm", query={"c": "1", "NOTATION": "Theta"})["config"]["scene"]
    assert scene == {"dataset": "separable", "C": 1, "notation": "theta"}


def test_cross_validation_holds_c_too():
    scene = {"points": np.random.default_rng(2).normal(size=(30, 3)).round(1), "C": 0.1}
    scene["points"] = [[a, b, 1 if a + c > 0 else -1] for a, b, c in scene["points"].tolist()]
    curves = study("risk", **scene, tab="n")["panel"][1][1]["figure"]["data"]
    same_lambda = {"points": scene["points"], "lam": 1 / 6}
    assert (
        curves[0]["y"][0]
        > study("risk", **same_lambda, tab="n")["panel"][1][1]["figure"]["data"][0]["y"][0]
    )


def test_a_lesson_of_version_1_is_shown_as_it_was_typed():
    file = """title = "$w$"
    [[steps]]
    link = "/svm?points=3,3,1;4,3,1;1,1,-1&hard=1"
    question = "In w·x − b, for $w$ or $5, b is {b}."
    choices = ["Yes"]
    answer = 1
    explain = "So it is."
    """
    place = {"lesson": "own", "file": packed(file.encode())}
    assert (
        post("lesson", place=place, notation="theta")["prompt"]
        == "In w·x − b, for $w$ or $5, b is 2."
    )
    place["file"] = packed(b"version = 2\n" + file.encode())
    assert post("lesson", place=place, notation="theta")["prompt"].endswith("θ or $5, b is −2.")
