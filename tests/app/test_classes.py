"""More than two classes, in scenes, on every page and in exports."""

import base64
import io
import json
import xml.etree.ElementTree as ET
from itertools import combinations
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest
import scipy.io
from sklearn.model_selection import cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from core import InvalidInput
from marginlab.exporting.model_file import read_model
from marginlab.reading import Choices, read_table, select
from marginlab.scene.links import from_file, from_link, to_file, to_link
from marginlab.scene.setup import Setup
from marginlab.scene.table import Scene
from marginlab.views.pages import VIEWS
from tests.app.asking import (
    THREE,
    blocks,
    export,
    marks,
    plain,
    post,
    run,
    says,
    shown,
    still,
    study,
    texts,
)

ROWS = [
    *([x, y, 1] for x, y in [(-4, 3), (-2, 3), (0, 3), (-3, 4)]),
    *([x, y, -1] for x, y in [(4, 3), (3, 1), (2, -1), (4.5, 1)]),
    *([x, y, 3] for x, y in [(-1, -4), (-2, -2), (-3, -1), (-3, -3.5)]),
]
X, Y = np.array(ROWS)[:, :2], np.repeat([0, 1, 2], 4)
NAMES = ["cat", "dog", "elk"]
OF_TWO = [page for page, view in VIEWS.items() if not view.all_classes]


def opened(query):
    return from_link(dict(parse_qsl(query)), {"dataset": "species"})


