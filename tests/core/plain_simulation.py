"""The courses' experiments, written from their descriptions with nothing from `core`.

Points have the constant 1 first. Each function returns a column of values for each quantity.
"""

import clarabel
import numpy as np
from scipy import sparse

TEST_POINTS = 5000


def with_constant(X):
    return np.column_stack([np.ones(len(X)), X])


def error(w, X, y):
    return np.mean(np.sign(X @ w) != y)


def pla_weights(X, y, rng):
    """Every w of a run that corrects a random mistake each time."""
    w = np.zeros(X.shape[1])
    yield w
    while len(wrong := (np.sign(X @ w) != y).nonzero()[0]):
        i = wrong[int(rng.random() * len(wrong))]
        w = w + y[i] * X[i]
        yield w


def hard_margin(X, y):
    """Minimise ½‖w‖², leaving out the constant's weight, with every y w·x ≥ 1."""
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    P, A = sparse.csc_matrix(np.diag([0.0, 1, 1])), sparse.csc_matrix(-y[:, None] * X)
    cones = [clarabel.NonnegativeConeT(len(y))]
    solution = clarabel.DefaultSolver(P, np.zeros(3), A, -np.ones(len(y)), cones, settings).solve()
    assert str(solution.status) == "Solved"
    # At the optimum each constraint has either a multiplier or some slack.
    return np.array(solution.x), np.sum(np.array(solution.z) > solution.s)


def learning_from_data(n, runs, rng):
    """PLA's updates and test error, whether the SVM's error is less, and its support vectors."""
    updates, errors, wins, support_vectors = [], [], [], []
    for _ in range(runs):
        target = np.cross(*with_constant(rng.uniform(-1, 1, (2, 2))))
        X, test_X = (with_constant(rng.uniform(-1, 1, (m, 2))) for m in (n, TEST_POINTS))
        y, test_y = np.sign(X @ target), np.sign(test_X @ target)
        weights = list(pla_weights(X, y, rng))
        updates.append(len(weights) - 1)
        errors.append(error(weights[-1], test_X, test_y))
        if y.min() < y.max():
            w, support = hard_margin(X, y)
            wins.append(error(w, test_X, test_y) < errors[-1])
            support_vectors.append(support)
    return updates, errors, wins, support_vectors


def updates_in_shuffled_cycles(X, y, runs, rng):
    counts = []
    for _ in range(runs):
        w, order, updates, before = np.zeros(X.shape[1]), rng.permutation(len(y)), 0, None
        while updates != before:
            before = updates
            for i in order:
                if y[i] * (w @ X[i]) <= 0:
                    w, updates = w + y[i] * X[i], updates + 1
        counts.append(updates)
    return counts


def pocket_and_last_errors(X, y, test_X, test_y, runs, rng):
    """The test errors after 50 updates."""
    pocket, last = [], []
    for _ in range(runs):
        weights = [w for _, w in zip(range(51), pla_weights(X, y, rng), strict=False)]
        pocket.append(error(min(weights, key=lambda w: error(w, X, y)), test_X, test_y))
        last.append(error(weights[-1], test_X, test_y))
    return pocket, last
