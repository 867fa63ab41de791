import math

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge

from core.datasets import make_dataset
from core.kernels import LINEAR, RBF, Polynomial, Sigmoid
from core.losses import FITTED_LOSSES, LOSSES, fit_loss, objective
from core.model import LinearModel
from core.problem import InvalidInput
from core.svm import fit_svm


def test_losses_at_known_margins():
    margins = np.array([-1000.0, 0, 0.5, 1000])
    assert {name: list(loss.of(margins)) for name, loss in LOSSES.items()} == {
        "zero-one": [1, 1, 0, 0],
        "perceptron": [1000, 0, 0, 0],
        "hinge": [1001, 1, 0.5, 0],
        "logistic": pytest.approx([1000, math.log(2), math.log(1 + math.exp(-0.5)), 0]),
        "square": [1001**2, 1, 0.25, 999**2],
    }


@pytest.mark.parametrize("name", ["outlier", "separable"])
@pytest.mark.parametrize("lam", [1e-6, 0.01, 100])
def test_linear_fits_agree_with_scikit_learn(name, lam):
    X, y = make_dataset(name, 41)
    logistic = LogisticRegression(alpha=2 * 41 * lam, solver="newton-cholesky", tol=1e-12)
    for loss, reference in {"logistic": logistic, "square": Ridge(41 * lam)}.items():
        model, reference = fit_loss(X, y, lam, loss), reference.fit(X, y)
        expected = np.append(reference.coef_, -reference.intercept_)
        assert [*model.w, model.b] == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("loss", ["logistic", "square"])
@pytest.mark.parametrize("kernel", [RBF(1), RBF(0.01), Polynomial(3)])
def test_kernel_fits_have_no_slope_left(loss, kernel):
    X, y = make_dataset("moons", 50, noise=0.5)
    model = fit_loss(X, y, 0.001, loss, kernel)
    margins = y * model.decision(X)
    slopes = y * (2 * margins - 2 if loss == "square" else (np.tanh(margins / 2) - 1) / 2) / 50
    assert slopes.sum() == pytest.approx(0, abs=1e-8)
    assert kernel(X, X) @ (slopes + 0.002 * model.weights) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("loss", FITTED_LOSSES)
def test_no_line_drawn_by_hand_beats_the_fit(loss):
    X, y = make_dataset("outlier")
    best = fit_loss(X, y, 0.01, loss)
    for nudge in np.random.default_rng(0).normal(size=(30, 3)) / 100:
        line = LinearModel(best.w + nudge[:2], best.b + nudge[2])
        assert objective(line, X, y, 0.01, loss) > objective(best, X, y, 0.01, loss)


@pytest.mark.parametrize("kernel", [LINEAR, RBF(1), Polynomial(2)])
def test_the_hinge_objective_is_the_svms(kernel):
    X, y = make_dataset("overlap")
    fit = fit_svm(X, y, 0.01, kernel)
    assert objective(fit.model, X, y, 0.01, "hinge") == pytest.approx(fit.objective)


@pytest.mark.parametrize("loss", ["logistic", "square"])
@pytest.mark.parametrize(("scale", "shift"), [(1, 1e7), (1e6, 0), (1e-6, 0)])
def test_units_and_origin_do_not_matter(loss, scale, shift):
    X, y = make_dataset("overlap")
    X = np.column_stack([X, X[:, 0]])
    moved = fit_loss(X * scale + shift, y, 0.01 * scale**2, loss).decision(X * scale + shift)
    assert moved == pytest.approx(fit_loss(X, y, 0.01, loss).decision(X), abs=1e-6)


@pytest.mark.parametrize("kernel", [LINEAR, RBF(), Polynomial(2, 1, 0)])
def test_points_on_one_spot_give_the_log_odds(kernel):
    model = fit_loss(np.zeros((3, 2)), [1, 1, -1], 0.1, "logistic", kernel)
    assert model.decision([[0, 0]]) == pytest.approx([math.log(2)])


@pytest.mark.parametrize(
    ("lam", "loss", "kernel"),
    [(0, "logistic", LINEAR), (1, "zero-one", LINEAR), *((1, f, Sigmoid()) for f in FITTED_LOSSES)],
)
def test_fits_with_no_minimum_are_refused(lam, loss, kernel):
    with pytest.raises(InvalidInput):
        fit_loss(*make_dataset("moons"), lam, loss, kernel)