def nodes(mark):
    left, right, bottom, top = mark["box"]
    xs = np.linspace(left, right, mark["columns"])
    ys = np.linspace(bottom, top, len(mark["owners"]) // mark["columns"])
    return np.array(np.meshgrid(xs, ys)).reshape(2, -1).T


@pytest.mark.parametrize("count", [3, 6, 50])
def test_links_and_files_carry_the_classes(count):
    stream = np.random.default_rng(count)
    labels = [1, -1, *range(3, count + 1)]
    rows = [[*stream.normal(size=2).round(2).tolist(), label] for label in labels * 2]
    scene = Scene.from_json({"points": rows, "test": rows[:2], "validation": rows[1:5]})
    assert to_link(scene).startswith("v=2&") and opened(to_link(scene)) == scene
    assert from_file(to_file("classes", scene).decode()) == ("classes", scene)
    assert scene.to_json()["points"] == rows


def test_a_link_of_two_classes_stays_as_it_was():
    assert (
        to_link(Scene.from_json({"points": THREE}))
        == "v=1&points=eF5jZmBgYGJgOMDMwsjMzAjkoAEAFMAA1Q"
    )


def test_version_2_opens():
    scene = opened((Path(__file__).parent / "samples" / "link-v2.txt").read_text().strip())
    assert scene.points.rows() == ROWS and scene.classes == tuple(NAMES)


@pytest.mark.parametrize(
    ("labels", "kept", "names"),
    [
        ([0, 1, 2], [1, -1, 3], ("0", "1", "2")),
        ([3, 1, 2], [3, 1, -1], ("1", "2", "3")),
        ([-1, 0, 1], [1, -1, 3], ("-1", "0", "1")),
        ([1, 2, 2], [-1, 1, 1], ("2", "1")),
        ([0, 1, 1], [-1, 1, 1], ()),
    ],
)
def test_typed_labels(labels, kept, names):
    scene = opened("points=" + ";".join(f"{k},0,{label}" for k, label in enumerate(labels)))
    assert (scene.points.y.tolist(), scene.classes) == (kept, names)


@pytest.mark.parametrize(
    ("query", "cause"),
    [("points=0,0,0.5;1,1,2", "whole numbers"), ("positive=rose", "setosa, versicolor")],
)
def test_broken_links(query, cause):
    with pytest.raises(InvalidInput, match=cause):
        opened(query)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
def test_the_regions_and_the_doubts_are_scikit_learns(scheme, kernel):
    picture = still("classes", points=ROWS, multiclass=scheme, kernel=kernel, gamma=0.1, C=2)
    doubts, winners = marks(picture, "regions")
    peer = SVC(C=2, kernel=kernel, gamma=0.1, tol=1e-6, decision_function_shape="ovo")
    peer = (peer if scheme == "ovo" else OneVsRestClassifier(peer)).fit(X, Y)
    Z = nodes(winners)
    f = peer.decision_function(Z)
    expected = np.minimum((f > 0).sum(axis=1), 2)
    if scheme == "ovo":
        votes = np.where(f > 0, *np.array([*combinations(range(3), 2)]).T)
        expected = np.array([len(set(row)) == 3 for row in votes.tolist()])
    assert expected.any() and (doubts["owners"] != expected).mean() < 0.003
    assert (winners["owners"] != peer.predict(Z)).mean() < 0.003


def test_the_probe_tells_a_tie_and_a_spot_without_a_claim():
    scene = {"points": ROWS, "classes": NAMES, "probe": [-0.1, 0.2]}
    lines = texts(still("classes", **scene))
    assert "Votes at z: cat 1,\u2002dog 1,\u2002elk 1" in lines
    assert "A tie, which goes to the first: cat" in lines
    assert "No classifier claims z" in " ".join(texts(still("classes", **scene, multiclass="ovr")))


def test_a_single_classifier_has_its_own_margins_and_support_vectors():
    picture = still("classes", points=ROWS, classes=NAMES, classifier="2-3", C=2)
    peer = SVC(C=2, kernel="linear", tol=1e-6).fit(X[4:], Y[4:] == 1)
    assert "dog against elk" in says(picture)
    assert sorted(marks(picture, "rings")[0]["indices"]) == sorted(peer.support_ + 4)
    assert marks(picture, "faded")[0]["indices"].tolist() == [0, 1, 2, 3]
    offsets = [line["b"] for line in marks(picture, "line")]
    assert offsets == pytest.approx(np.add(-peer.intercept_, [1, -1, 0]), abs=1e-4)
    frames = run("classes", points=ROWS, classes=NAMES)["frames"]
    assert [frame["t"] for frame in frames] == [0, 1, 2, 3]
    assert frames[2]["says"] == shown(picture)["says"]


def test_the_confusion_matrix_counts_the_training_and_the_test_points():
    picture = still("classes", points=ROWS, test=[[-4, 4, 3], [4, 2, -1], [0, 0, 5]])
    counts = [int(line) for line in texts(picture) if line.isdigit()]
    assert counts[:9] == [4, 0, 0, 0, 4, 0, 0, 0, 4]
    assert counts[9:21] == [0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0] and sum(counts[21:]) == 1
    assert "Test error 66.7%" in texts(picture)


def test_the_perceptron_ends_only_where_it_can():
    picture = run("classes", points=ROWS, multiclass="perceptron")
    assert "Converged" in says(picture) and len(marks(picture, "arrow")) == 3
    w = marks(picture, "wedges")[0]["values"].reshape(3, 3)
    assert ((X @ w[:, :2].T - w[:, 2]).argmax(axis=1) == Y).all()
    assert "never stop" in says(still("classes", dataset="species", multiclass="perceptron"))


def test_a_hard_margin_that_fails_names_its_classes():
    assert "versicolor and virginica" in says(still("classes", dataset="species", hard=True))
    assert "Every point is C" in says(still("classes", points=ROWS[8:]))


@pytest.mark.parametrize("page", OF_TWO)
@pytest.mark.parametrize("negative", ["", "cat"])
def test_other_pages_take_two_sides_say_so_and_keep_the_rest(page, negative):
    scene = {"points": ROWS, "classes": NAMES, "positive": "elk", "negative": negative, "race": 9}
    places = [k for k in range(12) if Y[k] != 1 or not negative]
    alone = [[*ROWS[k][:2], 1 if Y[k] == 2 else -1] for k in places]
    picture = still(page, **scene)
    assert shown(picture)["says"] == shown(still(page, points=alone, race=9))["says"]
    assert picture["classes"] == ["+1 elk", f"−1 {negative or 'the rest'}"]
    assert "classes" in marks(picture, "note")[-1]["text"] or page != "risk"
    assert picture["points"].reshape(-1, 3).tolist() == alone
    assert picture["among"]["all"].reshape(-1, 3).tolist() == ROWS
    assert picture["among"]["places"].tolist() == places
    assert opened(picture["link"]).points.rows() == ROWS
    saved = select(read_table(export("points", page, **scene)), Choices(all_classes=True))
    assert (np.column_stack([saved.X, saved.y]).tolist(), list(saved.classes)) == (ROWS, NAMES)


@pytest.mark.parametrize("page", VIEWS)
@pytest.mark.parametrize("d", [1, 2, 4, 300])
def test_a_pair_without_points_and_any_number_of_features(page, d):
    rows = np.column_stack([np.random.default_rng(d).normal(size=(12, d)), np.array(ROWS)[:, 2]])
    for tab in VIEWS[page].tabs:
        assert says(still(page, points=rows.tolist(), tab=tab, race=5, limit=20, patience=5))
    assert says(still(page, points=rows.tolist(), positive="E", negative="F"))


@pytest.mark.parametrize("method", ["ovo", "ovr", "perceptron"])
def test_exports_hold_the_model_that_is_shown(method, capsys):
    scene = {"dataset": "species_sepals", "multiclass": method, "kernel": "rbf", "step": 40}
    setup = Setup(Scene.from_json(scene), all_classes=True)
    (called,) = shown(still("classes", **scene))["columns"]
    model = read_model(export("model", "classes", **scene))
    assert model.predict(setup.X).tolist() == [called["names"][k] for k in called["values"]]
    space = {}
    exec(export("code", "classes", **scene), space)
    for name in ["model", "peer"][: 1 + (method != "perceptron")]:
        assert (space[name].predict(setup.X) == called["values"]).all()
    assert len(export("trace", "classes", **scene).splitlines()) == (
        202 if method == "perceptron" else 4
    )
    scene = {"points": ROWS, "multiclass": method}
    figure = ET.fromstring(export("figure", "classes", **scene))
    borders = [each for each in figure.iter() if each.get("stroke-width") == "2.25"]
    assert len(borders) >= 3
    assert '"regions"' in (page := export("replay", "classes", **scene)) or '"wedges"' in page


def test_code_that_reads_the_saved_points_takes_the_same_pair(tmp_path, monkeypatch):
    stream = np.random.default_rng(0)
    rows = np.column_stack([stream.normal(size=(1800, 2)), [1, -1, 3] * 600]).tolist()
    scene = {"points": rows, "positive": "C", "negative": "B"}
    monkeypatch.chdir(tmp_path)
    Path("marginlab-points.csv").write_text(export("points", "svm", **scene), encoding="utf-8")
    exec(export("code", "svm", **scene), space := {})
    assert space["model"].w == pytest.approx(json.loads(export("model", "svm", **scene))["w"])


def test_names_stay_text():
    names = ["<img src=x>", "$w$", "=1+1"]
    for tab in ("confusion", "classifiers"):
        picture = run("classes", points=ROWS, classes=names, probe=[0, 0], tab=tab)
        html = [frame[part] for frame in picture["frames"] for part in ("says", "formula")]
        html = " ".join(html + [block.get("html", "") for block in blocks(picture)])
        assert "<img" not in html and "$w$" in plain(html, "theta")


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("1,2,elk\n3,4,Cat", [3, 1]),
        ("1,2,1\n3,4,2\n5,6,4", [1, -1, 4]),
        ("1,2,0\n3,4,1\n5,6,2", [1, -1, 3]),
        ("1,2\n3,4", [3, 3]),
    ],
)
def test_pasted_rows(text, labels):
    rows = post("paste", text=text, label=3, classes=[*NAMES, "D"])["rows"]
    assert [row[2] for row in rows] == labels


