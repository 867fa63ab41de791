"""The starts and short cuts of large fits, which must leave every answer as it is."""

import tracemalloc

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.svm import SVC

from core import LINEAR, RBF, Laplacian, Polynomial, fit_svm, lambda_path
from core.datasets import make_dataset
from core.progress import watched_by
from core.scaling import Standardizer
from core.svm import rows, spaces, working_set
from core.svm.cholesky import Cholesky
from tests.core.svm_reference import assert_optimal

KERNELS = [RBF(0.1), Polynomial(3, 0.1, 1), Polynomial(2, 0.1, 0), Laplacian(0.1)]
SHAPES = {
    "plain": lambda X: X,
    "outliers": lambda X: X**3 / 20,
    "duplicates": lambda X: X[np.arange(len(X)) // 3],
    "lattice": lambda X: (X / 3).round(),
}


def table(n, d, seed=0, flipped=0.05):
    X, y = make_classification(n, d, n_informative=5, flip_y=flipped, random_state=seed)
    return X, 2.0 * y - 1


def split_by_a_plane(n, d, gap):
    stream = np.random.RandomState(0)
    X, w = stream.randn(n, d), stream.randn(d)
    y = np.sign(X @ w)
    return X + np.outer(y, gap * w / np.linalg.norm(w)), y


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_is_fitted_to_its_optimum(shape, kernel):
    for seed, (n, lam) in enumerate([(150, 1e-5), (520, 1e-5), (520, 1e-3), (520, 10)]):
        X, y = table(n, 14, seed)
        X = SHAPES[shape](X)
        assert_optimal(fit_svm(X, y, lam, kernel), X, y, kernel)


@pytest.mark.parametrize("C", [1, 100])
@pytest.mark.parametrize("kernel", [RBF(1 / 30), Polynomial(3, 1 / 30, 1)], ids=["rbf", "poly"])
def test_scikit_learn_finds_the_same_model_of_a_real_table(kernel, C):
    X, y = load_breast_cancer(return_X_y=True)
    X, name = Standardizer.fit(X)(X), "rbf" if isinstance(kernel, RBF) else "poly"
    fit = fit_svm(X, y, kernel=kernel, C=C)
    peer = SVC(C=C, kernel=name, gamma=1 / 30, coef0=1, tol=1e-8).fit(X, y)
    assert fit.support.tolist() == sorted(peer.support_)
    assert fit.model.decision(X) == pytest.approx(peer.decision_function(X), rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("held", [0, 150, 600])
@pytest.mark.parametrize("kernel", [RBF(60), Laplacian(30), RBF(3)], ids=repr)
def test_a_narrow_kernel_whatever_is_held(kernel, held, monkeypatch):
    monkeypatch.setattr(rows, "_HELD_ENTRIES", held * 600)
    monkeypatch.setattr(spaces, "_HELD_GRAM", held)
    X, y = make_dataset("overlap", 600)
    assert_optimal(fit_svm(X, y, 1e-4, kernel), X, y, kernel)


@pytest.mark.parametrize("kernel", [RBF(0.1), RBF(3), LINEAR], ids=repr)
@pytest.mark.parametrize("way", [1, -1], ids=["down", "up"])
def test_a_path_in_long_strides(kernel, way):
    X, y = table(520, 110 if kernel == LINEAR else 8)
    for fit in lambda_path(X, y, np.geomspace(1, 1e-6, 9)[::way], kernel):
        assert_optimal(fit, X, y, kernel)


@pytest.mark.parametrize("lam", [1e-2, 1e-6])
def test_points_that_were_set_aside_meet_their_conditions(lam):
    for name in ("overlap", "moons", "xor"):
        X, y = make_dataset(name, 1500)
        assert_optimal(fit_svm(X, y, lam), X, y, LINEAR)


@pytest.mark.parametrize(("n", "d", "gap"), [(3000, 80, 0.005), (2500, 120, 0.02), (60, 900, 0)])
def test_a_narrow_hard_margin_of_many_features(n, d, gap):
    X, y = split_by_a_plane(n, d, gap)
    fit = fit_svm(X, y, 0)
    w = (fit.c * y) @ X
    assert fit.status == "optimal"
    assert (y * fit.model.decision(X)).min() > 1 - 1e-9
    assert fit.c.sum() - w @ w / 2 == pytest.approx(fit.model.w @ fit.model.w / 2, rel=1e-8)


@pytest.mark.parametrize(("size", "width"), [(1, 1), (57, 57), (211, 211), (700, 700), (700, 90)])
def test_a_factor_in_strips_solves_as_numpy_does(size, width):
    places = np.arange(size)
    K = np.maximum(0, 1 - np.abs(np.subtract.outer(places, places)) / width)
    ridge, right = np.random.RandomState(size).uniform(0.01, 1, (2, size))
    factor = Cholesky(lambda rows: K[rows, rows.start : rows.stop + width].copy(), ridge)
    expected = np.linalg.solve(K + np.diag(ridge), right)
    assert factor.solve(right.copy()) == pytest.approx(expected, rel=1e-9, abs=1e-12)


def test_a_linear_fit_holds_little_more_than_two_copies_of_its_table():
    X, y = table(40_000, 150, flipped=0.2)
    tracemalloc.start()
    fit = fit_svm(X, y, 0.01)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (fit.status, peak < 3 * X.nbytes) == ("optimal", True)


def test_a_fit_does_not_share_points_that_can_still_change():
    X, y = table(20, 8)
    view = X.view()
    view.flags.writeable = False
    fit = fit_svm(view, y, 0.01)
    assert not np.shares_memory(fit.X, X)
    assert fit_svm(fit.X, y, 0.01).X is fit.X


def test_a_fit_reports_its_progress_and_can_be_ended():
    X, y = split_by_a_plane(1000, 120, 0.1)
    heard = []
    with watched_by(lambda *news: heard.append(news)):
        fit_svm(X, y, 0)
    assert {"Deciding separability", "Finding the support vectors"} <= {task for task, _ in heard}
    assert all(0 <= share <= 1 for _, share in heard)

    def cancel(task, share):
        raise InterruptedError

    with watched_by(cancel), pytest.raises(InterruptedError):
        fit_svm(X, y, 0.001)


@pytest.mark.parametrize("d", [1, 5])
def test_many_copies_of_few_points_need_no_large_system(d, monkeypatch):
    monkeypatch.delattr(spaces, "LargeGramSystem")
    X = np.random.RandomState(0).randint(0, 2, (8000, d)) * 1.0
    y = np.where(X[:, 0] > 0, 1.0, -1.0)
    fit = fit_svm(X, y, 1e-4, RBF(1))
    assert fit.status == "optimal"
    assert fit.model.decision(X) == pytest.approx(y)


def test_a_start_whose_answer_is_not_proved_gives_way_to_the_next(monkeypatch):
    def misleading(space, y, C, last):
        yield space.zero()

    monkeypatch.setattr(working_set, "_from_estimate", misleading)
    for n in (150, 600):
        X, y = table(n, 9)
        assert_optimal(fit_svm(X, y, 1e-3, Polynomial(3, 0.1, 1)), X, y, Polynomial(3, 0.1, 1))
