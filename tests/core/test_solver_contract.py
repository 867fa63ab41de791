"""What every solver promises, whatever it does in a step."""

import tracemalloc
from dataclasses import FrozenInstanceError, fields
from functools import partial
from itertools import islice
from typing import get_args

import numpy as np
import pytest

from core.datasets import make_dataset
from core.kernels import RBF
from core.problem import InvalidInput
from core.solvers.coordinate_ascent import coordinate_ascent
from core.solvers.perceptron import kernel_perceptron, pla, pocket
from core.solvers.smo import smo
from core.solvers.subgradient import subgradient
from core.steps import Status, Step, record

SOLVERS = {
    "pla": pla,
    "pla, shuffled": partial(pla, order="shuffled"),
    "pocket": pocket,
    "kernel perceptron": partial(kernel_perceptron, kernel=RBF()),
    "smo": partial(smo, lam=0.01),
    "smo, hard": partial(smo, lam=0),
    "smo, rbf": partial(smo, lam=0.01, kernel=RBF()),
    "coordinate ascent": partial(coordinate_ascent, lam=0.01),
    "coordinate ascent, hard": partial(coordinate_ascent, lam=0),
    "coordinate ascent, rbf": partial(coordinate_ascent, lam=0.01, kernel=RBF()),
    "subgradient": partial(subgradient, lam=0.01),
    "subgradient, stochastic": partial(subgradient, lam=0.01, stochastic=True),
}
PROBLEMS = {
    "separable": make_dataset("separable", 20),
    "overlap": make_dataset("overlap", 20),
    "one spot, both labels": ([[1, 2], [1, 2]], [1, -1]),
    "all at the origin": (np.zeros((3, 2)), [1, 0, 0]),
    "one feature": ([[0], [1], [3]], [-1, -1, 1]),
    "five features": (np.random.default_rng(0).normal(size=(12, 5)), [1, -1] * 6),
    "tiny": (np.array([[1, 0], [-1, 1], [2, 2]]) * 1e-12, [1, -1, 1]),
    "huge": (np.array([[1, 0], [-1, 1], [2, 2]]) * 1e12, [1, -1, 1]),
}
pytestmark = pytest.mark.parametrize("solve", SOLVERS.values(), ids=SOLVERS)


def arrays(step):
    values = [getattr(part, field.name) for part in (step, step.model) for field in fields(part)]
    return [value for value in values if isinstance(value, np.ndarray)]


@pytest.mark.parametrize(("X", "y"), PROBLEMS.values(), ids=PROBLEMS)
def test_steps_are_numbered_frozen_and_repeatable(solve, X, y):
    run = record(solve(X, y), max_steps=40)
    assert [step.t for step in run.steps] == list(range(len(run.steps)))
    assert run.stop.status in get_args(Status)
    assert run.stop.message.endswith(".")
    # The second run is read as it goes, so a later change to an earlier step would show.
    for kept, live in zip(run.steps, solve(X, y), strict=False):
        assert isinstance(kept, Step)
        assert np.array_equal(kept.model.decision(X), live.model.decision(X))
        for old, new in zip(arrays(kept), arrays(live), strict=True):
            assert np.array_equal(old, new)
            assert np.isfinite(old).all()
            assert not old.flags.writeable
    with pytest.raises(FrozenInstanceError):
        run.last.t = 0


def test_the_points_are_copied_at_the_call(solve):
    X, y = make_dataset("separable", 20)
    solver, expected = solve(X, y), record(solve(X, y), max_steps=5).last.model
    X[:], y[:] = 0, 1
    assert record(solver, max_steps=5).last.model.decision([[1, 2]]) == expected.decision([[1, 2]])


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([], []),
        ([[0, np.nan], [1, 1]], [1, -1]),
        ([[0, 0], [1, 1]], [1, 2]),
        ([[0, 0], [1, 1]], [1]),
        ([[1e200, 0], [1, 1]], [1, -1]),
    ],
)
def test_bad_input_is_refused_at_the_call(solve, X, y):
    with pytest.raises(InvalidInput):
        solve(X, y)


def test_no_whole_gram_matrix_is_held(solve):
    n = 3000
    X, y = make_dataset("separable", n)
    tracemalloc.start()
    steps = list(islice(solve(X, y), 3))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(steps) == 3
    assert peak < 8 * n * n / 10
