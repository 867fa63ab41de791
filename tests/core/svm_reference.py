"""Kernels and the duality gap straight from their formulas, in extended precision."""

import numpy as np

from core import RBF, Laplacian, Linear, Polynomial


def gram(kernel, X, Z):
    X, Z = X.astype(np.longdouble), Z.astype(np.longdouble)
    match kernel:
        case Linear():
            return X @ Z.T
        case Polynomial():
            return (kernel.gamma * (X @ Z.T) + kernel.coef0) ** kernel.degree
        case RBF():
            return np.exp(-kernel.gamma * ((X[:, None] - Z) ** 2).sum(axis=2))
        case Laplacian():
            return np.exp(-kernel.gamma * np.abs(X[:, None] - Z).sum(axis=2))
    return np.tanh(kernel.gamma * (X @ Z.T) + kernel.coef0)


def assert_optimal(fit, X, y, kernel):
    """c is feasible, and its D is within 1e-8 of J for the model as a user evaluates it."""
    assert fit.status == "optimal", fit.message
    weights, margins = (fit.c * y).astype(np.longdouble), y * fit.model.decision(X)
    assert fit.c.min() >= 0 and fit.c.max() <= fit.C
    assert abs(weights.sum()) <= 1e-13 * fit.c.sum()
    if isinstance(kernel, Linear):
        dual_w = weights @ (X.astype(np.longdouble) - X[0])
        square, dual_square = fit.model.w @ fit.model.w, dual_w @ dual_w
    else:
        support = X[fit.support]
        square = dual_square = (
            weights[fit.support] @ gram(kernel, support, support) @ weights[fit.support]
        )
    dual = fit.c.sum() - dual_square / 2
    if fit.lam:
        primal, dual = np.maximum(0, 1 - margins).mean() + fit.lam * square, 2 * fit.lam * dual
    else:
        assert margins.min() >= 1 - 1e-8
        primal = square / 2
    assert abs(primal - dual) <= 1e-8 * primal
    assert abs(fit.objective - primal) <= 1e-8 * primal
    assert np.allclose(fit.margins, margins, atol=1e-7)
    assert (fit.c[fit.states > 0] == 0).all() and (fit.c[fit.states < 0] == fit.C).all()
    assert np.allclose(margins[fit.states == 0], 1, atol=1e-6)
