import clarabel
import numpy as np
import pytest
from scipy.sparse import csc_matrix
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from core import (
    LINEAR,
    RBF,
    InvalidInput,
    Laplacian,
    NotSeparable,
    Polynomial,
    Sigmoid,
    fit_svm,
    lambda_path,
    mistake_bound,
)
from core.losses import fit_loss
from core.svm import spaces
from tests.core.svm_reference import assert_optimal, gram

KERNELS = [LINEAR, Polynomial(3, 0.5, 1), Polynomial(2, 1, 0), RBF(1), RBF(30), Laplacian(1)]
SHAPES = {
    "plain": lambda X: X,
    "lattice": lambda X: np.round(2 * X) / 2,
    "duplicates": lambda X: X[np.arange(len(X)) // 3],
    "collinear": lambda X: X[:, :1].round(1) * [1, -2],
    "one spot": lambda X: 0 * X + 0.3,
    "tiny": lambda X: X * 1e-6,
}
UNITS = {"huge": (1e5, 0), "far": (1, 1e5), "raw": ([0.01, 5000], [17, 4000])}


def moons(n, seed=0, noise=0.25):
    X, y = make_moons(n, noise=noise, random_state=seed)
    return X, 2.0 * y - 1


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
@pytest.mark.parametrize("shape", SHAPES)
def test_the_soft_margin_is_optimal(shape, kernel):
    for seed, n in enumerate((2, 3, 7, 30, 81)):
        X, y = moons(n, seed)
        X = SHAPES[shape](X)
        for lam in (1e-6, 1e-4, 1e-2, 1, 100):
            assert_optimal(fit_svm(X, y, lam, kernel), X, y, kernel)


@pytest.mark.parametrize("kernel", [LINEAR, RBF(1), Laplacian(1)], ids=repr)
@pytest.mark.parametrize(("scale", "offset"), UNITS.values(), ids=UNITS)
def test_units_and_origin_cost_no_accuracy(scale, offset, kernel):
    for seed, n in enumerate((5, 8, 40, 150)):
        X, y = moons(n, seed)
        X = X * scale + offset
        for lam in (1e-6, 1e-2, 100):
            assert_optimal(fit_svm(X, y, lam, kernel), X, y, kernel)


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
@pytest.mark.parametrize("n", [4, 40, 600])
def test_the_hard_margin_is_optimal(n, kernel):
    X, y = moons(n, noise=0.05)
    X = X + np.outer(y + 1, [3, 1])
    assert_optimal(fit_svm(X, y, 0, kernel), X, y, kernel)


@pytest.mark.parametrize("kernel", [RBF(1), RBF(50), Laplacian(1)], ids=repr)
@pytest.mark.parametrize("lam", [1e-2, 1e-6])
@pytest.mark.parametrize("held", [3000, 40])
def test_working_sets_whether_or_not_the_gram_matrix_is_held(kernel, lam, held, monkeypatch):
    monkeypatch.setattr(spaces, "_HELD_GRAM", held)
    X, y = moons(700)
    assert_optimal(fit_svm(X, y, lam, kernel), X, y, kernel)


@pytest.mark.parametrize("kernel", [LINEAR, Polynomial(3, 0.01, 1), RBF(0.005)], ids=repr)
def test_more_features_than_points(kernel):
    X, y = np.random.default_rng(0).normal(size=(40, 300)), moons(40)[1]
    for lam in (0, 1e-6, 1):
        assert_optimal(fit_svm(X, y, lam, kernel), X, y, kernel)


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_clarabel_finds_the_same_objective(kernel):
    X, y = moons(40)
    fit, settings = fit_svm(X, y, 0.001, kernel), clarabel.DefaultSettings()
    settings.verbose = False
    Q = csc_matrix(np.triu(gram(kernel, X, X).astype(float) * np.outer(y, y)))
    rules = csc_matrix(np.vstack([y, -np.eye(40), np.eye(40)]))
    limits = np.concatenate([np.zeros(41), np.full(40, 12.5)])
    cones = [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(80)]
    peer = clarabel.DefaultSolver(Q, -np.ones(40), rules, limits, cones, settings).solve()
    assert peer.status == clarabel.SolverStatus.Solved
    assert fit.objective == pytest.approx(-0.002 * peer.obj_val, rel=1e-6)


@pytest.mark.parametrize(
    ("kernel", "name"), [(LINEAR, "linear"), (Polynomial(), "poly"), (RBF(), "rbf")]
)
def test_scikit_learn_finds_the_same_model(kernel, name):
    X, y = moons(100)
    fit, peer = fit_svm(X, y, 0.005, kernel), SVC(kernel=name, gamma=1, coef0=1, tol=1e-9).fit(X, y)
    assert fit.model.decision(X) == pytest.approx(peer.decision_function(X), abs=1e-3)
    assert fit.support.tolist() == sorted(peer.support_)


@pytest.mark.parametrize("kernel", [LINEAR, Polynomial(3, 0.5, 1), RBF(1)], ids=repr)
@pytest.mark.parametrize("n", [60, 600])
def test_a_path_is_optimal_in_any_order(n, kernel):
    X, y = moons(n)
    lams = [*np.geomspace(0.1, 1e-3, 12), *np.geomspace(1e-6, 1e-5, 6), 3, 3]
    for lam, fit in zip(lams, lambda_path(X, y, lams, kernel), strict=True):
        assert fit.lam == lam
        assert_optimal(fit, X, y, kernel)


@pytest.mark.parametrize("scale", [1e-4, 0.1, 1, 1e4])
@pytest.mark.parametrize("lam", [1e-6, 0.1, 100])
def test_w_is_exactly_zero_for_a_surrounded_point(scale, lam):
    X = np.array([(1, 0), (-2, 0), (0, 3), (1, -1), (0.1, 0.2)]) * scale
    fit = fit_svm(X, [-1, -1, -1, -1, 1], lam)
    assert (fit.status, fit.model.w.tolist(), fit.norm, fit.model.b) == ("optimal", [0, 0], 0, 1)


def test_b_is_the_middle_of_its_interval():
    fit = fit_svm([[0], [1], [3], [6]], [-1, -1, 1, 1], 12.5)
    assert fit.b_range == pytest.approx((-0.52, 1))
    assert fit.c.tolist() == [fit.C] * 4


def test_tiny_units_still_classify():
    X, y = np.array([[0], [1], [4], [6]]) * 1e-10, np.array([-1, -1, 1, 1])
    assert (y * fit_svm(X, y, 1).model.decision(X) > 0).all()


def test_degree_ten_across_the_whole_plane():
    X, y = moons(100)
    X = (X - 0.5) * 2.5
    fit = fit_svm(X, y, 0.01, Polynomial(10))
    assert fit.status == "optimal"
    assert y * fit.model.decision(X) == pytest.approx(fit.margins, rel=1e-7, abs=1e-7)


def test_running_out_of_precision_is_not_called_inseparable():
    X, y = moons(100)
    fit = fit_svm(X, y, 0, RBF(0.01))
    assert (fit.status, fit.gap > 1e-8) == ("step_limit", True)
    assert np.mean(y * fit.model.decision(X) > 0) > 0.85


@pytest.mark.parametrize("kernel", [RBF(), Polynomial(), Sigmoid()], ids=repr)
def test_two_labels_on_one_spot_have_no_hard_margin(kernel):
    with pytest.raises(NotSeparable) as raised:
        fit_svm([(0, 1), (2, 2), (0, 1)], [1, 1, -1], 0, kernel)
    assert (raised.value.weights.tolist(), raised.value.point) == ([1, 0, 1], None)


@pytest.mark.parametrize(("n", "degree"), [(4, 2), (200, 2), (200, 4)])
def test_a_polynomial_can_fail_to_separate(n, degree):
    X = (
        np.random.default_rng(0).normal(size=(n, 2))
        if n > 4
        else np.outer(range(4), [0.1, 0.3]).round(1)
    )
    y, kernel = np.resize([1, -1], n), Polynomial(degree)
    with pytest.raises(NotSeparable) as raised:
        fit_svm(X, y, 0, kernel)
    assert np.abs(gram(kernel, X, X) @ (raised.value.weights * y)).max() < 1e-9


@pytest.mark.parametrize("kernel", [Sigmoid(0.2, -1), Polynomial(3, 0.1, -1)], ids=repr)
def test_an_indefinite_kernel_gives_a_model_but_no_proof(kernel):
    X, y = moons(80)
    fit = fit_svm(X, y, 0.01, kernel)
    assert (fit.status, fit.gap) == ("not_psd", None)
    assert np.mean(y * fit.model.decision(X) > 0) > 0.75
    assert fit_svm(X, y, 0, kernel).status == "not_psd"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[0], [1]], [1, 1], 1), "both classes"),
        (([[0], [1]], [0, 1], -1), "at least 0"),
        (([[0], [1]], [0, 1], 1e-320), "between"),
        (([[0], [1]], [0, 1], 1, "rbf"), "must be a kernel"),
        (([[0], [1e200]], [0, 1], 1), "too large"),
        (([[0], [1e-170]], [0, 1], 0), "too large"),
        (([[0], [1e40]], [0, 1], 1, Polynomial(10)), "too large"),
        ((np.zeros((12_002, 1)), [0, 1] * 6001, 1, RBF()), "up to 12,000"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(InvalidInput, match=cause):
        fit_svm(*arguments)


def test_points_too_near_for_a_hard_margin_say_so():
    with pytest.raises(InvalidInput, match="Scale the points up"):
        fit_svm(1e-160 * np.array([[3, 3], [4, 3], [1, 1]]), [1, 1, -1], 0)


@pytest.mark.parametrize("lam", [0, 1e-4, 10])
def test_few_points_of_many_features_give_the_model_of_their_own_coordinates(lam):
    stream = np.random.default_rng(3)
    X, y = stream.normal(size=(30, 40)) + 5, np.arange(30) % 2
    rotation = np.linalg.qr(stream.normal(size=(900, 40))).Q.T
    narrow, wide = (fit_svm(points, y, lam) for points in (X, X @ rotation))
    assert wide.status == "optimal"
    assert wide.model.w == pytest.approx(narrow.model.w @ rotation, abs=1e-8)
    assert mistake_bound(X @ rotation, y).rho == pytest.approx(mistake_bound(X, y).rho)
    square = [
        fit_loss(points, y, lam or 1, "square").decision(points) for points in (X, X @ rotation)
    ]
    assert square[0] == pytest.approx(square[1])
    with pytest.raises(NotSeparable):
        fit_svm((X @ rotation)[[*range(30), 0]], [*y, 1], 0)
