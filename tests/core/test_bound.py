import numpy as np
import pytest
from scipy.optimize import nnls

from core import InvalidInput, mistake_bound

THREE = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]


def test_three_points():
    bound = mistake_bound(*THREE)
    assert (bound.updates, bound.farthest.tolist(), bound.nearest.tolist()) == (117, [1], [0, 2])
    assert bound.separator == pytest.approx(np.array([1, 1, -4]) / 18**0.5)


@pytest.mark.parametrize("d", [1, 2, 5, 30])
def test_rho_is_the_distance_to_the_hull(d):
    for seed in range(8):
        X = np.random.default_rng(seed).normal(size=(80, d))
        y = np.sign(X.sum(axis=1) - 0.3)
        points = y[:, None] * np.column_stack([X, np.ones(80)])
        weights, _ = nnls(np.vstack([points.T, np.ones(80)]), np.eye(d + 2)[-1])
        bound = mistake_bound(X, y)
        assert bound.rho == pytest.approx(np.linalg.norm(weights @ points) / weights.sum())
        assert bound.rho == pytest.approx((points @ bound.separator).min())


@pytest.mark.parametrize(("a", "b"), [(1, 1 + 2**-52), (0, 1e-100), (1e12, 1e12 + 1)])
def test_tiny_margins_and_far_points(a, b):
    # The nearest point lies on the segment from −(a, 1) to (b, 1).
    rho = (b - a) / np.hypot(a + b, 2)
    assert mistake_bound([[a], [b]], [-1, 1]).rho == pytest.approx(rho, rel=1e-12, abs=0)


def test_one_class():
    assert mistake_bound([(1, 0), (-1, 0)], [-1, -1]).separator.tolist() == [0, 0, -1]


def test_any_separator_gives_a_looser_bound():
    assert mistake_bound(*THREE, separator=[1, 1, -3]).updates == 26 * 11


@pytest.mark.parametrize("separator", [[1, 1, -2], [0, 0, 0], [1, 1], [1, 1, np.nan]])
def test_a_bad_separator_is_refused(separator):
    with pytest.raises(InvalidInput):
        mistake_bound(*THREE, separator=separator)
