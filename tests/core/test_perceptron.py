from fractions import Fraction
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
import pytest

from core.datasets import make_dataset
from core.kernels import LINEAR, RBF, Polynomial
from core.problem import InvalidInput
from core.solvers.mistakes import BLOCK, ORDERS, SIGN_RULES
from core.solvers.perceptron import kernel_perceptron, pla, pocket
from core.steps import record

HOMEWORK = Path(__file__).parents[3] / "shared" / "data" / "hw1_15_train.dat"
AUTOMATIC_ORDERS = [order for order in ORDERS if order != "pick"]
THREE = make_dataset("three_points")


def tenths(seed):
    """Small decimal points, on which scores of exactly 0 are common."""
    rng = np.random.default_rng(seed)
    return rng.integers(-6, 7, (5, 2)) / 10, rng.choice([-1, 1], 5)


def on_paper(X, y, sign0, k, updates):
    """The cyclic kernel perceptron in exact arithmetic: the index, score and mistakes of each."""
    points = [[Fraction(str(value)) for value in row] for row in X]
    zero = {"mistake": 0, "negative": -1, "positive": 1}[sign0]
    f, i = [Fraction(0)] * len(y), -1

    def mistakes():
        return [j for j, v in enumerate(f) if (zero if v == 0 else 1 if v > 0 else -1) != y[j]]

    for _ in range(updates):
        if not (wrong := mistakes()):
            return
        i = min(wrong, key=lambda j: (j - i - 1) % len(y))
        score = int(y[i]) * f[i]
        dots = [sum(a * b for a, b in zip(points[i], z, strict=True)) for z in points]
        f = [v + int(y[i]) * (k(dot) + 1) for v, dot in zip(f, dots, strict=True)]
        yield i, score, mistakes()


@pytest.mark.parametrize("sign0", SIGN_RULES)
@pytest.mark.parametrize(
    ("solve", "k"),
    [
        (pla, lambda dot: dot),
        (kernel_perceptron, lambda dot: dot),
        (
            lambda X, y, sign0: kernel_perceptron(X, y, Polynomial(2, 1, 1), sign0=sign0),
            lambda dot: (dot + 1) ** 2,
        ),
    ],
)
def test_decimal_sums_agree_with_exact_fractions(solve, k, sign0):
    later_zeros = 0
    for X, y in map(tenths, range(60)):
        steps = record(solve(X, y, sign0=sign0), max_steps=40).steps[1:]
        for step, (i, score, mistakes) in zip(steps, on_paper(X, y, sign0, k, 40), strict=True):
            assert (step.index, list(step.mistakes), step.errors) == (i, mistakes, len(mistakes))
            assert step.score == pytest.approx(float(score), rel=1e-9, abs=0)
            later_zeros += step.t > 1 and score == 0
    assert later_zeros > 0


def test_a_weight_that_is_zero_on_paper_is_zero():
    *_, last = pla([[0.1], [-0.2], [0.3]], [1, -1, -1], "pick", picks=[0, 1, 2])
    assert (last.t, list(last.weights)) == (3, [0, -1])


@pytest.mark.parametrize("rate", [1e-30, 0.1, 0.3, 7, 1e30])
def test_the_rate_only_scales_the_weights(rate):
    for X, y in map(tenths, range(10)):
        for plain, scaled in islice(zip(pla(X, y), pla(X, y, rate=rate), strict=True), 40):
            assert scaled.index == plain.index
            assert np.array_equal(scaled.weights, rate * plain.weights)


@pytest.mark.parametrize(
    ("name", "updates"), [("three_points", 7), ("slow_pair", 445), ("tight", 4)]
)
def test_textbook_counts(name, updates):
    run = record(pla(*make_dataset(name)), max_steps=updates)
    assert (run.stop.status, run.last.t, run.last.errors) == ("converged", updates, 0)


def test_a_step_says_what_it_did():
    X, y = THREE
    start, *steps = pla(X, y, rate=0.5)
    assert (start.index, start.score, start.previous, start.errors) == (None, None, None, 3)
    for before, step in zip([start, *steps], steps, strict=False):
        i = step.index
        assert step.previous is before.model
        assert step.score == y[i] * before.model.decision(X)[i]
        assert list(step.weights - before.weights) == [*(y[i] * X[i] / 2), y[i] / 2]
    assert (list(step.model.w), step.model.b) == ([0.5, 0.5], 1.5)


@pytest.mark.skipif(not HOMEWORK.exists(), reason="the course files are not here")
@pytest.mark.parametrize(
    ("options", "updates"), [({}, 45), ({"order": "first"}, 60), ({"sign0": "positive"}, 41)]
)
def test_homework_counts(options, updates):
    table = np.loadtxt(HOMEWORK)
    assert record(pla(table[:, :4], table[:, 4], **options), max_steps=99).last.t == updates


