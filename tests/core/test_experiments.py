from dataclasses import fields

import numpy as np
import pytest
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from core import experiments as ex
from core.datasets import distribution, make_dataset
from core.experiments.splits import drawn
from core.geometry.hulls import hull_overlap
from core.geometry.separability import NotSeparable
from core.kernels import LINEAR, RBF, Sigmoid
from core.problem import InvalidInput
from core.risk import stratified_folds
from core.solvers.perceptron import pla

SEPARABLE, OVERLAP = make_dataset("separable"), make_dataset("overlap", 50)
EXPERIMENTS = {
    "orders": lambda seed: ex.updates_over_orders(*SEPARABLE, 4, seed=seed),
    "margins": lambda seed: ex.margin_sweep([0.1, 0.3, 1, 2], runs=3, seed=seed),
    "pla": lambda seed: ex.pla_against_svm(distribution("separable"), 20, 4, seed=seed),
    "pocket": lambda seed: ex.pocket_against_last(distribution("overlap"), 20, 4, seed=seed),
    "λ": lambda seed: ex.risk_over_lambda(*OVERLAP, [0.001, 0.1, 1, 10], seed=seed),
    "n": lambda seed: ex.risk_over_n(*OVERLAP, 0.1, sizes=[2, 5, 9, 40], repeats=2, seed=seed),
    "map": lambda seed: ex.validation_map(*OVERLAP, [0.01, 1], [0.1, 1], RBF(), seed=seed),
}


def columns(result):
    values = [getattr(result, field.name) for field in fields(result)]
    return [value for value in values if isinstance(value, np.ndarray)]


@pytest.mark.parametrize("experiment", EXPERIMENTS.values(), ids=EXPERIMENTS)
def test_results_are_cumulative_frozen_and_seeded(experiment):
    partials = list(experiment(0))
    assert [(partial.done, partial.total) for partial in partials] == [(k, 4) for k in (1, 2, 3, 4)]
    again, other = (columns(ex.finished(experiment(seed))) for seed in (0, 1))
    for partial in partials:
        assert len(columns(partial)[0]) == partial.done
        for early, whole in zip(columns(partial), again, strict=True):
            assert np.array_equal(early, whole[: len(early)])
            assert not early.flags.writeable
    assert not all(map(np.array_equal, again, other, strict=True))


def test_each_order_can_be_replayed_and_is_under_the_bound():
    counts = ex.finished(ex.updates_over_orders(*SEPARABLE, 20, seed=2))
    replayed = [list(pla(*SEPARABLE, "shuffled", seed))[-1].t for seed in counts.seeds]
    assert list(counts.updates) == replayed
    assert counts.converged.all()
    assert 1 < len(set(replayed)) <= max(replayed) <= counts.bound


def test_a_spent_budget_is_never_counted_as_converged():
    counts = ex.finished(ex.updates_over_orders(*make_dataset("slow_pair"), 3, max_steps=50))
    assert (list(counts.updates), counts.converged.any()) == ([50] * 3, False)
    duel = ex.finished(ex.pla_against_svm(distribution("separable"), 50, 3, max_steps=1))
    assert (list(duel.updates), duel.converged.any(), duel.contests) == ([1] * 3, False, 0)
    assert np.isfinite(duel.svm_error).all()


def test_samples_that_cannot_be_separated_are_no_contest():
    duel = ex.finished(ex.pla_against_svm(distribution("overlap"), 16, 20))
    samples = [drawn(distribution("overlap"), 16, seed) for seed in range(20)]
    separable = [not len(hull_overlap(sample.X, sample.y)[2]) for sample in samples]
    assert list(duel.converged) == separable
    assert 0 < duel.contests == sum(separable) < 20
    assert 0 < duel.svm_wins + (duel.pla_error < duel.svm_error).sum() <= duel.contests
    with pytest.raises(NotSeparable):
        ex.updates_over_orders(*OVERLAP)


def test_the_bound_grows_as_the_inverse_square_of_the_margin():
    sweep = ex.finished(ex.margin_sweep([0.1, 1], runs=5))
    assert 60 < sweep.bounds[0] / sweep.bounds[1] < 140
    assert (sweep.updates <= sweep.bounds[:, None]).all()
    assert sweep.updates[0].mean() > sweep.updates[1].mean()


