"""The point sets with known answers, through `core` alone."""

import argparse

import numpy as np
import pytest

import core
from core.kernels import KERNELS
from tests.known_answers import POINT_CASES, check

FLAGS = argparse.ArgumentParser()
FLAGS.add_argument("--model")
FLAGS.add_argument("--hard", action="store_true")
FLAGS.add_argument("--kernel", default="linear")
for name in ("--C", "--lambda", "--gamma", "--coef0"):
    FLAGS.add_argument(name, type=float)


def perceptron(X, y, _):
    bound = core.mistake_bound(X, y)
    run = core.record(core.pla(X, y), max_steps=1000)
    counts = {"status": run.stop.status, "updates": run.last.t, "bound": bound.updates}
    return vars(bound) | vars(run.last.model) | counts


def svm(X, y, flags):
    kind = KERNELS[flags["kernel"]]
    kernel = kind(**{name: flags[name] for name in kind.parameters()})
    lam = 0 if flags["hard"] else flags["lambda"] or 1 / (2 * len(y) * flags["C"])
    fit = core.fit_svm(X, y, lam, kernel)
    errors = np.count_nonzero(y * fit.model.decision(X) <= 0)
    counts = {"support_vectors": len(fit.support), "train_errors": errors}
    return vars(fit) | vars(fit.model) | counts


@pytest.mark.parametrize("name", POINT_CASES)
def test_known_answer(name):
    rows, words, expected = POINT_CASES[name]
    flags = vars(FLAGS.parse_args(words.split()))
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    try:
        found = (perceptron if flags["model"] == "pla" else svm)(X, y, flags)
    except core.NotSeparable:
        found = {"status": "not_separable", "bound": None}
    check(found, expected)


def test_seven_points_with_a_quadratic_kernel():
    X = [(1, 0), (0, 1), (0, -1), (-1, 0), (0, 2), (0, -2), (-2, 0)]
    fit = core.fit_svm(X, [-1, -1, -1, 1, 1, 1, 1], 0, core.Polynomial(2, 1, 1))
    Z = np.random.default_rng(0).normal(size=(20, 2))
    f = (8 * Z[:, 0] ** 2 - 16 * Z[:, 0] + 6 * Z[:, 1] ** 2 - 15) / 9
    assert fit.model.decision(Z) == pytest.approx(f, abs=1e-10)
    terms = fit.model.kernel(fit.model.support, Z)
    assert fit.model.weights @ terms - fit.model.b == pytest.approx(f)
