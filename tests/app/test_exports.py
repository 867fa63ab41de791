import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest

import core
from core.datasets import make_dataset
from marginlab.exporting.model_file import read_model
from marginlab.exporting.qr import code_for
from marginlab.reading import Choices, read_table, select
from tests.app.asking import THREE, XOR, export, post, shown, still

SAMPLES = Path(__file__).parent / "samples"
NAMED = {"features": ["=1+1", "</script><b>"], "classes": ["@SUM(A1)", "<b>"]}
MOONS = {"dataset": "moons", "n": 60}
PLACES = np.random.default_rng(1).uniform(-3, 3, (50, 2))


def test_points_read_back_and_names_stay_text():
    points = [[0.1 + 0.2, 1e-7, 1], [-1 / 3, 12345.678, -1]]
    text = export("points", "svm", points=points, **NAMED)
    assert not any(
        cell.startswith(("=", "@")) for cell in next(csv.reader([text[1:].split("\r")[0]]))
    )
    back = select(read_table(text.encode(), "points.csv"), Choices())
    assert np.column_stack([back.X, back.y]).tolist() == points
    assert [list(back.features), list(back.classes)] == list(NAMED.values())


def test_the_trace_has_every_update():
    rows = list(csv.DictReader(io.StringIO(export("trace", "perceptron", dataset="slow_pair")[1:])))
    steps = list(core.pla([[10, 0], [11, 0]], [-1, 1]))
    assert [(float(row["w1"]), float(row["b"])) for row in rows] == [
        (step.model.w[0], step.model.b) for step in steps
    ]


def test_the_race_is_traced_for_each_solver():
    rows = csv.DictReader(io.StringIO(export("trace", "solvers", race=5, **MOONS)[1:]))
    assert {row["solver"] for row in rows} == {"subgradient", "ascent", "smo"}


@pytest.mark.parametrize("kernel", core.KERNELS)
def test_a_model_reads_back(kernel):
    model = read_model(export("model", "svm", **MOONS, kernel=kernel))
    kind = core.KERNELS[kernel]
    settings = {"gamma": 1.0, "degree": 3, "coef0": 1.0}
    fit = core.fit_svm(
        *make_dataset("moons", 60), 0.01, kind(**{p: settings[p] for p in kind.parameters()})
    )
    assert model.decision(PLACES).tolist() == fit.model.decision(PLACES).tolist()


@pytest.mark.parametrize(
    "name", ["model-linear-v1", "model-rbf-v1", "model-polynomial-v1", "model-v2"]
)
def test_a_saved_model_opens(name):
    model = read_model((SAMPLES / f"{name}.json").read_text("utf-8"))
    # Each is the hard margin of the three points, two of which lie on it.
    assert model.decision([[3, 3], [1, 1]]) == pytest.approx([1, -1])


@pytest.mark.parametrize("more", [{}, {"kernel": "rbf"}, {"shift": 2}])
def test_the_model_of_a_standardised_import_takes_raw_points(more):
    X, y = make_dataset("moons", 40)
    raw = X * [1000, 0.01] + [5000, -3]
    train = {"text": "\n".join(f"{a},{b},{label}" for (a, b), label in zip(raw, y, strict=True))}
    scene = post("import", train=train, choices={"standardize": True}, accept=True)["scene"] | more
    (margins,) = (
        c["values"] for c in shown(still("svm", **scene))["columns"] if c["title"] == "y·f"
    )
    text = export("model", "svm", **scene)
    assert y * read_model(text).decision(raw) == pytest.approx(margins, abs=1e-5)
    assert json.loads(text)["deviations"] == pytest.approx(raw.std(axis=0))
    made = {}
    exec(export("code", "svm", **scene), made)
    assert (raw - made["mean"]) / made["scale"] == pytest.approx(made["X"])


def test_an_offline_page_has_the_study_that_it_is_given_and_runs_none():
    def recorded(**request):
        scene = {"dataset": "overlap", "tab": "repeat", "runs": 100_000}
        page = post("export", what="replay", page="risk", scene=scene, **request)["text"]
        return json.loads(re.search(r'id="recording">(.*?)</script>', page)[1])

    so_far = {"panel": [], "done": 3, "total": 100_000}
    assert recorded(study=so_far)["study"] == so_far
    assert recorded()["study"] is None and recorded()["recording"]["panel"] == []


def test_a_name_cannot_end_the_script_of_an_offline_page():
    page = export("replay", "svm", points=THREE, **NAMED)
    recording = re.search(r'id="recording">(.*?)</script>', page)[1]
    assert "<" not in recording and recording.endswith("}")


def test_what_has_no_model_says_why():
    with pytest.raises(core.InvalidInput, match="No hard margin exists"):
        export("model", "svm", points=XOR, hard=True)
    with pytest.raises(core.InvalidInput, match="place some points"):
        export("points", "svm", dataset="empty")


def test_a_qr_code_names_an_address_that_phones_can_reach():
    link = "http://localhost:8501/svm?v=1"
    assert "image" not in code_for(link, "")
    assert "192.0.2.7:8501" in code_for(link, "192.0.2.7")["caption"]
    assert code_for("https://ml.example/lab/", "")["image"].startswith("data:image/svg")
    assert "too many points" in code_for("https://ml.example/?" + "x" * 4000, "")["caption"]