def test_a_pasted_stranger_is_refused():
    with pytest.raises(InvalidInput, match="no class “fox”"):
        post("paste", text="1,2,cat\n3,4,fox", label=1, classes=NAMES)


@pytest.mark.parametrize("page", ["classes", "risk"])
def test_choosing_by_folds(page):
    scene = opened(
        "dataset=species_sepals&positive=virginica&kernel=rbf&C=0.1,10&gamma=9,1&folds=3"
    )
    setup = Setup(scene, all_classes=page == "classes")
    words, use, table = blocks(study(page, **scene.to_json()))
    settings = [{"C": C, "gamma": gamma} for C in (0.1, 10) for gamma in (1, 9)]
    errors = [
        (
            cross_val_predict(SVC(**each, tol=1e-6), setup.X, setup.targets, cv=3) != setup.targets
        ).sum()
        for each in settings
    ]
    cells = [plain(cell) for cell in table["html"].split("</td>")]
    assert [
        int(cell.rpartition("= 0.1" if k == 1 else "= 10")[2])
        for k, cell in enumerate(cells[1:5], 1)
    ] == errors
    assert settings[np.argmin(errors)].items() <= use["set"].items()
    assert "tie goes to the smallest C, then the smallest γ" in plain(words["html"])


def test_a_mat_files_validation_points_are_offered_and_used():
    file = io.BytesIO()
    scipy.io.savemat(file, {"X": X, "y": Y, "Xval": X[::2] + 0.1, "yval": Y[::2]})
    upload = {"name": "a.mat", "data": base64.b64encode(file.getvalue()).decode()}
    form = post("import", train=upload, test=upload, accept=True)
    assert "12 points in 3 classes" in form["tally"] and "6 validation points" in form["tally"]
    words, _, table = blocks(study("classes", **form["scene"], tab="choose"))
    assert "on the 6 validation points" in table["html"]
    assert "test error is 0.0% (0 of 12)" in plain(words["html"])
    assert "validation" not in post("import", train=upload, choices={"marked": False})["tally"]
