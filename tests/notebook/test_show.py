"""`marginlab.show` from Python alone: what it takes, what it refuses, and what it gives back."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest

import core
import marginlab
from benchmarks.harness import ROOT
from marginlab.exporting.model_file import read_model
from marginlab.views.pages import VIEWS
from tests.app.asking import post

X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
COLUMNS = {"height": [3, 4, 1], "weight": [3.0, 3.0, 1.0]}


def python(code):
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)


def test_importing_loads_nothing_and_showing_loads_no_server():
    loaded = "print(sorted({'numpy', 'anywidget', 'streamlit', 'pandas'} & set(sys.modules)))"
    done = python(f"import sys, marginlab; {loaded}; marginlab.show(dataset='xor').model; {loaded}")
    assert done.stdout.splitlines() == ["[]", "['anywidget', 'numpy']"]


def test_without_the_extra_the_message_says_what_to_install():
    done = python("import sys, marginlab; sys.modules['anywidget'] = None; marginlab.show()")
    assert "notebook extra" in done.stderr and "pip install anywidget" in done.stderr


@pytest.mark.parametrize(
    "points",
    [X, np.array(X), np.float32(X), tuple(map(tuple, X)), list(np.array(X)), pd.DataFrame(X)],
    ids=["list", "ints", "float32", "tuples", "rows", "frame"],
)
def test_points_without_names(points):
    lab = marginlab.show(points, y)
    assert (lab.X.tolist(), lab.y.tolist(), lab.features) == (X, y, ("x₁", "x₂"))


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame])
def test_columns_name_the_axes_and_one_may_be_the_label(frame):
    table = frame({"kind": ["tall", "tall", "short"], **COLUMNS})
    apart = marginlab.show(frame(COLUMNS), table["kind"])
    for lab in (apart, marginlab.show(table, "kind"), marginlab.show(table)):
        assert (lab.X.tolist(), lab.y.tolist()) == (X, y)
        assert (lab.features, lab.classes) == (("height", "weight"), ("tall", "short"))


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (np.array(y, float), ("+1", "-1")),
        ([1, 1, 0], ("1", "0")),
        ([[2], [2], [1]], ("2", "1")),
        ([True, True, False], ("True", "False")),
        (np.array([True, True, False]), ("True", "False")),
        (["positive", "Positive", "negative"], ("positive", "negative")),
        (pd.Series(["yes", "yes", "no"], dtype="category"), ("yes", "no")),
    ],
)
def test_labels_as_users_have_them(labels, classes):
    lab = marginlab.show(X, labels)
    assert (lab.y.tolist(), lab.classes) == (y, classes)


def test_two_of_three_classes_and_rows_with_gaps():
    frame = pd.DataFrame({"a": pd.array([1, 2, None, 4, 5], "Int64"), "b": [0.1, 0.2, 0, 1, 1]})
    labels = [0, 1, 1, 2, 0]
    assert marginlab.show(frame, labels, positive=0).y.tolist() == [1, -1, -1, 1]
    assert marginlab.show(frame, labels, positive=0, negative=2).X[:, 0].tolist() == [1, 4, 5]


def test_the_empty_plane_has_no_points_and_says_why_it_has_no_model():
    lab = marginlab.show()
    assert (lab.X.shape, repr(lab)) == ((0, 2), "LabWidget(page='svm', points=0)")
    with pytest.raises(core.InvalidInput, match="place some points"):
        _ = lab.model
    lab.set(C=1)
    lab.set(X, y)
    assert pytest.approx(1) == lab.result.C


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"gama": 1}, "no setting 'gama'. Did you mean gamma"),
        ({"c": 1}, "Did you mean C"),
        ({"lambda_": 1}, "Did you mean lam"),
        ({"zzz": 1}, "There are dataset, .* C, "),
        ({"kernel": "poly"}, "kernel is wrong. It must be one of linear, polynomial"),
        ({"gamma": "scale"}, "gamma is wrong. It must be a number"),
        ({"lam": float("nan")}, "lam is wrong"),
        ({"page": "lessons"}, "page is wrong. It must be one of perceptron"),
        ({"tab": "nothing"}, "tab is wrong. It must be one of"),
        ({"hide": ["plain"]}, "hide takes"),
        ({"C": 0}, "C is wrong"),
        ({"C": 1e30}, "C is wrong"),
        ({"C": 1, "lam": 0}, "not both"),
        ({"noise": 0.3}, "noise is for a built-in data set"),
        ({"X": X, "y": y, "dataset": "xor"}, "dataset is for a built-in data set"),
        ({"X": X}, "give y as well"),
        ({"y": y}, "needs the points X"),
        ({"X": X, "y": [1, -1]}, r"3 points, but y has the shape \(2,\)"),
        ({"positive": "cat"}, "no class 'cat'"),
        ({"X": X, "y": y, "positive": "cat"}, "no class “cat”"),
        ({"X": [1, 2, 3], "y": y}, "one row per point"),
        ({"X": [[1, 2], [3], [4, 5]], "y": y}, "rows of one length"),
        ({"X": "points.csv", "y": y}, "must be an array, a list or a data frame"),
        ({"X": [[1, 2], [3, "x"], [4, 5]], "y": y}, "Row 2: “x”"),
        ({"X": [[1, 2], [3, np.inf], [4, 5]], "y": y}, "Row 2: “inf”"),
        ({"X": np.empty((0, 2)), "y": []}, "no points"),
        ({"X": {"a": [1, 2], "b": [1]}, "y": y}, "lists of one length"),
        ({"X": COLUMNS, "y": "kind"}, "no column “kind”"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(given, cause):
    lab = marginlab.show(X, y, lam=0.5)
    with pytest.raises(core.InvalidInput, match=cause):
        lab.set(**{"degree": 2, **given})
    assert (lab.page, lab.settings, lab.X.tolist()) == ("svm", {"lam": 0.5}, X)


@pytest.mark.parametrize("name", ["gamma", "C", "page", "X"])
def test_assigning_points_to_set(name):
    with pytest.raises(AttributeError, match="call set"):
        setattr(marginlab.show(), name, 1)


def test_settings_are_those_of_a_link_and_c():
    lab = marginlab.show(X, y, C=np.int64(2), kernel="rbf", gamma=np.float32(0.5), compare=1)
    assert lab.settings == {"C": 2, "kernel": "rbf", "gamma": 0.5, "compare": True}
    lab.set(lam=0, kernel=None, gamma=None, compare=False)
    assert lab.settings["hard"] and lab.model.w == pytest.approx([0.5, 0.5])
    lab.set(dataset="moons", n=50, C=1)
    assert (lab.result.C, len(lab.X)) == (pytest.approx(1), 50)


def test_new_points_drop_what_belonged_to_the_old_and_keep_the_settings():
    lab = marginlab.show(COLUMNS, list("bba"), page="perceptron", rate=2, step=1, picks=[2])
    lab.set(np.negative(X), y)
    assert (lab.settings, lab.X[0].tolist()) == ({"rate": 2}, [-3, -3])
    lab.X[0] = 0
    assert lab.X[0].tolist() == [-3, -3]


@pytest.mark.parametrize("step", [None, 2])
@pytest.mark.parametrize("page", VIEWS)
def test_the_model_is_that_of_the_export(page, step):
    scene = VIEWS[page].example | {"step": step}
    lab = marginlab.show(page=page, **scene)
    exported = read_model(post("export", what="model", page=page, scene=scene)["text"])
    assert lab.model.decision(lab.X).tolist() == exported.decision(lab.X).tolist()


def test_what_a_notebook_may_save_is_small_and_holds_no_points():
    lab = marginlab.show(*core.datasets.make_dataset("moons", n=5000))
    assert len(json.dumps(lab.get_state())) < 10_000


def test_more_than_two_classes_are_all_kept():
    lab = marginlab.show(X, ["elk", "cat", "dog"], page="classes", C=100)
    assert (lab.classes, lab.y.tolist()) == (("cat", "dog", "elk"), [2, 0, 1])
    assert lab.model.predict(X).tolist() == [2, 0, 1] and "elk" in lab.svg()
    lab.set(page="svm", positive="elk", negative="dog")
    assert (lab.classes, lab.X.tolist(), lab.y.tolist()) == (("elk", "dog"), X[::2], [1, -1])
    lab.set(page="classes")
    assert lab.X.tolist() == X
