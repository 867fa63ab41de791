"""What each page shows, against sums done on paper or by an independent route."""

import re

import numpy as np
import plotly.graph_objects as go
import pytest

import core
from core.datasets import make_dataset
from core.notation import MINUS_B
from marginlab.picture.symbols import markup
from marginlab.scene.setup import Setup
from marginlab.scene.table import Scene
from marginlab.views.bound.space import cone_edges
from marginlab.views.pages import VIEWS
from marginlab.web import WEB
from tests.app.asking import THREE, XOR, blocks, marks, plain, run, says, shown, still, study

TABS = [(page, tab) for page, view in VIEWS.items() for tab in view.tabs]
AWKWARD = {
    "empty": [],
    "one point": [[1, 2, 1]],
    "one class": [[1, 2, -1], [3, 1, -1]],
    "two points": [[0, 0, -1], [1, 0, 1]],
    "one spot": [[1, 1, 1], [1, 1, -1]],
    "origin twice": [[0, 0, 1], [0, 0, -1], [0, 0, 1], [0, 0, -1]],
    "collinear": [[0, 0, -1], [2, 0, -1], [1, 0, 1], [3, 0, 1]],
    "vertical": [[0, 0, -1], [0, 1, -1], [2, 0, 1], [2, 1, 1]],
    "w = 0": [[1, 0, -1], [-1, 0, -1], [0, 1, -1], [0, -1, -1], [0, 0, 1]],
    "far": [[1e4, 1e4, -1], [1e4, 10001, -1], [10001, 10000.25, 1], [10001, 10001.25, 1]],
    "tiny": [[0, 0, -1], [0, 1e-9, -1], [2e-9, 0, 1], [2e-9, 1e-9, 1]],
    "huge": [[0, 0, -1], [0, 1e30, -1], [2e30, 0, 1], [2e30, 1e30, 1]],
    "one feature": [[0, -1], [1, -1], [3, 1], [4, 1]],
    "three features": [[0, 0, 1, -1], [1, 0, 2, -1], [3, 1, 0, 1], [4, 2, 1, 1]],
}
SETTINGS = [
    {},
    {"hard": True, "compare": True, "probe": [1, 1], "hand": [0, 0, 1, 1], "show_test": True},
    {"kernel": "rbf", "lift": "kernel", "solver": "sweep", "separator": [1, -9, 1, 9]},
    {"kernel": "sigmoid", "lift": "kernel", "solver": "ascent", "order": "pick", "picks": [0, 9]},
]
QUICK = {"limit": 60, "patience": 20, "race": 30, "runs": 10, "sample": 10}


def colors(value):
    if isinstance(value, str):
        return set(re.findall(r"^@(\w+)|var\(--(\w+)\)", value))
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return set().union(*map(colors, items))


def with_real_colors(value):
    if isinstance(value, dict):
        return {name: with_real_colors(item) for name, item in value.items()}
    if isinstance(value, list):
        return [with_real_colors(item) for item in value]
    return "red" if isinstance(value, str) and value.startswith("@") else value


@pytest.mark.parametrize(("page", "tab"), TABS)
def test_every_tab_has_valid_figures_colours_and_symbols(page, tab):
    scene = {**VIEWS[page].example, "tab": tab, "runs": 20}
    picture = run(page, **scene)
    content = blocks(picture) + (blocks(study(page, **scene)) if "study" in picture else [])
    assert content
    for block in content:
        if block["kind"] == "chart":
            assert go.Figure(with_real_colors(block["figure"])).data
    theme = (WEB / "styles" / "theme.css").read_text(encoding="utf-8")
    assert all(f"--{''.join(role)}:" in theme for role in colors([picture, content]))
    symbols = re.findall(r"\$([^$_]+)(_f)?(?:_\w+)?\$", str([picture, content]))
    assert {"".join(symbol) for symbol in symbols} <= markup(MINUS_B).keys()


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("page", VIEWS)
def test_awkward_points_get_a_sentence_on_every_tab(page, name):
    for settings in SETTINGS:
        for tab in list(VIEWS[page].tabs)[:3]:
            picture = still(page, points=AWKWARD[name], tab=tab, **QUICK, **settings)
            assert says(picture).endswith((".", "?"))
            assert not re.search(r"\bnan\b|undefined", plain(str(shown(picture)["says"])))


