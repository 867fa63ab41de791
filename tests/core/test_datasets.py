import zlib
from statistics import NormalDist

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from core.bound import mistake_bound
from core.datasets import DATASETS, distribution, make_dataset
from core.kernels import RBF
from core.problem import InvalidInput
from core.risk import error
from core.seeds import random_stream
from core.solvers.perceptron import pla
from core.svm import fit_svm

GENERATED = [name for name, dataset in DATASETS.items() if dataset.parameters]
CHECKSUMS = {
    "separable": 1278850825,
    "overlap": 4063242928,
    "outlier": 1168722115,
    "xor": 824033789,
    "circles": 1335438275,
    "moons": 4033757976,
    "spirals": 3998786445,
    "empty": 0,
    "three_points": 1201344259,
    "four_points": 1395842955,
    "xor_corners": 146309236,
    "seven_points": 4121238824,
    "slow_pair": 2339416397,
    "tight": 228908642,
}


def checksum(name):
    recipes = [make_dataset(name), make_dataset(name, 101, noise=0.7, margin=0.05, seed=12)]
    table = np.vstack([np.column_stack(recipe) for recipe in recipes])
    return zlib.crc32((100 * table).round().astype("<i8").tobytes())


def test_recipes_never_change_since_links_name_them():
    assert {name: checksum(name) for name in DATASETS} == CHECKSUMS


@pytest.mark.parametrize("name", DATASETS)
def test_the_listed_parameters_are_those_that_matter(name):
    X, y = make_dataset(name)
    assert X.shape == (len(y), 2)
    for parameter, value in {"n": 9, "noise": 0.6, "margin": 1.5, "seed": 1}.items():
        same = np.array_equal(make_dataset(name, **{parameter: value})[0], X)
        assert same == (parameter not in DATASETS[name].parameters)


@pytest.mark.parametrize("name", GENERATED)
def test_points_are_rounded_balanced_and_in_view(name):
    for seed in range(10):
        X, y = make_dataset(name, 100, seed=seed)
        assert np.array_equal(X, X.round(2))
        assert y.sum() == 0
        assert abs(y[::2].sum()) < 30
        assert (np.abs(X) <= 5).mean() >= 0.97
        assert np.ptp(X, axis=0).min() > 5


@pytest.mark.parametrize("name", GENERATED)
def test_sliders_move_or_add_points_and_keep_the_rest(name):
    X, y = make_dataset(name, 50, noise=0.3, margin=0.6)
    moved, labels = make_dataset(name, 50, noise=0.31, margin=0.61)
    assert np.abs(moved - X).max() < 0.1
    assert np.array_equal(labels, y)
    for n in (1, 2, 3, 21):
        assert np.array_equal(make_dataset(name, n, noise=0.3, margin=0.6)[0], X[:n])


@pytest.mark.parametrize("margin", [0.01, 0.1, 0.5, 2])
def test_separable_has_its_margin_and_hardly_more(margin):
    for seed in range(15):
        X, y = make_dataset("separable", 30, margin=margin, seed=seed)
        source = distribution("separable", margin=margin, seed=seed)
        fresh_X, fresh_y = source.sample(2000, random_stream(seed))
        assert (y * source.setting.line.decision(X)).min() >= margin
        assert (fresh_y * source.setting.line.decision(fresh_X)).min() >= margin
        assert 1 / fit_svm(X, y, 0).norm <= margin + 0.015


def test_the_opening_examples_show_what_they_are_for():
    assert 8 <= list(pla(*make_dataset("separable", 20)))[-1].t <= 25
    X, y = make_dataset("moons", 200)
    fresh_X, fresh_y = distribution("moons").sample(2000, random_stream(1))
    assert error(fresh_y, fit_svm(X, y, 0.001, RBF(1)).model.decision(fresh_X)) < 0.02
    X, y = make_dataset("outlier")
    assert (y * distribution("outlier").setting.line.decision(X) < 0).sum() == 1


def test_tight_attains_the_bound():
    X, y = make_dataset("tight")
    assert mistake_bound(X, y).updates == pytest.approx(list(pla(X, y))[-1].t)


@pytest.mark.parametrize("name", GENERATED)
def test_a_good_classifier_comes_close_to_the_bayes_error(name):
    source = distribution(name, noise=0.8, seed=3)
    neighbours = KNeighborsClassifier(75).fit(*source.sample(8000, random_stream(0)))
    measured = 1 - neighbours.score(*source.sample(8000, random_stream(1)))
    assert measured == pytest.approx(source.bayes_error, abs=0.015)


@pytest.mark.parametrize("noise", [0, 0.2, 1])
def test_the_summed_bayes_error_matches_xors_formula(noise):
    crossing = NormalDist().cdf(-2.2 / (0.5 + 1.5 * noise))
    exact = 2 * crossing * (1 - crossing)
    assert distribution("xor", noise).bayes_error == pytest.approx(exact, rel=0.01)


def test_fixed_points_have_no_distribution():
    assert distribution("three_points") is None


@pytest.mark.parametrize(
    "bad",
    [{"name": "moon"}, {"n": 0}, {"n": 10**9}, {"noise": 1.1}, {"margin": 0}, {"seed": 0.5}],
)
def test_bad_recipes_are_refused(bad):
    with pytest.raises(InvalidInput):
        make_dataset(**{"name": "moons", **bad})
