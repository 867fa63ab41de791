"""Training for `marginlab fit`. Every model gives an `Outcome`."""

import argparse
from dataclasses import dataclass, field

import core
from core.objective import lambda_for, upper_bound
from core.risk import misclassified
from core.rounding import decision_noise
from core.solvers.mistakes import MistakeStep, mistake_limits
from core.steps import Solver
from marginlab.cli.options import DEFAULT_LAMBDA, DEFAULT_ORDER, DEFAULT_STEPS, chosen_kernel
from marginlab.cli.progress import progress
from marginlab.exporting.spreadsheet import TraceRow, trace_rows
from marginlab.reading import Selection
from marginlab.scene.limits import check_size
from marginlab.views.svm.advice import advice

MOST_STEP_ROWS = 2000


@dataclass(frozen=True)
class Outcome:
    setting: str
    status: str
    message: str
    model: core.Model | None = None
    figures: dict[str, float | None] = field(default_factory=dict)  # by their JSON keys
    steps: list[TraceRow] | None = None


def fit_svm(options: argparse.Namespace, training: Selection, test: Selection | None) -> Outcome:
    kernel, (n, d) = chosen_kernel(options), training.X.shape
    check_size(n, d, kernel=kernel != core.LINEAR)
    lam = _lambda(options, n)
    setting = ", ".join(
        [
            f"SVM, λ = {lam:.7g}, C = {upper_bound(n, lam):.7g}" if lam else "SVM, hard margin",
            f"{options.kernel or 'linear'} kernel",
            *(f"{name} = {getattr(kernel, name):g}" for name in kernel.parameters()),
        ]
    )
    with progress(lambda: f"Fitting the SVM to {n:,} points"):
        try:
            fit = core.fit_svm(training.X, training.y, lam, kernel=kernel)
        except core.NotSeparable as evidence:
            remedy = "A soft margin (--lambda or --C) always has a solution."
            return Outcome(setting, "not_separable", f"{_explain(evidence)} {remedy}")
        model = core.without_noise(fit.model, training.X, fit.margins)
        figures = {
            "train_errors": int(misclassified(fit.margins, decision_noise(fit.margins)).sum()),
            "test_errors": _test_errors(model, test, "mistake"),
            # Without a feature space there is no ‖w‖ to go into it.
            "objective": None if fit.gap is None else fit.objective,
            "gap": fit.gap,
            "support_vectors": len(fit.support),
        }
    message = fit.message or "The duality gap proves that this is the optimum."
    if fit.status == "optimal":
        remedy = advice(training.X, training.y, kernel, fit, "add --standardize")
        message += " It is w = 0, with no boundary." * (not fit.norm) + (remedy and f" {remedy}")
    return Outcome(setting, fit.status, message, model, figures)


def fit_perceptron(
    options: argparse.Namespace, training: Selection, test: Selection | None
) -> Outcome:
    X, y, is_pla = training.X, training.y, options.model == "pla"
    order, sign0 = options.order or DEFAULT_ORDER[options.model], options.sign0 or "mistake"
    setting = f"{'PLA' if is_pla else 'Pocket'}, order {order}, sign0 {sign0}"
    solver = (core.pla if is_pla else core.pocket)(X, y, order, options.seed or 0, sign0=sign0)

    figures: dict[str, float | None] = {}
    verdict = None
    if is_pla:
        try:
            with progress(lambda: "Finding the mistake bound"):
                bound = core.mistake_bound(X, y)
            figures = {"radius": bound.radius, "rho": bound.rho, "bound": bound.updates}
        except core.NotSeparable as evidence:
            verdict = f"{_explain(evidence)} PLA would never stop."
            if options.max_steps is None:
                remedy = "Try --model pocket, or stop it with --max-steps."
                return Outcome(setting, "not_separable", f"{verdict} {remedy}")

    budget = DEFAULT_STEPS[options.model] if options.max_steps is None else options.max_steps
    updates = 0

    def watched() -> Solver[MistakeStep]:
        nonlocal updates
        try:
            while True:
                step = next(solver)
                updates = step.t
                yield step
        except StopIteration as end:
            stop: core.Stop = end.value
            return stop

    with progress(lambda: f"{updates:,} updates so far"):
        run = core.record(watched(), max_steps=budget, keep=MOST_STEP_ROWS)
        steps = trace_rows(run.steps) if options.steps else None
    figures |= {
        "updates": run.last.t,
        "train_errors": run.last.errors,
        "test_errors": _test_errors(run.last.model, test, sign0),
    }
    status, message = run.stop.status, run.stop.message
    if verdict:
        status, message = "not_separable", f"{verdict} These are its last weights."
    elif status == "step_limit":
        message = "The updates are used up; --max-steps allows more. " + (
            "The classes can be separated, so PLA will stop within the bound."
            if is_pla
            else "These are the best weights so far."
        )
    return Outcome(setting, status, message, run.last.model, figures, steps)


def _lambda(options: argparse.Namespace, n: int) -> float:
    if options.hard:
        return 0.0
    if options.C is not None:
        return lambda_for(n, options.C)
    given: float | None = getattr(options, "lambda")
    return DEFAULT_LAMBDA if given is None else given


def _test_errors(model: core.Model, test: Selection | None, sign0: str) -> int | None:
    if test is None:
        return None
    return int(misclassified(test.y * model.decision(test.X), mistake_limits(test.y, sign0)).sum())


def _explain(evidence: core.NotSeparable) -> str:
    if evidence.point is None or len(evidence.point) > 10:
        return str(evidence)
    return f"{evidence} Both hold ({', '.join(f'{x:.6g}' for x in evidence.point)})."
