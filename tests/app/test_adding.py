"""Adds a kernel, a solver and a page to a copy of the source, as docs/architecture.md says to."""

import csv
import io
import json
import shutil
import subprocess
import sys
from urllib.parse import parse_qsl

import numpy as np
import pytest

from benchmarks.harness import ROOT
from tests.app.asking import THREE, XOR, marks, plain, says, unpacked

KERNEL = """
@dataclass(frozen=True)
class Cauchy(Kernel):
    title = "Cauchy"
    formula = "1/(1 + ‖x − z‖²/σ²)"
    always_psd = True
    sigma: float = 2.0

    def _values(self, X: Floats, Z: Floats) -> Floats:
        return 1 / (1 + ((X[:, None] - Z) ** 2).sum(axis=2) / self.sigma**2)


"""
SOLVER = """
from itertools import count

import numpy as np

from core.model import LinearModel
from core.objective import hinge
from core.solvers.progress import SvmStep


def pegasos(X, y, lam):
    w, touched = np.zeros(X.shape[1]), np.empty(0, dtype=int)
    for t in count():
        margins, norm = y * (X @ w), float(np.linalg.norm(w))
        J = hinge(margins) + lam * norm**2
        yield SvmStep(t, LinearModel(w, 0.0), touched, J, None, None, margins, norm, t)
        touched = np.array([i := t % len(y)])
        w = w - (2 * lam * w - (margins[i] < 1) * y[i] * X[i]) / (2 * lam * (t + 1))
"""
PAGE = """
from marginlab.picture.frames import Frame, Picture
from marginlab.picture.marks import Line, equation
from marginlab.views.runs import perceptron_call, recorded
from marginlab.views.view import View


def run(setup):
    return recorded(setup, perceptron_call(setup, "pla"), max_steps=50, keep=50)


def draw(setup, run):
    return Picture([
        Frame(state.t, f"Line {state.t}.", marks=[Line(*equation(state.result.model))])
        for state in run.shown(setup)
    ])


VIEW = View(
    "Lines", run, draw, tabs={"points": "Points"}, example={"dataset": "separable"},
    runs={"": "lines"}, controls=["order"], explanation={"Lines": "One for each update."},
)
"""
SCRIPT = 'from marginlab.hosts.streamlit.stage import show\n\nshow("lines")\n'
SERVICE = """
import sys
from marginlab.service import respond

for line in sys.stdin.buffer:
    job, body = line.split(b" ", 1)
    *_, (kind, payload) = (reply for reply in respond(job.decode(), body) if reply.payload)
    sys.stdout.buffer.write(kind.encode() + b" " + payload + b"\\n")
    sys.stdout.flush()
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    root = tmp_path_factory.mktemp("source")
    for folder in ("core", "marginlab", "pages"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "app.py", root)

    def write(path, text):
        (root / path).parent.mkdir(exist_ok=True)
        (root / path).write_text(text, encoding="utf-8")

    def insert(path, text, before):
        old = (root / path).read_text(encoding="utf-8")
        assert old.count(before) == 1
        write(path, old.replace(before, text + before))

    kernels = "core/kernels/__init__.py"
    insert(kernels, KERNEL, before="LINEAR = Linear()")
    insert(kernels, "Cauchy, ", before="Sigmoid)")
    insert(kernels, '"sigma": Parameter("σ", 0.1, 10, log=True),\n', before='"coef0": Parameter')

    write("core/solvers/pegasos.py", SOLVER)
    entry = '"pegasos": SvmSolver("Pegasos", "pegasos", "point {first} pulls on $w$"),\n'
    insert("marginlab/scene/solvers.py", entry, before='"stochastic": SvmSolver')

    write("marginlab/views/lines/page.py", PAGE)
    insert("marginlab/views/pages.py", '"lines", ', before='"risk"')
    write("pages/lines.py", SCRIPT)
    return root


@pytest.fixture(scope="module")
def post(source):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SERVICE], cwd=source, **pipes) as service:

        def send(job, page, **request):
            service.stdin.write(f"{job} {json.dumps({'page': page, **request})}\n".encode())
            service.stdin.flush()
            kind, payload = service.stdout.readline().split(b" ", 1)
            assert kind in (b"last", b"more"), payload
            return unpacked(json.loads(payload))

        yield send


def printed(source, code):
    done = subprocess.run(
        [sys.executable, "-"], input=code.encode(), cwd=source, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout.splitlines()[-1])


def opened(post, page, picture):
    """The page as the picture's link opens it."""
    return post("link", page, query=dict(parse_qsl(picture["link"])))["config"]


