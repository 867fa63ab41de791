"""Training for `marginlab fit`. Every model gives an `Outcome`."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import Any

import core
from core.checking.rounded import entries, rounded
from core.exact import ExactFit, Uniqueness, exact_fit, uniqueness
from core.geometry.separability import NotSeparableThroughOrigin
from core.notation import NOTATIONS, with_symbols
from core.objective import lambda_for, upper_bound
from core.problem import Floats
from core.risk import misclassified
from core.rounding import decision_noise
from core.solvers.epochs import AVERAGED_EPOCHS, AveragedStep
from core.solvers.mistakes import mistake_limits
from core.solvers.perceptron import PerceptronStep
from core.steps import Solver
from marginlab.cli.files import Data
from marginlab.cli.options import DEFAULT_LAMBDA, DEFAULT_ORDER, DEFAULT_STEPS, chosen_kernel
from marginlab.cli.progress import progress
from marginlab.exporting.spreadsheet import TraceRow, model_cells, trace_rows
from marginlab.reading import Selection
from marginlab.scene.limits import check_size
from marginlab.views.svm.advice import advice

MOST_STEP_ROWS = 2000
# For a run that has no bound, and may end all the same.
UNBOUNDED_STEPS = 10_000
NEEDS_SLACK = "A soft margin (--lambda or --C) always has a solution."


@dataclass(frozen=True)
class Outcome:
    """`setting` and `message` have symbols yet to be spelled."""

    setting: str
    status: str
    message: str
    model: core.Model | None = None
    figures: dict[str, float | None] = field(default_factory=dict)  # by their JSON keys
    steps: list[TraceRow] | None = None
    counts: Sequence[int] | None = None
    fit: core.Fit | None = None
    exact: ExactFit | None = None
    unique: Uniqueness | None = None
    # Of more than two classes, as the JSON has them
    classifiers: list[dict[str, Any]] = field(default_factory=list)
    confusion: dict[str, list[list[int]]] = field(default_factory=dict)


def svm_setting(options: argparse.Namespace, X: Floats) -> tuple[float, core.Kernel]:
    """λ as `core` takes it, and the kernel."""
    kernel, given = chosen_kernel(options), getattr(options, "lambda")
    check_size(len(X), X.shape[1], kernel=kernel != core.LINEAR)
    if options.hard:
        return 0.0, kernel
    if options.C is not None:
        return lambda_for(len(X), options.C), kernel
    factor = NOTATIONS[options.notation].lam_factor
    return DEFAULT_LAMBDA if given is None else given / factor, kernel


def svm_words(options: argparse.Namespace, n: int, lam: float, kernel: core.Kernel) -> str:
    notation = NOTATIONS[options.notation]
    penalty = [f"λ = {notation.lam_factor * lam:.7g}", f"C = {upper_bound(n, lam):.7g}"]
    return ", ".join(
        [
            "SVM",
            *(penalty[notation.uses_C :] if lam else ["hard margin"]),
            f"{options.kernel or 'linear'} kernel",
            *(f"{name} = {getattr(kernel, name):g}" for name in kernel.parameters()),
        ]
    )


def fit_svm(options: argparse.Namespace, data: Data) -> Outcome:
    X, y = data.training.X, data.training.y
    lam, kernel = svm_setting(options, X)
    setting = svm_words(options, len(y), lam, kernel)
    with progress(lambda: f"Fitting the SVM to {len(y):,} points"):
        try:
            fit = core.fit_svm(X, y, lam, kernel=kernel)
        except core.NotSeparable as evidence:
            return Outcome(setting, "not_separable", f"{_explain(evidence)} {NEEDS_SLACK}")
        model = core.without_noise(fit.model, X, fit.margins)
        figures = {
            "train_errors": int(misclassified(fit.margins, decision_noise(fit.margins)).sum()),
            "test_errors": _test_errors(model, data.test, "mistake"),
            # Without a feature space there is no ‖w‖ to go into these.
            "margin": 1 / fit.norm if fit.norm and fit.gap is not None else None,
            "objective": None if fit.gap is None else fit.objective,
            "gap": fit.gap,
            "support_vectors": len(fit.support),
        }
        exact = exact_fit(data.typed if kernel == core.LINEAR else X, y, fit, data.map)
    message = with_symbols(fit.message) or "The duality gap proves that this is the optimum."
    if fit.status == "optimal":
        remedy = advice(X, y, kernel, fit, "add --standardize")
        message += " It is $w$ = 0, with no boundary." * (not fit.norm) + (remedy and f" {remedy}")
    unique = uniqueness(X, y, fit, exact) if fit.status == "optimal" else None
    return Outcome(
        setting, fit.status, message, model, figures, fit=fit, exact=exact, unique=unique
    )


def perceptron_options(options: argparse.Namespace) -> dict[str, Any]:
    """As `core` takes them."""
    in_epochs = options.epochs or options.first or options.visits
    given = {
        "order": options.order or ("cyclic" if in_epochs else DEFAULT_ORDER[options.model]),
        "seed": options.seed or 0,
        "sign0": options.sign0 or "mistake",
        "bias": not options.no_bias,
        "start": None,
        "rate": options.rate or 1.0,
        "first": (options.first or 1) - 1,
        "epochs": options.epochs or (AVERAGED_EPOCHS if options.model == "averaged" else None),
    }
    if options.start is not None:
        given["start"] = rounded(entries(options.start, "--start"), "--start").values
    return given


def step_budget(options: argparse.Namespace) -> int:
    usual = DEFAULT_STEPS["pla" if options.epochs else options.model]
    return usual if options.max_steps is None else int(options.max_steps)


def fit_perceptron(options: argparse.Namespace, data: Data) -> Outcome:
    X, y, given = data.training.X, data.training.y, perceptron_options(options)
    setting, budget = _perceptron_setting(options, given), step_budget(options)
    solver = getattr(core, options.model)(X, y, **given)

    figures: dict[str, float | None] = {}
    verdict = None
    if options.model == "pla":
        try:
            with progress(lambda: "Finding the mistake bound"):
                variant = {name: given[name] for name in ("bias", "start", "rate")}
                bound = core.mistake_bound(X, y, **variant)
            figures = {"radius": bound.radius, "rho": bound.rho, "bound": bound.updates}
        except core.NotSeparable as evidence:
            verdict = f"{_explain(evidence)} PLA would never stop."
            if options.max_steps is options.epochs is None:
                # With no bias, a point on the line that counts as right can't be moved off it.
                budget = UNBOUNDED_STEPS
                may_end = options.no_bias and given["sign0"] != "mistake"
                if not may_end or not _converges(core.pla(X, y, **given), budget):
                    remedy = "Try --model pocket, or stop it with --max-steps or --epochs."
                    return Outcome(setting, "not_separable", f"{verdict} {remedy}")

    updates = 0

    def watched() -> Solver[PerceptronStep]:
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
        steps = _visit_rows(X, y, given, run.last.t) if options.visits else steps
    figures |= {
        "updates": run.last.t,
        "train_errors": run.last.errors,
        "test_errors": _test_errors(run.last.model, data.test, given["sign0"]),
    }
    status, message = run.stop.status, run.stop.message
    if status == "step_limit" and updates > budget:
        message = "The updates are used up; --max-steps allows more."
    if verdict and status != "converged":
        status, message = "not_separable", f"{verdict} These are its last weights."
    elif isinstance(run.last, AveragedStep):
        message += f" The weights are the mean over {run.last.visits:,} visits."
    elif status == "step_limit" and options.model == "pla":
        message += " The classes can be separated, so PLA will stop within the bound."
    elif status == "step_limit":
        message += " These are the best weights so far."
    return Outcome(
        setting, status, message, run.last.model, figures, steps, run.last.counts.tolist()
    )


def _converges(solver: Solver[PerceptronStep], budget: int) -> bool:
    return core.record(solver, max_steps=budget, keep=2).stop.status == "converged"


def _perceptron_setting(options: argparse.Namespace, given: dict[str, Any]) -> str:
    name = {"pla": "PLA", "pocket": "Pocket", "averaged": "Averaged perceptron"}[options.model]
    parts = [name, f"order {given['order']}", f"sign0 {given['sign0']}"]
    parts += ["no bias"] if options.no_bias else []
    shown = {"start": options.start, "rate": options.rate, "first": options.first}
    shown["epochs"] = given["epochs"]
    return ", ".join(parts + [f"{key} {value}" for key, value in shown.items() if value])


def _visit_rows(X: Floats, y: Floats, given: dict[str, Any], updates: int) -> list[TraceRow]:
    """The first ones, with PLA's own weights."""
    visits = takewhile(lambda visit: visit.step.t <= updates, core.visits(X, y, **given))
    return [
        {"epoch": visit.epoch, "point": visit.index + 1, "score": visit.score, "t": visit.step.t}
        | model_cells(visit.step.model)
        for visit in islice(visits, MOST_STEP_ROWS)
    ]


def _test_errors(model: core.Model, test: Selection | None, sign0: str) -> int | None:
    if test is None:
        return None
    return int(misclassified(test.y * model.decision(test.X), mistake_limits(test.y, sign0)).sum())


def _explain(evidence: core.NotSeparable) -> str:
    if (
        evidence.point is None
        or isinstance(evidence, NotSeparableThroughOrigin)
        or len(evidence.point) > 10
    ):
        return str(evidence)
    return f"{evidence} Both hold ({', '.join(f'{x:.6g}' for x in evidence.point)})."
