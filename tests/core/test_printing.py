"""What a student meets at the prompt: printed results, `predict`, and C in place of λ."""

import numpy as np
import pytest
from sklearn.svm import SVC

import core
from core.datasets import make_dataset

X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


def test_a_fit_prints_the_numbers_of_the_textbook_example():
    assert repr(core.fit_svm(X, y, 0)) == (
        "Fit(status='optimal', lam=0, w=[0.5, 0.5], b=2, support_vectors=2, margin=1.414, "
        "objective=0.25)"
    )


def test_a_fit_with_no_feature_space_prints_no_margin():
    fit = core.fit_svm(*make_dataset("moons", n=40), 0.01, core.Sigmoid(2, -1))
    assert fit.status == "not_psd"
    assert "not_psd" in repr(fit) and "margin" not in repr(fit)


SOLVERS = {
    "pla": core.pla,
    "pocket": core.pocket,
    "kernel_perceptron": lambda X, y: core.kernel_perceptron(X, y, core.RBF(1)),
    "subgradient": lambda X, y: core.subgradient(X, y, 0.1),
    "coordinate_ascent": lambda X, y: core.coordinate_ascent(X, y, 0.1, core.Polynomial(2)),
    "smo": lambda X, y: core.smo(X, y, 0.1, core.LINEAR),
}


@pytest.mark.parametrize("name", SOLVERS)
def test_every_step_prints_on_one_short_line_however_large_the_data(name):
    points = np.random.default_rng(0).normal(size=(300, 12))
    run = core.record(SOLVERS[name](points, np.arange(300) % 2), max_steps=5)
    for step in run.steps:
        assert f"(t={step.t}, " in repr(step)
        assert len(repr(step)) < 170 and "\n" not in repr(step) and "np." not in repr(step)
    assert repr(run).endswith(f"last={run.last!r})")


@pytest.mark.parametrize("kernel", [core.LINEAR, core.RBF(0.5), core.Polynomial(2)], ids=str)
def test_c_and_predict_mean_what_they_do_in_scikit_learn(kernel):
    points, labels = make_dataset("moons", n=80)
    fit = core.fit_svm(points, labels, C=3, kernel=kernel)
    named = {name: getattr(kernel, name) for name in kernel.parameters()}
    kind = {"Polynomial": "poly"}.get(kernel.title, kernel.title.lower())
    peer = SVC(C=3, kernel=kind, tol=1e-9, **named).fit(points, labels)
    assert (fit.C, fit.lam) == pytest.approx((3, 1 / 480))
    assert fit.model.decision(points) == pytest.approx(peer.decision_function(points), abs=1e-3)
    assert fit.model.predict(points).tolist() == peer.predict(points).tolist()


def test_the_wrong_predictions_are_the_errors_of_a_step():
    for step in core.pla(X, y):
        assert np.count_nonzero(step.model.predict(X) != y) == step.errors


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "either lam or C"),
        ({"lam": 1, "C": 1}, "either lam or C"),
        ({"C": 0}, "C must be greater than 0"),
        ({"C": "1"}, "C must be a finite number"),
        ({"C": 1e308}, "C must be between"),
        ({"C": 1e-320}, "C must be between"),
    ],
)
def test_a_wrong_c_is_refused_by_its_name(given, cause):
    with pytest.raises(core.InvalidInput, match=cause):
        core.fit_svm(X, y, **given)