@pytest.mark.parametrize("order", ["cyclic", "first"])
def test_searching_in_blocks_keeps_the_order(order):
    n = 2 * BLOCK + 100
    steps, last = list(pla(*make_dataset("separable", n, margin=0.05), order)), -1
    for before, step in pairwise(steps):
        assert step.index == before.mistakes[((before.mistakes - last - 1) % n).argmin()]
        last = step.index if order == "cyclic" else -1
    assert max(step.index for step in steps[1:]) > BLOCK
    assert steps[-1].errors == 0


def test_seeded_orders_never_change():
    X, y = make_dataset("overlap", 20)
    found = {
        order: [step.index for step in islice(pla(X, y, order, seed=1), 1, 7)]
        for order in ("shuffled", "random")
    }
    assert found == {"shuffled": [13, 14, 15, 3, 5, 18], "random": [2, 15, 16, 3, 9, 3]}


def test_data_that_cannot_be_separated_only_spends_the_budget():
    assert record(pla(*make_dataset("xor_corners")), max_steps=99).stop.status == "step_limit"


def test_one_class_converges():
    assert record(pla([[1, 2], [-3, 0]], [-1, -1]), max_steps=9).stop.status == "converged"


@pytest.mark.parametrize("solve", [pla, pocket, kernel_perceptron])
@pytest.mark.parametrize(
    ("picks", "t", "status", "words"),
    [
        (None, 0, "waiting", "Pick a mistaken point"),
        ([0, 2], 2, "waiting", "Pick a mistaken point"),
        ([0, 1, 2], 1, "waiting", "Point 2 is not a mistake"),
        ([0, 2, 2, 2, 0, 2, 2, 1], 7, "converged", "7 updates"),
    ],
)
def test_the_users_picks(solve, picks, t, status, words):
    run = record(solve(*THREE, order="pick", picks=picks), max_steps=99)
    assert (run.last.t, run.stop.status) == (t, status)
    assert words in run.stop.message


@pytest.mark.parametrize(
    "bad",
    [
        {"order": "best"},
        {"sign0": "zero"},
        {"rate": 0},
        {"rate": 1e300},
        {"seed": -1},
        {"seed": 2**32},
        {"picks": [0]},
        {"order": "pick", "picks": [3]},
        {"order": "pick", "picks": [-1]},
        {"order": "pick", "picks": 1},
    ],
)
def test_bad_options_are_refused(bad):
    with pytest.raises(InvalidInput):
        pla(*THREE, **bad)


def test_pocket_keeps_the_first_weights_with_the_fewest_errors():
    X, y = make_dataset("overlap", 60)
    walk = list(islice(pla(X, y, "random", 3), 200))
    errors = [int((y * step.model.decision(X) <= 1e-9).sum()) for step in walk]
    for plain, step in zip(walk, pocket(X, y, seed=3), strict=False):
        best = int(np.argmin(errors[: step.t + 1]))
        assert (step.pocketed_at, step.errors, step.index) == (best, errors[best], plain.index)
        assert np.array_equal(step.weights, walk[best].weights)
        assert np.array_equal(step.current.weights, plain.weights)


@pytest.mark.parametrize("sign0", SIGN_RULES)
@pytest.mark.parametrize("order", AUTOMATIC_ORDERS)
def test_the_linear_kernel_perceptron_is_pla(order, sign0):
    for X, y in (make_dataset("separable"), make_dataset("overlap"), *map(tenths, range(5))):
        dual = kernel_perceptron(X, y, LINEAR, order, 4, sign0=sign0)
        for ours, plain in islice(zip(dual, pla(X, y, order, 4, sign0=sign0), strict=True), 80):
            assert (ours.index, list(ours.mistakes)) == (plain.index, list(plain.mistakes))
            assert [*ours.model.w, -ours.model.b] == pytest.approx(plain.weights, abs=1e-9)
            assert ours.counts.sum() == ours.t


def test_a_kernel_separates_what_no_line_can():
    X, y = make_dataset("spirals", 100)
    run = record(kernel_perceptron(X, y, RBF(1)), max_steps=1000)
    f = (RBF(1)(X, X) + 1) @ (run.last.counts * y)
    assert run.stop.status == "converged"
    assert run.last.model.decision(X) == pytest.approx(f)
    assert (y * f > 0).all()


def test_a_long_run_makes_the_updates_of_whole_numbers():
    stream = np.random.RandomState(1)
    whole, y = stream.randint(0, 10**7, (30, 6)), stream.choice([-1, 1], 30)
    signed, w = y[:, None] * np.column_stack([whole, np.full(30, 10**7)]), np.zeros(7, np.int64)
    last = record(pla(whole / 10**7, y), max_steps=30_000, keep=2).last
    for visit in range(last.visit):
        if signed[visit % 30] @ w <= 0:
            w += signed[visit % 30]
    assert last.counts @ signed == pytest.approx(w, abs=0)
    assert last.weights == pytest.approx(w / 10**7, abs=1e-11)