def test_a_kernel_with_a_new_parameter(source, post):
    scene = {"points": XOR, "kernel": "cauchy", "sigma": 0.5, "hard": True}
    # Neighbours have k = 1/5 and opposite corners 1/9, and by symmetry every c is the same.
    c = 1 / (1 - 2 / 5 + 1 / 9)
    picture = post("still", "svm", scene=scene)
    assert picture["frames"][0]["columns"][0]["values"] == pytest.approx([c] * 4)
    assert marks(picture, "field") and "σ²" in picture["notes"]["kernel"]

    for page in ("svm", "solvers", "kernels", "risk"):
        config = opened(post, page, post("run", page, scene=scene | {"lift": "kernel"}))
        assert config["scene"] == scene | {"lift": "kernel"}
        assert "sigma" in [control.get("field") for control in config["controls"]]
    sigma = config["fields"]["sigma"]
    assert (sigma["default"], sigma["when"]) == (2, {"kernel": ["cauchy"]})
    assert post("study", "risk", scene=scene | {"tab": "map"})["panel"]

    model = json.loads(post("export", "svm", scene=scene, what="model")["text"])
    assert model["kernel"] == {"name": "cauchy", "sigma": 0.5}
    code = post("export", "svm", scene=scene, what="code")["text"]
    assert printed(source, f"{code}print(fit.c.tolist())") == pytest.approx([c] * 4)


def test_a_solver(source, post):
    # The first step is y·x/2λ for the first point.
    scene, w = {"points": THREE, "solver": "pegasos", "lam": 0.25, "step": 1}, [6, 6]
    picture = post("run", "svm", scene=scene)
    assert says(picture).startswith("Pegasos, step 1: point 1 pulls on w")
    assert marks(picture, "line", id="line")[0]["w"] == w
    assert opened(post, "svm", picture)["scene"]["solver"] == "pegasos"

    race = post("still", "solvers", scene=scene)
    assert "Pegasos" in plain(race["legend"]) and marks(race, "line", id="pegasos")[0]["w"] == w
    with_kernel = post("still", "svm", scene=scene | {"kernel": "rbf"})
    assert with_kernel["notes"]["solver"] == "needs the linear kernel: SMO plays"

    trace = post("export", "svm", scene=scene, what="trace")["text"]
    row = list(csv.DictReader(io.StringIO(trace[1:])))[1]
    assert (row["solver"], float(row["w1"])) == ("pegasos", w[0])
    code = post("export", "svm", scene=scene, what="code")["text"]
    assert printed(source, f"{code}print(model.w.tolist())") == w


def test_a_page(source, post):
    scene = {"points": THREE}
    picture = post("run", "lines", scene=scene)
    (line,) = marks(picture, "line")
    assert (says(picture), len(picture["frames"])) == ("Line 7.", 8)
    assert np.sign(np.array(THREE)[:, :2] @ line["w"] - line["b"]).tolist() == [1, 1, -1]
    config = opened(post, "lines", picture)
    assert (config["title"], config["scene"]) == ("Lines", scene)

    model = json.loads(post("export", "lines", scene=scene, what="model")["text"])
    assert (model["w"], model["b"]) == (line["w"], line["b"])
    assert "Line 7." in post("export", "lines", scene=scene, what="replay")["text"]

    visit = """
from streamlit.testing.v1 import AppTest
import os
app = AppTest.from_string("import app\\napp.main()", default_timeout=60).run()
app.switch_page(os.path.abspath("pages/lines.py")).run()
print(app.get("bidi_component")[0].proto.json)
"""
    assert json.loads(printed(source, visit)["json"])["page"] == "lines"
