from functools import partial
from itertools import islice, pairwise

import numpy as np
import pytest
from sklearn.svm import SVC

from core.datasets import make_dataset
from core.kernels import LINEAR, RBF, Laplacian, Polynomial, Sigmoid
from core.problem import InvalidInput
from core.solvers.coordinate_ascent import coordinate_ascent, nearest_feasible
from core.solvers.smo import smo
from core.solvers.subgradient import subgradient
from core.steps import record
from core.svm import fit_svm

stochastic = partial(subgradient, stochastic=True)
dual_solvers = pytest.mark.parametrize("solve", [smo, coordinate_ascent])
PSD_KERNELS = [LINEAR, Polynomial(2, 0.2, 1), RBF(0.5), Laplacian(0.5)]


def noisy_off_centre(seed):
    X, y = make_dataset("overlap", 40, seed=seed)
    return X / (1 + seed % 2) + (6, 3), y


@dual_solvers
@pytest.mark.parametrize("kernel", PSD_KERNELS)
@pytest.mark.parametrize("lam", [0, 1e-4, 0.01, 10])
def test_each_dual_step_is_feasible_and_truly_reported(solve, kernel, lam):
    X, y = make_dataset("overlap" if lam else "separable", 15, seed=2)
    K, best = kernel(X, X), fit_svm(X, y, lam, kernel).objective
    for step in islice(solve(X, y, lam, kernel), 100):
        c, margins = step.c, y * step.model.decision(X)
        square = c * y @ K @ (c * y)
        assert c.min() >= 0
        assert c.max() <= (1 / (2 * 15 * lam) if lam else np.inf)
        assert abs(c @ y) <= 1e-12 * c.sum()
        assert step.margins == pytest.approx(margins, abs=1e-9)
        assert margins == pytest.approx(y * (K @ (c * y) - step.model.b), abs=1e-9)
        assert step.norm**2 == pytest.approx(square, abs=1e-9)
        if lam:
            primal = np.maximum(0, 1 - margins).mean() + lam * square
        else:
            primal = square / 2 / margins.min() ** 2 if margins.min() > 0 else np.inf
        assert step.primal == pytest.approx(primal)
        assert step.dual == pytest.approx((2 * lam or 1) * (c.sum() - square / 2))
        assert step.gap == pytest.approx(1 - step.dual / primal, abs=1e-9)
        assert step.dual * (1 - 1e-7) <= best <= step.primal * (1 + 1e-7)


def test_smo_changes_one_pair_and_never_falls():
    steps = list(smo(*make_dataset("overlap"), 0.01))
    for before, step in pairwise(steps):
        assert set(np.flatnonzero(step.c != before.c)) == set(step.touched)
        assert len(step.touched) == 2
        assert step.dual >= before.dual - 1e-14
        assert step.work - before.work == 80


@pytest.mark.parametrize("seed", range(10))
def test_smo_reaches_scikit_learns_optimum(seed):
    X, y = make_dataset("moons", 60, seed=seed)
    run = record(smo(X, y, 0.001, RBF(1)), max_steps=5000)
    reference = SVC(C=1 / (2 * 60 * 0.001), gamma=1, tol=1e-9).fit(X, y)
    assert (run.stop.status, run.last.gap <= 1e-8) == ("optimal", True)
    assert run.last.model.decision(X) == pytest.approx(reference.decision_function(X), abs=1e-3)


@dual_solvers
@pytest.mark.parametrize(
    ("rows", "lam", "w", "b"),
    [
        ([[3, 3, 1], [4, 3, 1], [1, 1, -1]], 0, [0.5, 0.5], 2),
        ([[0, 0, -1], [2, 2, -1], [2, 0, 1], [3, 0, 1]], 0, [1, -1], 1),
        ([[0, 0, 1], [1, 0, 1], [0, 1, -1]], 0, [0, -2], -1),
        ([[0, 0, -1], [1, 0, -1], [3, 0, 1], [6, 0, 1]], 12.5, [0.08, 0], 0.24),
        ([[-2, 0, -1], [0, 0, -1], [0, 0, 1], [2, 0, 1]], 1 / 8, [0.5, 0], 0),
        ([[1, 0, -1], [-1, 0, -1], [0, 1, -1], [0, -1, -1], [0, 0, 1]], 0.1, [0, 0], 1),
        ([[1e8, 1e8, -1], [1e8 + 1, 1e8, 1]], 1e-4, [2, 0], 2e8 + 1),
    ],
)
def test_cases_solved_on_paper(solve, rows, lam, w, b):
    table = np.array(rows)
    run = record(solve(table[:, :2], table[:, 2], lam), max_steps=2000)
    assert run.stop.status == "optimal"
    assert [*run.last.model.w, run.last.model.b] == pytest.approx([*w, b], rel=1e-6, abs=2e-4)


@dual_solvers
@pytest.mark.parametrize(
    ("X", "y", "kernel"),
    [
        (*make_dataset("xor_corners"), LINEAR),
        (*make_dataset("overlap", 60, noise=1), Polynomial(2)),
        ([[0, 0], [0, 0], [1, 1]], [1, -1, 1], RBF()),
    ],
)
def test_a_hard_margin_that_does_not_exist(solve, X, y, kernel):
    assert record(solve(X, y, 0, kernel), max_steps=0).stop.status == "not_separable"