@pytest.mark.parametrize(
    ("page", "scene", "words"),
    [
        ("svm", {"points": []}, "The plane is empty"),
        ("svm", {"points": AWKWARD["one class"]}, "Every point is −1"),
        ("perceptron", {"points": AWKWARD["one class"]}, "With one class"),
        ("perceptron", {"points": AWKWARD["one spot"]}, "points 1 and 2 share one spot"),
        ("perceptron", {"points": XOR}, "(0.5, 0.5) lies in both classes' hulls"),
        ("bound", {"points": XOR}, "There is no bound"),
        ("svm", {"points": XOR, "hard": True}, "No hard margin exists"),
        ("svm", {"points": AWKWARD["w = 0"], "lam": 0.1}, "w = 0"),
        ("svm", {"dataset": "circles", "kernel": "sigmoid"}, "No optimum is claimed"),
        ("svm", {"dataset": "moons", "n": 12_001, "kernel": "rbf"}, "limit with a kernel"),
        ("perceptron", {"dataset": "slow_pair", "limit": 100}, "Still running after 100 updates"),
        ("solvers", {"dataset": "overlap", "step_size": 1000}, "diverges"),
    ],
)
def test_states(page, scene, words):
    assert words in says(still(page, **scene))


def test_an_update_shows_its_own_numbers_tip_to_tail():
    picture = still("perceptron", points=THREE, step=2, tab="bound")
    assert "(3, 3, 1) − (1, 1, 1) = (2, 2, 0)" in plain(shown(picture)["formula"])
    assert "= −7" in plain(shown(picture)["formula"])
    assert re.findall(r"[\d.]+", plain(shown(picture)["facts"])) == [
        "2",
        "1",
        "5.099",
        "0.4714",
        "117",
    ]
    (update,), (w,) = marks(picture, "arrow", color="update"), marks(picture, "arrow", color="w")
    assert (update["start"], update["end"], w["end"]) == ([3, 3], [2, 2], [2, 2])
    assert marks(picture, "glow")[0]["indices"] == [2]


@pytest.mark.parametrize("page", ["perceptron", "bound", "svm", "solvers", "kernels", "risk"])
def test_a_still_is_the_same_frame_as_in_the_whole_run(page):
    whole = run(page, **VIEWS[page].example)
    for frame in (whole["frames"][2], whole["frames"][-1]):
        alone = shown(still(page, **VIEWS[page].example, step=frame["t"]))
        assert (alone["says"], alone["formula"]) == (frame["says"], frame["formula"])


def test_a_long_run_is_thinned_and_keeps_true_step_numbers():
    points = [[20, 0, -1], [21, 0, 1]]
    steps = list(core.pla(np.array(points)[:, :2], [-1, 1]))
    picture = run("perceptron", points=points, step=1001)
    assert len(picture["frames"]) <= 600 < picture["steps"] == steps[-1].t
    assert shown(picture)["t"] == 1001
    for frame in picture["frames"]:
        (line,) = (mark for mark in frame["marks"] if mark.get("id") == "line")
        assert line["b"] == steps[frame["t"]].model.b


def test_picks_that_are_not_mistakes_are_dropped():
    picture = still("perceptron", points=THREE, order="pick", picks=[0, 1, 2])
    assert picture["pick"]["current"] == [0]
    assert "Point 2 is not a mistake" in says(picture)


def test_margin_lines_and_slack():
    points = [[-2, 0, -1], [0, 0, -1], [0, 0, 1], [2, 0, 1]]
    picture = still("svm", points=points, lam=0.125)
    lines = {mark["id"]: mark["b"] / mark["w"][0] for mark in marks(picture, "line")}
    assert lines == pytest.approx({"+1": 2, "−1": -2, "line": 0})
    assert marks(picture, "segments")[0]["xy"] == pytest.approx([0, 0, -2, 0, 0, 0, 2, 0])
    assert "= 0.5 + 0.125 × 0.25 = 0.531" in plain(shown(picture)["formula"])
    assert picture["defaults"]["C"] == 1


def test_b_with_no_free_support_vector():
    points = [[0, 0, -1], [1, 0, -1], [3, 0, 1], [6, 0, 1]]
    text = plain(blocks(still("svm", points=points, lam=12.5, tab="solution"))[0]["html"])
    assert "every b from −0.52 to 1 is optimal; we take the middle, 0.24" in text


