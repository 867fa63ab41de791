import numpy as np
import pytest
from sklearn import metrics

from core.problem import InvalidInput
from core.risk import Confusion, confusion, error, majority_error, roc, stratified_folds


@pytest.mark.parametrize("seed", range(10))
def test_measures_agree_with_scikit_learn_despite_ties(seed):
    rng = np.random.default_rng(seed)
    y = rng.choice([-1, 1], 50)
    f = (y + 2 * rng.normal(size=50)).round() + 0.5
    tn, fp, fn, tp = metrics.confusion_matrix(y, np.sign(f)).ravel()
    assert confusion(y, f) == Confusion(tp, fn, fp, tn)
    assert error(y, f) == pytest.approx(metrics.zero_one_loss(y, np.sign(f)))
    curve = roc(y, f)
    ours = np.array([curve.false_positive_rate, curve.true_positive_rate])
    assert ours == pytest.approx(np.array(metrics.roc_curve(y, f, drop_intermediate=False)[:2]))
    assert curve.auc == pytest.approx(metrics.roc_auc_score(y, f))


def test_a_point_on_the_boundary_is_a_mistake():
    assert error([1, -1], [0, 0]) == 1
    assert confusion([1, -1], [0, 0]) == Confusion(0, 1, 1, 0)
    assert roc([1, -1], [0, 0]).auc == 0.5


def test_the_baseline_learns_its_answer_from_the_training_labels():
    assert majority_error([0, 0, 0, 1]) == 0.25
    assert majority_error([0, 0, 0, 1], [1, 1, 1, 0]) == 0.75


@pytest.mark.parametrize(("positives", "negatives", "folds"), [(23, 9, 5), (3, 30, 3), (2, 2, 2)])
def test_folds_share_out_every_point_and_class(positives, negatives, folds):
    y = np.repeat([1, -1], [positives, negatives])
    splits = stratified_folds(y, 5, seed=1)
    assert len(splits) == folds
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(len(y)))
    assert all(sorted([*train, *test]) == list(range(len(y))) for train, test in splits)
    counts = [[(y[test] > 0).sum(), (y[test] < 0).sum(), len(test)] for _, test in splits]
    assert np.ptp(counts, axis=0).max() <= 1
    assert np.min(counts) >= 1


def test_folds_follow_the_seed():
    first, again, other = (list(stratified_folds([1, -1] * 20, 4, s)[0][1]) for s in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: stratified_folds([1, 1, 1, -1]), "one class has 1"),
        (lambda: stratified_folds([1, 1, -1, -1], 1), "folds"),
        (lambda: roc([1, 1], [0, 1]), "both classes"),
        (lambda: error([1, -1], [0.5]), "shape"),
        (lambda: error([1], [[0.5]]), "one decision value"),
        (lambda: error([1], [np.nan]), "missing"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(InvalidInput, match=words):
        call()
