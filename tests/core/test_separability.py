import numpy as np
import pytest
from scipy.optimize import linprog

from core import NotSeparable, hull, hull_overlap, mistake_bound


@pytest.mark.parametrize("d", [1, 2, 4, 12])
@pytest.mark.parametrize("lattice", [False, True])
def test_the_verdict_agrees_with_a_linear_program(d, lattice):
    rng, verdicts = np.random.default_rng(d), set()
    for _ in range(40):
        X = rng.normal(size=(rng.integers(2, 4 * d + 4), d))
        X, y = X.round() if lattice else X, rng.choice([-1, 1], len(X))
        rules = -y[:, None] * np.column_stack([X, np.ones(len(X))])
        separable = linprog(np.zeros(d + 1), rules, -np.ones(len(X)), bounds=(None, None)).success
        verdicts.add(separable)
        if d == 2:
            assert (len(hull_overlap(X, y)[2]) == 0) == separable
        if separable:
            assert (rules @ mistake_bound(X, y).separator < 0).all()
            continue
        with pytest.raises(NotSeparable) as raised:
            mistake_bound(X, y)
        weights = raised.value.weights
        assert weights.min() >= 0
        for side in (y > 0, y < 0):
            assert weights[side].sum() == pytest.approx(1)
            assert weights[side] @ X[side] == pytest.approx(raised.value.point, abs=1e-12)
    assert verdicts == {True, False}


def test_points_in_line_on_paper_are_not_separable():
    X, y = [(0.1, 0.7), (0.2, 0.8), (0.3, 0.9)], [1, -1, 1]
    with pytest.raises(NotSeparable):
        mistake_bound(X, y)
    assert hull_overlap(X, y)[2].tolist() == [[0.2, 0.8]]


@pytest.mark.parametrize(
    ("points", "corners"),
    [
        ([], []),
        ([(1, 2), (1, 2)], [[1, 2]]),
        ([(1, 1), (2, 2), (0, 0)], [[0, 0], [2, 2]]),
        ([(0, 3), (1, 1), (3, 0), (1, 0), (0, 0)], [[0, 0], [3, 0], [0, 3]]),
    ],
)
def test_hull(points, corners):
    assert hull(points).tolist() == corners


@pytest.mark.parametrize(
    ("positive", "negative", "overlap"),
    [
        ([(0, 0), (2, 2)], [(0, 2), (2, 0)], [[1, 1]]),
        ([(0, 0), (2, 0)], [(1, 0), (3, 0)], [[1, 0], [2, 0]]),
        ([(0, 0), (1, 1)], [(2, 2), (3, 3)], []),
        ([(0, 0), (4, 0), (0, 4)], [(1, 1), (5, 1), (1, 5)], [[1, 1], [3, 1], [1, 3]]),
        ([(0, 0)], [], []),
    ],
)
def test_hull_overlap(positive, negative, overlap):
    y = [1] * len(positive) + [-1] * len(negative)
    assert hull_overlap(positive + negative, y)[2].tolist() == overlap
