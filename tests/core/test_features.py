import numpy as np
import pytest
from sklearn.metrics import pairwise_distances

from core.datasets import make_dataset
from core.features import FEATURE_MAPS, MAX_GRAM_POINTS, gram_eigenvalues, project
from core.geometry.principal import principal_axes
from core.geometry.separability import NotSeparable
from core.kernels import LINEAR, RBF, Laplacian, Polynomial, Sigmoid
from core.problem import InvalidInput
from core.svm import fit_svm

ELSEWHERE = np.random.default_rng(0).normal(size=(9, 2)) * 3


@pytest.mark.parametrize(
    ("name", "lifted", "k"),
    [
        ("quadratic", [4, 6 * 2**0.5, 9], 1),
        ("paraboloid", [2, 3, 13], 25),
        ("saddle", [2, 3, 6], -7),
    ],
)
def test_maps_and_their_kernels_on_paper(name, lifted, k):
    feature_map, x, z = FEATURE_MAPS[name], np.array([[2.0, 3]]), np.array([[1.0, -1]])
    assert feature_map.lift(x)[0] == pytest.approx(lifted)
    assert feature_map.kernel(x, z)[0] == pytest.approx([k])
    points = feature_map.lift(ELSEWHERE)
    assert points @ points.T == pytest.approx(feature_map.kernel(ELSEWHERE, ELSEWHERE))


@pytest.mark.parametrize(
    ("name", "dataset"), [("quadratic", "circles"), ("paraboloid", "circles"), ("saddle", "xor")]
)
def test_a_flat_plane_separates_the_lifted_points(name, dataset):
    feature_map, (X, y) = FEATURE_MAPS[name], make_dataset(dataset)
    model = fit_svm(X, y, 0, feature_map.kernel).model
    plane = feature_map.plane(model)
    assert (y * plane.decision(feature_map.lift(X))).min() == pytest.approx(1)
    assert plane.decision(feature_map.lift(ELSEWHERE)) == pytest.approx(model.decision(ELSEWHERE))


def test_a_map_can_fail_to_separate():
    X, y = make_dataset("xor")
    with pytest.raises(NotSeparable):
        fit_svm(X, y, 0, FEATURE_MAPS["paraboloid"].kernel)


@pytest.mark.parametrize(
    ("kernel", "whole"),
    [(LINEAR, True), (Polynomial(2, 1, 0), True), (Polynomial(3), False), (Laplacian(1), False)],
)
def test_a_projection_keeps_the_plane_and_says_what_it_loses(kernel, whole):
    X, y = make_dataset("moons")
    model, K = fit_svm(X, y, 0.01, kernel).model, kernel(X, X)
    view = project(X, model)
    assert view.plane.decision(view.points) == pytest.approx(model.decision(X))
    assert view.plane.decision(view.lift(ELSEWHERE)) == pytest.approx(model.decision(ELSEWHERE))
    true = K.diagonal() + K.diagonal()[:, None] - 2 * K
    seen = pairwise_distances(view.points, metric="sqeuclidean")
    assert (seen <= true + 1e-7 * true.max()).all()
    assert view.held == pytest.approx(seen.sum() / true.sum())
    assert (view.held == 1) == whole


@pytest.mark.parametrize("kernel", [LINEAR, Polynomial(3), RBF(1), RBF(1e4), Laplacian(1)])
def test_a_projection_of_many_points_is_along_the_largest_eigenvectors(kernel):
    X, y = make_dataset("moons", 500)
    view = project(X, fit_svm(X, y, 0.01, kernel).model)
    rest, centring = kernel(X, X) - np.outer(*[view.points[:, 2]] * 2), np.eye(500) - 1 / 500
    values, vectors = np.linalg.eigh(centring @ rest @ centring)
    true = vectors[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0))
    assert np.abs(view.points[:, :2]) == pytest.approx(np.abs(true), abs=1e-6)


def test_a_projection_with_no_w_or_no_spread():
    X, y = make_dataset("xor_corners")
    view = project(X, fit_svm(X, y, 1).model)
    assert pairwise_distances(view.points) == pytest.approx(pairwise_distances(X))
    spot = np.ones((2, 2))
    assert project(spot, fit_svm(spot, [1, -1], 1, RBF()).model).held == 1


def test_eigenvalues_show_the_rank_and_any_negative_direction():
    X, _ = make_dataset("moons")
    values = gram_eigenvalues(X, Polynomial(2, 1, 0))
    lifted = FEATURE_MAPS["quadratic"].lift(X)
    assert values[:3] == pytest.approx(np.linalg.svd(lifted)[1] ** 2)
    assert not values[3:].any()
    assert gram_eigenvalues(X, Sigmoid())[-1] < 0


def test_views_that_do_not_exist_are_refused():
    X, y = make_dataset("moons")
    with pytest.raises(InvalidInput, match="no feature space"):
        project(X, fit_svm(X, y, 1, Sigmoid()).model)
    with pytest.raises(InvalidInput, match="fitted with"):
        FEATURE_MAPS["saddle"].plane(fit_svm(X, y, 1).model)
    with pytest.raises(InvalidInput, match="2 features"):
        FEATURE_MAPS["saddle"].lift([[1, 2, 3]])
    with pytest.raises(InvalidInput, match="at most"):
        gram_eigenvalues(np.zeros((MAX_GRAM_POINTS + 1, 2)), RBF())


@pytest.mark.parametrize("unit", [1e-90, 1, 1e6, 1e90])
def test_the_principal_axes_of_many_features_are_those_of_the_svd(unit):
    stream = np.random.default_rng(0)
    X = stream.normal(size=(80, 2)) * (9, 4) @ stream.normal(size=(2, 700))
    X += stream.normal(size=X.shape)
    true = np.linalg.svd(X - X.mean(axis=0), full_matrices=False).Vh[:2]
    assert np.abs(true @ principal_axes(unit * X)) == pytest.approx(np.eye(2), abs=1e-6)
