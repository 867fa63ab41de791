from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.datasets import load_iris, load_wine, make_blobs
from sklearn.metrics import confusion_matrix as peer_confusion
from sklearn.model_selection import LeaveOneOut, StratifiedKFold, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import core
from core.experiments import finished, fold_numbers, grid_search
from core.multiclass import ClassesNotSeparable, confusion_matrix

KERNELS = [
    (core.LINEAR, {"kernel": "linear"}),
    (core.RBF(0.3), {"kernel": "rbf", "gamma": 0.3}),
    (core.Polynomial(2, 0.2, 1), {"kernel": "poly", "degree": 2, "gamma": 0.2, "coef0": 1}),
]


def blobs(seed, classes, spread=1.6):
    sizes = np.random.default_rng(seed).integers(5, 25, classes).tolist()
    return make_blobs(sizes, cluster_std=spread, center_box=(-4, 4), random_state=seed)


@pytest.mark.parametrize(("kernel", "options"), KERNELS)
@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
@pytest.mark.parametrize("seed", range(4))
def test_it_decides_as_scikit_learn_does(seed, scheme, kernel, options):
    X, y = blobs(seed, 3 + seed)
    y = np.array(list("fBdace"))[y]
    Z = np.random.default_rng(seed).uniform(-6, 6, (2000, 2))
    fit = core.fit_multiclass(X, y, kernel=kernel, C=2, multiclass=scheme)
    peer = SVC(C=2, tol=1e-5, decision_function_shape="ovo", **options)
    peer = (peer if scheme == "ovo" else OneVsRestClassifier(peer)).fit(X, y)
    assert fit.status == "optimal" and all(each.gap <= 1e-8 for each in fit.fits)
    assert [each.C for each in fit.fits] == pytest.approx([2] * len(fit.fits))
    assert fit.lam == pytest.approx(1 / (4 * len(y)))
    f = fit.model.decision(Z)
    assert f == pytest.approx(peer.decision_function(Z), abs=0.01)
    ranked = np.sort(f)
    is_clear = (np.abs(f).min(axis=1) if scheme == "ovo" else ranked[:, -1] - ranked[:, -2]) > 0.02
    assert is_clear.any()
    assert (fit.model.predict(Z) == peer.predict(Z))[is_clear].all()


def test_a_tie_of_votes_goes_to_the_first_class():
    says = [core.LinearModel(np.zeros(1), -f) for f in (-1.0, 1.0, -1.0)]  # b, a and c get one
    model = core.MulticlassModel("ovo", np.array(list("abc")), tuple(says))
    assert model.scores(model.decision([[0]])).tolist() == [[1, 1, 1]]
    assert model.predict([[0]]).tolist() == ["a"]


def test_a_hard_margin_names_the_pair_that_has_none():
    X, y = load_iris(return_X_y=True)
    with pytest.raises(ClassesNotSeparable) as refusal:
        core.fit_multiclass(X, y, 0)
    evidence = refusal.value
    assert evidence.sides == (1, 2)
    for k in (1, 2):
        assert evidence.weights[y == k] @ X[y == k] == pytest.approx(evidence.point)


@pytest.mark.parametrize(
    ("y", "options", "cause"),
    [
        ([1, 1, 1], {"C": 1}, "same label"),
        ([1, 2], {"C": 1}, "shape"),
        ([1, np.nan, 2], {"C": 1}, "Point 2 has no label"),
        ([1, None, "a"], {"C": 1}, "numbers, or all be text"),
        ([1, 2, 3], {}, "either lam or C"),
        ([1, 2, 3], {"C": 1, "multiclass": "all"}, "ovo, ovr"),
    ],
)
def test_bad_input(y, options, cause):
    with pytest.raises(core.InvalidInput, match=cause):
        core.fit_multiclass(np.eye(3), y, **options)


def on_paper(X, y, updates):
    """The weights after each update, in fractions."""
    points = [[*(Fraction(str(x)) for x in row), 1] for row in X.tolist()]
    w, i, clean = [[0] * len(points[0]) for _ in set(y)], 0, 0
    while updates and clean < len(y):
        scores = [sum(a * b for a, b in zip(row, points[i], strict=True)) for row in w]
        rival = max((k for k in range(len(w)) if k != y[i]), key=scores.__getitem__)
        clean += 1
        if scores[rival] >= scores[y[i]]:
            for k, sign in ((y[i], 1), (rival, -1)):
                w[k] = [a + sign * b for a, b in zip(w[k], points[i], strict=True)]
            updates, clean = updates - 1, 0
            yield np.array(w, dtype=float)
        i = (i + 1) % len(y)


