"""Training for `marginlab fit` on more than two classes."""

import argparse

import numpy as np

import core
from core.multiclass import SCHEMES, ClassesNotSeparable, confusion_matrix
from core.notation import with_symbols
from marginlab.cli.files import Data
from marginlab.cli.models import (
    MOST_STEP_ROWS,
    NEEDS_SLACK,
    UNBOUNDED_STEPS,
    Outcome,
    step_budget,
    svm_setting,
    svm_words,
)
from marginlab.cli.progress import progress
from marginlab.exporting.spreadsheet import trace_rows
from marginlab.scene.labels import THE_REST, side_names

_FOR_TWO_CLASSES = ("sign0", "visits", "no_bias", "start", "rate", "first", "epochs")


def fit_svms(options: argparse.Namespace, data: Data) -> Outcome:
    training, scheme = data.training, options.multiclass or "ovo"
    lam, kernel = svm_setting(options, training.X)
    setting = f"{svm_words(options, len(training.y), lam, kernel)}, {SCHEMES[scheme].lower()}"
    with progress(lambda: f"Fitting the SVMs to {len(training.y):,} points"):
        try:
            fit = core.fit_multiclass(training.X, training.indices, lam, kernel, multiclass=scheme)
        except ClassesNotSeparable as evidence:
            present = np.unique(training.indices)
            pair = (THE_REST if k is None else training.classes[present[k]] for k in evidence.sides)
            setting += f"; it fails for {' against '.join(pair)}"
            return Outcome(setting, "not_separable", f"{evidence} {NEEDS_SLACK}")
        figures = {"gap": fit.worst.gap, "support_vectors": len(fit.support)}
        proof = "The duality gap of each classifier proves that it is the optimum."
        outcome = Outcome(
            setting, fit.status, with_symbols(fit.worst.message) or proof, None, figures
        )
        _score(outcome, fit.model, data)
    for row, each in zip(outcome.classifiers, fit.fits, strict=True):
        row |= {"status": each.status, "gap": each.gap, "support_vectors": len(each.support)}
    return outcome


def fit_perceptron(options: argparse.Namespace, data: Data) -> Outcome:
    for name in _FOR_TWO_CLASSES:
        if vars(options)[name] is not None:
            flag = name.replace("_", "-")
            raise core.InvalidInput(f"--{flag} is for two classes. Choose them with --positive.")
    X, y, order = data.training.X, data.training.indices, options.order or "cyclic"
    setting, bound, verdict = f"Multiclass perceptron, order {order}", None, ""
    try:
        with progress(lambda: "Finding the mistake bound"):
            bound = core.multiclass_bound(X, y)
    except core.NotSeparable:
        verdict = "No weights get every point right, so the perceptron would never stop."
        if options.max_steps is None:
            return Outcome(setting, "not_separable", f"{verdict} Stop it with --max-steps.")
    budget = step_budget(options) if bound or options.max_steps is not None else UNBOUNDED_STEPS
    with progress(lambda: "Updating"):
        solver = core.multiclass_perceptron(X, y, order, options.seed or 0)
        run = core.record(solver, max_steps=budget, keep=MOST_STEP_ROWS if options.steps else 2)
    status, message = run.stop.status, run.stop.message
    if verdict:
        status, message = "not_separable", f"{verdict} These are its last weights."
    elif status == "step_limit":
        message = "The updates are used up; --max-steps allows more."
    steps = trace_rows(run.steps) if options.steps else None
    outcome = Outcome(
        setting, status, message, None, {"updates": run.last.t, "bound": bound}, steps
    )
    _score(outcome, run.last.model, data)
    return outcome


def _score(outcome: Outcome, model: core.MulticlassModel, data: Data) -> None:
    """Adds the errors, the confusion matrices and the classifiers."""
    names = data.training.classes
    for key, points in (("train", data.training), ("test", data.test)):
        if points:
            counts = confusion_matrix(points.indices, model.predict(points.X), len(names))
            outcome.figures[f"{key}_errors"] = int(counts.sum() - counts.trace())
            outcome.confusion[key] = counts.tolist()
    for sides, binary in zip(model.sides, model.models, strict=True):
        w = None if binary.w is None else (binary.w + 0.0).tolist()
        outcome.classifiers.append(
            {"sides": side_names(model, sides, names), "w": w, "b": binary.b + 0.0}
        )
