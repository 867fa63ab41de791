import numpy as np
import pytest
from scipy.optimize import linprog, nnls

from core import NotSeparable, fit_svm, mistake_bound
from core.geometry.basis import Basis


def test_the_basis_follows_points_in_and_out():
    stream = np.random.RandomState(0)
    points, members = stream.randn(60, 25), []
    basis = Basis(points)
    for _ in range(300):
        members = [i for i in members if stream.rand() > 0.15][:22]
        assert basis.follow(members)
        members += stream.permutation(np.setdiff1d(np.arange(60), members))[:2].tolist()
        assert basis.follow(members)
        assert pytest.approx(np.eye(len(members)), abs=1e-12) == basis.Q.T @ basis.Q
        assert points[members].T @ basis.mixes == pytest.approx(basis.Q, abs=1e-10)


def test_a_point_in_the_span_is_refused():
    assert not Basis(np.array([[1.0, 0, 0], [0, 1, 0], [1, 1, 0]])).follow([0, 1, 2])


@pytest.mark.parametrize("seed", range(12))
def test_many_features_get_the_verdict_of_a_linear_program_and_the_best_margin(seed):
    # With twice as many random points as features, either verdict is as likely.
    stream = np.random.RandomState(seed)
    X, y = stream.randn(102, 50), stream.choice([-1.0, 1.0], 102)
    signed = y[:, None] * np.column_stack([X, np.ones(102)])
    if linprog(np.zeros(51), -signed, -np.ones(102), bounds=(None, None)).success:
        weights, _ = nnls(np.vstack([signed.T, np.ones(102)]), np.eye(52)[-1])
        rho = np.linalg.norm(weights @ signed) / weights.sum()
        assert mistake_bound(X, y).rho == pytest.approx(rho, rel=1e-6)
        assert fit_svm(X, y, 0).status == "optimal"
    else:
        with pytest.raises(NotSeparable) as refusal:
            fit_svm(X, y, 0)
        assert (refusal.value.weights * y) @ X == pytest.approx(np.zeros(50), abs=1e-12)