@dual_solvers
@pytest.mark.parametrize("lam", [0, 1e-6, 0.25])
@pytest.mark.parametrize(("X", "y"), [([[1, 0], [2, 0]], [-1, 1]), make_dataset("moons")])
def test_no_optimum_is_claimed_without_a_psd_gram_matrix(solve, lam, X, y):
    run = record(solve(X, y, lam, Sigmoid(1, 0)), max_steps=1000)
    assert run.stop.status == "not_psd"
    assert {(step.gap, step.dual) for step in run.steps} == {(None, None)}


def test_no_optimum_is_claimed_beyond_float64():
    X, y = make_dataset("four_points")
    assert record(smo(X, y, 1e-14), max_steps=2000).stop.status == "stalled"


def test_coordinate_ascent_stalls_where_the_kernel_cannot_tell_the_points_apart():
    X, y = make_dataset("slow_pair")
    assert (Sigmoid()(X, X) == 1).all()
    assert record(coordinate_ascent(X, y, 0, Sigmoid()), max_steps=20).stop.status == "stalled"


@pytest.mark.parametrize("seed", range(40))
def test_the_projection_is_the_nearest_feasible_vector(seed):
    rng = np.random.default_rng(seed)
    y, C = np.append([1.0, -1.0], rng.choice([-1, 1], seed % 7)), [0.5, 2, np.inf][seed % 3]
    v = rng.normal(size=len(y)).round(seed % 2) * 2
    low, high = -100.0, 100.0
    for _ in range(80):
        mu = (low + high) / 2
        low, high = (mu, high) if np.clip(v - mu * y, 0, C) @ y > 0 else (low, mu)
    assert nearest_feasible(v, y, C) == pytest.approx(np.clip(v - mu * y, 0, C), abs=1e-12)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("solve", "within"), [(subgradient, 0.01), (stochastic, 0.01), (coordinate_ascent, 0.001)]
)
def test_default_settings_come_near_the_optimum(solve, within, seed):
    X, y = noisy_off_centre(seed)
    model = record(solve(X, y, 0.01), max_steps=20_000, keep=2).last.model
    J = np.maximum(0, 1 - y * model.decision(X)).mean() + 0.01 * model.w @ model.w
    assert pytest.approx(fit_svm(X, y, 0.01).objective, rel=within) == J


@pytest.mark.parametrize(("solve", "cost"), [(subgradient, 40), (stochastic, 1)])
def test_subgradient_steps_are_truly_reported(solve, cost):
    X, y = noisy_off_centre(0)
    steps = list(islice(solve(X, y, 0.01), 41))
    for before, step in pairwise(steps):
        margins, w = y * step.model.decision(X), step.model.w
        assert step.margins == pytest.approx(margins)
        assert step.primal == pytest.approx(np.maximum(0, 1 - margins).mean() + 0.01 * w @ w)
        assert (step.dual, step.gap, step.work) == (None, None, cost * step.t)
        assert cost == 1 or list(step.touched) == list(np.flatnonzero(before.margins < 1))
    assert cost > 1 or sorted(step.touched[0] for step in steps[1:]) == list(range(40))


def test_a_zero_subgradient_proves_the_optimum():
    run = record(subgradient(*make_dataset("xor_corners"), 0.1), max_steps=5)
    assert (run.stop.status, run.last.primal) == ("optimal", 1)


@pytest.mark.parametrize("solve", [subgradient, stochastic, coordinate_ascent])
@pytest.mark.parametrize("rate", [3e3, 1e9])
@pytest.mark.parametrize("name", ["overlap", "separable"])
def test_a_large_step_diverges(solve, rate, name):
    run = record(solve(*make_dataset(name), 0.01, rate=rate), max_steps=2000)
    assert run.stop.status == "diverged"
    assert np.isfinite([step.primal for step in run.steps]).all()


@pytest.mark.parametrize("solve", [subgradient, stochastic, coordinate_ascent])
@pytest.mark.parametrize("lam", [1e-6, 100])
@pytest.mark.parametrize("name", ["xor", "outlier", "four_points"])
def test_the_default_step_does_not(solve, lam, name):
    run = record(solve(*make_dataset(name), lam), max_steps=600)
    assert run.stop.status in ("optimal", "step_limit")


@pytest.mark.parametrize("solve", [subgradient, coordinate_ascent])
@pytest.mark.parametrize("bad", [{"lam": -1}, {"rate": 0}, {"rate": 1e10}, {"y": [1, 1]}])
def test_bad_options_are_refused(solve, bad):
    with pytest.raises(InvalidInput):
        solve(**{"X": [[0], [1]], "y": [1, -1], "lam": 1, **bad})


@pytest.mark.parametrize("solve", [smo, coordinate_ascent, subgradient])
@pytest.mark.parametrize("lam", [1e-100, 1e100])
@pytest.mark.parametrize("scale", [1e-80, 1, 1e80])
def test_extreme_numbers_do_not_overflow(solve, lam, scale):
    X, y = make_dataset("overlap", 10)
    run = record(solve(X * scale, y, lam), max_steps=50)
    assert np.isfinite([step.primal for step in run.steps]).all()