def test_the_field_and_the_probe_of_the_seven_point_example():
    def f(x1, x2):
        return (8 * x1**2 - 16 * x1 + 6 * x2**2 - 15) / 9

    scene = {"dataset": "seven_points", "hard": True, "kernel": "polynomial", "degree": 2}
    picture = still("svm", **scene, probe=[2, 1], tab="solution")
    (field,) = marks(picture, "field")
    values = field["values"].reshape(-1, field["columns"])
    x1, x2 = np.meshgrid(np.linspace(-5, 5, values.shape[1]), np.linspace(-5, 5, len(values)))
    assert values == pytest.approx(f(x1, x2), abs=1e-4)
    assert plain(shown(picture)["formula"]).endswith("= −1")
    assert blocks(picture)[1]["columns"][-1]["values"].sum() - 15 / 9 == pytest.approx(f(2, 1))


def test_an_own_separator_gives_a_looser_bound_or_none():
    # x₁ = 2 has w̃ = (1, 0, −2), so ρ = 1/√5, and R² = 26.
    for ends in ([2, 0, 2, 5], [2, 5, 2, 0]):
        assert "= 130 with your line" in plain(
            shown(still("bound", points=THREE, separator=ends))["formula"]
        )
    assert "gives no bound" in says(still("bound", points=THREE, separator=[3.5, 0, 3.5, 5]))


def test_squeezing_narrows_the_gap_by_its_share():
    moved = still("bound", points=THREE, squeeze=0.75, shift=2)["points"].reshape(-1, 3)
    assert moved[[0, 2], :2].ravel() == pytest.approx([4.25, 4.25, 3.75, 3.75])


@pytest.mark.parametrize("seed", range(5))
def test_each_edge_of_the_cone_just_separates(seed):
    X, y = make_dataset("separable", 30, seed=seed)
    signed = y[:, None] * np.column_stack([X, np.ones(30)])
    scores = cone_edges(signed, core.mistake_bound(X, y).separator) @ signed.T
    assert scores.min() > -1e-9
    assert ((np.abs(scores) < 1e-9).sum(axis=1) >= 2).all()


@pytest.mark.parametrize("lift", ["quadratic", "paraboloid", "saddle", "kernel"])
def test_the_lifted_product_equals_the_kernel(lift):
    frame = shown(
        still("kernels", dataset="circles", lift=lift, kernel="rbf", gamma=0.1, pair=[3, 8])
    )
    product, kernel = re.findall(r"<b>(.*?)</b>", frame["formula"])
    assert product == kernel


def test_a_line_by_hand_has_its_own_objective():
    # w = (0.5, 0) and b = 1: the slacks are 0.5, 0 and 0.5.
    picture = still("risk", points=THREE, lam=0.1, hand=[2, 0, 4, 0])
    assert "Your line has J = 0.3583" in says(picture)


def test_a_study_restarts_only_for_what_it_depends_on():
    key = still("svm", dataset="moons")["study"]
    assert still("svm", dataset="moons", lam=5)["study"] == key
    assert still("svm", dataset="moons", seed=1)["study"] != key
    assert still("svm", dataset="moons", kernel="rbf")["study"] != key


def test_more_features_are_shown_as_a_labelled_projection():
    picture = still("svm", dataset="iris_all")
    assert picture["locked"] and "projection" in picture["axes"][0] + picture["legend"]
    assert not marks(picture, "line") and marks(picture, "rings")
    assert picture["classes"] == ["+1 virginica", "−1 versicolor"]


@pytest.mark.parametrize(
    ("points", "level"),
    [(XOR, 0), ([[0.1, 0.7, 1], [0.1, 0.7, -1], [0.1, 0.7, 1], [0.3, 0.2, 1]], 1)],
)
def test_rounding_noise_draws_no_contour_where_w_is_zero(points, level):
    (field,) = marks(still("kernels", points=points, lift="paraboloid"), "field")
    assert set(field["values"].tolist()) == {level}


def test_the_faint_values_far_from_the_points_are_kept():
    (field,) = marks(still("svm", points=XOR, kernel="rbf", view=[6, 8, 0, 2]), "field")
    assert np.ptp(field["values"]) > 0


def test_pla_can_be_told_to_run_to_its_end():
    def status(**more):
        scene = Scene.from_json({"points": [[0, -1], [90, -1], [91, 1]], **more})
        return VIEWS["perceptron"].run(Setup(scene)).stop.status

    assert (status(), status(finish=True)) == ("step_limit", "converged")
