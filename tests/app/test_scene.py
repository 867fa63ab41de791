"""Links, scene files and request bodies: exact round trips, and a clear error for the rest."""

import base64
import hashlib
import json
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from core import InvalidInput
from core.kernels import PARAMETERS
from marginlab.scene.links import from_file, from_link, to_file, to_link
from marginlab.scene.points import Points
from marginlab.scene.setup import Setup
from marginlab.scene.table import FIELDS, Scene
from marginlab.service.jobs import JOBS
from marginlab.views.pages import VIEWS
from tests.app.asking import THREE, answered

SAMPLES = Path(__file__).parent / "samples"
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
scalars = st.none() | st.booleans() | st.integers(-5, 40) | st.floats() | st.text(max_size=6)
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=4), max_leaves=12)
names = st.sampled_from(list(FIELDS))


def opened(link):
    return from_link(dict(parse_qsl(link, keep_blank_values=True)), {})


coordinates = st.floats(-1e100, 1e100) | st.integers(-9999, 9999).map(lambda k: k / 100)


@seeded
@given(
    arrays(float, st.tuples(st.integers(0, 9), st.integers(1, 3)), elements=coordinates), st.data()
)
def test_a_scene_comes_back_exactly(X, data):
    y = data.draw(arrays(float, len(X), elements=st.sampled_from([-1.0, 1.0])))
    points, text = Points.checked(X, y), st.text(max_size=8)
    scene = Scene(
        points=points,
        features=tuple(data.draw(text.filter(bool)) for _ in range(points.X.shape[1])),
        classes=(data.draw(text), data.draw(text)),
        lam=data.draw(st.floats(1e-12, 1e9)),
        step=data.draw(st.none() | st.integers(0, 99)),
        picks=(2, 0),
        hard=True,
    )
    assert opened(to_link(scene)) == scene
    assert from_file(to_file("svm", scene).decode()) == ("svm", scene)


@pytest.mark.parametrize("sample", json.loads((SAMPLES / "links-v1.json").read_text("utf-8")))
def test_saved_links_open_whole(sample):
    scene = opened(sample["link"])
    assert Setup(scene).points.rows() == sample["points"]
    assert {name: getattr(scene, name) for name in sample["settings"]} == sample["settings"]


def test_a_saved_scene_file_opens_whole():
    page, scene = from_file((SAMPLES / "scene-v1.json").read_text("utf-8"))
    assert (page, scene.points.rows(), scene.test.rows()) == ("svm", THREE, [[0.5, -2, -1]])
    assert (scene.kernel, scene.gamma, scene.step, scene.classes) == (
        "rbf",
        0.5,
        2,
        ("a,b", "=1+1"),
    )


def test_the_defaults_of_version_1_never_change():
    pinned = json.loads((SAMPLES / "defaults-v1.json").read_text("utf-8"))
    now = json.loads(json.dumps(vars(Scene())))
    assert {name: now[name] for name in pinned} == pinned


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("iris", "54de60cf249079c8"),
        ("iris_sepals", "1ea655f7648e1cc3"),
        ("iris_all", "9b47e4d23b4c6a06"),
    ],
)
def test_the_iris_sets_never_change(name, digest):
    rows = Setup(Scene(dataset=name)).points.rows()
    assert hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16] == digest


def test_no_kernel_parameter_shares_its_name_with_another_field():
    assert [FIELDS[name].label for name in PARAMETERS] == [p.symbol for p in PARAMETERS.values()]


def test_typed_links():
    scene = opened("Dataset=Moons&n=200&kernel=RBF&lam=1e-3&utm_source=mail")
    assert scene == Scene(dataset="moons", n=200, kernel="rbf", lam=0.001)
    assert opened("points=3,3,1;4,3,1;1,1,−1").points.rows() == THREE
    assert opened("lam=0").hard
    assert from_link({"lam": "2"}, {"dataset": "circles"}) == Scene(dataset="circles", lam=2)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("v=3", "format version '3'"),
        ("lam=-1", "lam is wrong"),
        ("lam=nan", "lam is wrong"),
        ("n=1e9", "from 2 to 100,000"),
        ("kernel=cubic", "one of linear"),
        ("points=1,2,0.5", "Labels must be"),
        ("points=1,2,1;1,1", "all of one length"),
        ("view=1,1,0,2", "room between"),
    ],
)
def test_a_broken_link_names_its_cause(link, cause):
    with pytest.raises(InvalidInput, match=cause):
        opened(link)


def test_a_link_cut_short_never_opens_with_fewer_points():
    link = to_link(Scene(points=Setup(Scene()).points))
    for end in range(len("v=1"), len(link)):
        with pytest.raises(InvalidInput, match="cut short"):
            opened(link[:end])


def test_a_link_that_unpacks_past_the_limits_is_refused():
    for header, cause in [((10**8, 2, 0), "limit is 100,000"), ((3, 2, 0), "damaged")]:
        packed = zlib.compress(struct.pack("<IHb", *header) + bytes(5_000_000))
        with pytest.raises(InvalidInput, match=cause):
            Points.unpack(base64.urlsafe_b64encode(packed).decode())


def test_a_large_scene_has_no_link():
    X = np.random.default_rng(0).normal(size=(2000, 2))
    assert to_link(Scene(points=Points.checked(X, np.sign(X[:, 0])))) is None


@seeded
@given(
    st.dictionaries(names, st.text("0123456789,;.-eAnxz_%", max_size=12) | st.text(), max_size=3)
)
def test_any_link_gives_a_scene_or_a_clear_error(query):
    with suppress(InvalidInput):
        assert isinstance(from_link(query, {}), Scene)


@seeded
@given(st.binary(max_size=60), st.integers(0, 3), st.integers(0, 3), st.integers(-128, 127))
def test_any_packed_points_give_points_or_a_clear_error(tail, n, d, places):
    size = (n + 7) // 8 + n * d * (8 if places == -1 else 4)
    raw = struct.pack("<IHb", n, d, places) + tail.ljust(size, b"\xff")[:size]
    with suppress(InvalidInput):
        assert len(Points.unpack(base64.urlsafe_b64encode(zlib.compress(raw)).decode())) == n


@seeded
@given(st.text() | st.dictionaries(names, values, max_size=3).map(
    lambda scene: json.dumps({"format": "marginlab-scene", "version": 1, "scene": scene})
))  # fmt: skip
def test_any_scene_file_gives_a_scene_or_a_clear_error(text):
    with suppress(InvalidInput):
        assert isinstance(from_file(text)[1], Scene)


@seeded
@given(
    st.sampled_from([job for job in JOBS if job != "study"]),
    st.fixed_dictionaries(
        {"page": st.sampled_from(list(VIEWS)), "scene": st.dictionaries(names, values, max_size=2)},
        optional=dict.fromkeys(["viewport", "goal", "what", "text", "link", "room"], values),
    ).map(lambda request: json.dumps(request).encode())
    | st.binary(),
)
def test_any_request_gives_an_answer_or_a_clear_error(job, body):
    with suppress(InvalidInput):
        assert isinstance(answered(job, body), dict)