@pytest.mark.parametrize("seed", range(12))
def test_the_perceptron_makes_the_updates_made_on_paper(seed):
    # Tenths tie often, and binary arithmetic misses those ties.
    stream = np.random.default_rng(seed)
    X, y = stream.integers(-4, 5, (9, 2)) / 10, np.arange(9) % (3 + seed % 2)
    run = core.record(core.multiclass_perceptron(X, y), max_steps=150)
    expected = list(on_paper(X, y.tolist(), 150))
    assert np.array([step.weights for step in run.steps[1:]]) == pytest.approx(np.array(expected))
    assert all(step.score <= 0 for step in run.steps[1:])


@pytest.mark.parametrize("seed", range(16))
def test_the_bound_exists_when_a_linear_program_is_feasible_and_then_holds(seed):
    X, y = blobs(seed, 3 + seed % 2, spread=0.6)
    points, count = np.column_stack([X, np.ones(len(X))]), len(set(y))
    rows = [
        np.kron(np.eye(count)[k] - np.eye(count)[own], x)
        for x, own in zip(points, y, strict=True)
        for k in range(count)
        if k != own
    ]
    program = linprog(np.zeros(3 * count), rows, -np.ones(len(rows)), bounds=(None, None))
    if program.status:
        with pytest.raises(core.NotSeparable):
            core.multiclass_bound(X, y)
        return
    run = core.record(core.multiclass_perceptron(X, y, "random"), max_steps=10**5, keep=2)
    assert run.stop.status == "converged" and run.last.t <= core.multiclass_bound(X, y)
    assert (run.last.model.predict(X) == y).all()


def test_the_confusion_matrix():
    true, called = np.random.default_rng(0).integers(0, 4, (2, 60))
    assert (confusion_matrix(true, called, 4) == peer_confusion(true, called)).all()


@pytest.mark.parametrize("seed", range(8))
def test_folds_are_scikit_learns(seed):
    stream = np.random.default_rng(seed)
    y, folds = stream.permutation(np.repeat(range(4), stream.integers(9, 30, 4))), 2 + seed
    for fold, (_, test) in enumerate(StratifiedKFold(folds).split(y, y)):
        assert np.flatnonzero(fold_numbers(y, folds) == fold).tolist() == test.tolist()
    assert sorted(fold_numbers(y, len(y))) == list(range(len(y)))
    shuffled, plain = (fold_numbers(y, folds, each) for each in (seed, None))
    assert (shuffled != plain).any()
    assert sorted(zip(y, shuffled, strict=True)) == sorted(zip(y, plain, strict=True))


@pytest.mark.parametrize("classes", [2, 3])
def test_the_table_is_scikit_learns(classes):
    X, y = load_wine(return_X_y=True)
    X, y = X[y < classes, :5], y[y < classes]
    search = grid_search(X, y, core.RBF(), C=[10, 0.3], gamma=[1, 0.05], standardize=True)
    result = finished(search)
    assert [(each.C, each.kernel.gamma) for each in result.settings] == [
        (0.3, 0.05), (0.3, 1), (10, 0.05), (10, 1),
    ]  # fmt: skip
    for setting, errors in zip(result.settings, result.errors, strict=True):
        peer = make_pipeline(
            StandardScaler(), SVC(C=setting.C, gamma=setting.kernel.gamma, tol=1e-5)
        )
        assert errors == (cross_val_predict(peer, X, y, cv=5) != y).sum()


def test_leaving_one_out_copes_with_a_class_of_one():
    X, y = blobs(1, 3)
    y[0] = 3
    result = finished(grid_search(X, y, C=[1], against=len(y)))
    called = cross_val_predict(SVC(kernel="linear", tol=1e-5), X, y, cv=LeaveOneOut())
    assert result.errors.tolist() == [(called != y).sum()]
    assert finished(grid_search([[0], [1], [9]], [0, 0, 1], C=[1], against=3)).errors == [1]


def test_a_tie_goes_to_the_smoothest_model():
    X, y, held = [[0], [1], [5], [6]], [0, 0, 1, 1], ([[0.5], [5.5]], [0, 1])
    by_C = finished(grid_search(X, y, core.RBF(), C=[9, 1], gamma=[2, 0.5], against=held))
    assert (by_C.tied, by_C.best, by_C.held_out) == (4, (None, core.RBF(0.5), 1), 2)
    assert finished(grid_search(X, y, lam=[0.01, 0.1], against=held)).best.lam == 0.1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"C": [1], "against": 7}, "6 points"),
        ({"C": [1], "gamma": [1]}, "no γ"),
        ({"C": [1, 0]}, "greater than 0"),
        ({"C": range(1, 30_000)}, "limit is 100,000"),
        ({"C": [1], "against": ([[1, 2]], [0])}, "1 features"),
        ({}, "either C or lam"),
    ],
)
def test_a_search_is_refused_before_it_starts(options, cause):
    with pytest.raises(core.InvalidInput, match=cause):
        grid_search(np.arange(6)[:, None], [0, 1] * 3, **options)
