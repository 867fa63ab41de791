import numpy as np
import pytest

from core import LINEAR, RBF, InvalidInput, KernelModel, Laplacian, Polynomial, Sigmoid
from core.kernels.gauss import gauss_sums
from tests.core.svm_reference import gram

KERNELS = [
    LINEAR,
    Polynomial(4, 0.5, -1),
    Polynomial(2, 2, 0),
    RBF(0.5),
    Laplacian(2),
    Sigmoid(1, 1),
]


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_matrix_decision_and_grid_follow_the_formula(kernel):
    rng = np.random.default_rng(0)
    X, weights, xs, ys = (
        rng.normal(size=(300, 2)),
        rng.normal(size=300),
        np.linspace(-2, 2, 30),
        np.linspace(-1, 3, 20),
    )
    Z = np.array([(x, y) for y in ys for x in xs])
    K, model = gram(kernel, X, Z).astype(float), KernelModel(kernel, X, weights, 0.5)
    assert np.allclose(kernel(X, Z), K, rtol=1e-12, atol=1e-13)
    assert model.decision(Z) == pytest.approx(weights @ K - 0.5)
    assert model.grid(xs, ys) == pytest.approx((weights @ K - 0.5).reshape(20, 30))


@pytest.mark.parametrize("d", [2, 20])
@pytest.mark.parametrize(("scale", "offset"), [(0.1, 1e9), (100, 0), (1e200, 0)])
def test_rbf_is_accurate_for_far_and_spread_points(d, scale, offset):
    X = np.random.default_rng(0).normal(size=(200, d)) * scale + offset
    assert np.abs(RBF()(X, X + 0.1) - gram(RBF(), X, X + 0.1)).max() < 1e-14


@pytest.mark.parametrize("offset", [0, 1e6])
@pytest.mark.parametrize("gamma", [1e-6, 0.3, 7])
def test_the_gauss_transform_is_exact_to_rounding(gamma, offset):
    rng = np.random.default_rng(0)
    Z = rng.uniform([-2, -1], [2, 1], (3000, 2)) + offset
    Z[0] = np.array([2, 1]) + offset
    one_corner = np.eye(1500)[0]
    for weights in (rng.normal(size=1500), np.ones(1500), one_corner):
        error = gauss_sums(Z[:1500], weights, Z, gamma)[::25]
        error -= weights @ gram(RBF(gamma), Z[:1500], Z[::25])
        assert np.abs(error).max() < 1e-14 * np.abs(weights).sum()


@pytest.mark.parametrize("scale", [[1, 1], [1, 0], [0, 0], [1e-200, 1], [50, 1], [1e200, 1]])
def test_large_rbf_sums_hold_for_any_spread(scale):
    rng = np.random.default_rng(1)
    Z, weights = rng.uniform(-1, 1, (2000, 2)) * scale, rng.normal(size=600)
    expected = (weights @ gram(RBF(), Z[:600], Z[:50])).astype(float)
    assert RBF().sums(Z[:600], weights, Z)[:50] == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize("arguments", [(0,), (2.5,), (101,), (2, 0), (2, 1, np.inf)])
def test_bad_parameters_are_refused(arguments):
    with pytest.raises(InvalidInput):
        Polynomial(*arguments)


@pytest.mark.parametrize(("Z", "cause"), [([[1e40]], "too large"), ([[1, 2]], "1 features")])
def test_decision_refuses_what_it_cannot_compute(Z, cause):
    with pytest.raises(InvalidInput, match=cause):
        KernelModel(Polynomial(10), np.ones((1, 1)), np.ones(1), 0).decision(Z)


@pytest.mark.parametrize("d", [3, 12, 40])
def test_rbf_values_keep_their_digits_among_outliers(d):
    stream = np.random.RandomState(d)
    X = stream.randn(300, d)
    X[:60] += 1e4 * stream.randn(3, d).repeat(20, axis=0)
    X[60:120] *= 4
    squares = ((X[:, None] - X).astype(np.longdouble) ** 2).sum(axis=2)
    kernel, rows = RBF(1 / d), np.empty((300, 300))
    kernel.against(X)(X, rows)
    for K in (kernel(X, X), rows):
        assert np.abs(K - np.exp(-squares / d)).max() < 2e-14