@pytest.mark.parametrize("standardize", [False, True])
def test_cross_validation_agrees_with_scikit_learn(standardize):
    X, y = OVERLAP[0] * (1, 3), OVERLAP[1]
    svc = SVC(C=1 / (2 * 40 * 0.01), gamma=0.5, tol=1e-9)
    reference = make_pipeline(StandardScaler(), svc) if standardize else svc
    folds = stratified_folds(y, 5, 3)
    scores = cross_validate(reference, X, y, cv=folds, return_train_score=True)
    hinges = cross_validate(
        reference,
        X,
        y,
        cv=folds,
        scoring=lambda model, X, y: np.maximum(0, 1 - y * model.decision_function(X)).mean(),
    )
    ours = ex.finished(ex.risk_over_lambda(X, y, [0.01], RBF(0.5), standardize=standardize, seed=3))
    assert ours.test_error[0] == pytest.approx(1 - scores["test_score"].mean())
    assert ours.train_error[0] == pytest.approx(1 - scores["train_score"].mean())
    assert ours.test_hinge[0] == pytest.approx(hinges["test_score"].mean(), abs=1e-4)
    assert (ours.fits, ours.baseline[0], ours.bayes_error, ours.proved[0]) == (5, 0.5, None, True)


def test_a_given_test_set_is_used_as_it_is():
    X, y = OVERLAP
    curve = ex.finished(ex.risk_over_lambda(X, y, [0.01, 1], against=(X, -y)))
    assert curve.test_error == pytest.approx(1 - curve.train_error)


def test_both_risks_close_on_the_bayes_error_as_n_grows():
    source = distribution("overlap")
    curve = ex.finished(ex.risk_over_n(*OVERLAP, 0.001, sizes=[6, 300], against=source))
    assert curve.train_error[0] < curve.bayes_error < curve.test_error[0] - 0.03
    assert [curve.train_error[1], curve.test_error[1]] == pytest.approx(
        [source.bayes_error] * 2, abs=0.02
    )


def test_a_learning_curve_copes_with_a_rare_class():
    y = np.where(np.arange(50) < 2, 1, -1)
    curve = ex.finished(ex.risk_over_n(OVERLAP[0], y, 0.1, repeats=2))
    assert (curve.at[0], curve.at[-1]) == (4, 25)


def test_the_map_fills_by_rows_and_finds_its_best_cell():
    X, y = make_dataset("circles")
    lams, gammas = [0.001, 0.1, 10], [100, 0.3]
    first, *_, last = ex.validation_map(X, y, lams, gammas, RBF())
    assert np.isnan(first.errors).sum() == 5
    for row, gamma in zip(last.errors, gammas, strict=True):
        assert list(row) == list(
            ex.finished(ex.risk_over_lambda(X, y, lams, RBF(gamma))).test_error
        )
    assert last.best == (0.001, 0.3)


def test_fits_without_a_proof_are_marked():
    assert not next(ex.risk_over_lambda(*OVERLAP, [0.1], Sigmoid())).proved[0]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ex.updates_over_orders(*SEPARABLE, 0), "runs"),
        (lambda: ex.updates_over_orders(*SEPARABLE, order="cyclic"), "vary by seed"),
        (lambda: ex.updates_over_orders(*SEPARABLE, sign0="zero"), "sign0"),
        (lambda: ex.margin_sweep([3]), "margin"),
        (lambda: ex.pla_against_svm(ex.RandomTargets(), runs=10**9), "at most"),
        (lambda: ex.risk_over_lambda(*OVERLAP, []), "At least one"),
        (lambda: ex.risk_over_lambda(*make_dataset("three_points"), [1]), "2 points of each"),
        (lambda: ex.risk_over_lambda(*OVERLAP, [1], against=([[1]], [1])), "2 features"),
        (lambda: ex.risk_over_n(*OVERLAP, 1, sizes=[41]), "only 40"),
        (lambda: ex.validation_map(*OVERLAP, [1], [1], LINEAR), "no γ"),
    ],
)
def test_bad_input_is_refused_at_the_call(call, words):
    with pytest.raises(InvalidInput, match=words):
        call()
