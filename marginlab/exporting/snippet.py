"""Python that repeats the frame shown, with `core` and scikit-learn. It holds no user's text."""

import math
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import numpy as np

import core
from core.solvers.mistakes import MistakeStep
from core.solvers.perceptron import KeptStep
from core.steps import Step
from marginlab.scene.labels import class_labels
from marginlab.scene.setup import Setup
from marginlab.views.timeline import Call, Result, State
from marginlab.views.view import NoRun, View

_MOST_NUMBERS_INLINE = 2000
_SVC_KERNELS: dict[type, str] = {
    core.Linear: 'kernel="linear"',
    core.Polynomial: 'kernel="poly", degree={k.degree}, gamma={k.gamma}, coef0={k.coef0}',
    core.RBF: 'kernel="rbf", gamma={k.gamma}',
}
# SVC holds its kernel in float32. Where the terms of f are larger than this, it misses or stalls.
_SVC_REACH = 1e5


def python_code(view: View[Any], setup: Setup) -> str:
    try:
        run = view.run(setup)
    except NoRun as obstacle:
        return _program(setup, obstacle.call, _refusal(obstacle.call))
    state = run.state_at(setup.scene.step)
    if setup.all_classes:
        return _program(setup, state.call, *_many_classes(setup, state))
    return _program(setup, state.call, _with_core(setup, state), _with_scikit_learn(setup, state))


def _program(setup: Setup, call: Call | None, ours: str, *more: str) -> str:
    modules = {_module(call.function) if call else "core"}
    if kernel := call and call.options.get("kernel"):
        modules.add(home := _module(type(kernel)))
        ours = f"kernel = {home}.{kernel!r}\n{ours}"
    # Importing one of its modules imports `core` too.
    imports = "\n".join(f"import {name}" for name in sorted(modules - {"core"}) or ["core"])
    if setup.notation.adds_offset:
        ours = (
            setup.spell(
                "# In core, f = w.x - b. So your $w$ is model.w and your $b$ is -model.b.\n"
            )
            + ours
        )
    parts = ["import numpy as np", imports, _data(setup), ours, *filter(None, more)]
    return "\n\n".join(parts) + "\n"


def _module(named: Callable[..., object]) -> str:
    """Where a user finds this function or class."""
    return "core" if getattr(core, named.__name__, None) is named else named.__module__


def _data(setup: Setup) -> str:
    if in_file := setup.X.size > _MOST_NUMBERS_INLINE:
        source = "# Save the points first, with Share > Points (CSV).\n"
        source += (
            'rows = np.loadtxt("marginlab-points.csv", delimiter=",", skiprows=1, encoding="utf-8")'
        )
    else:
        rows = "".join(f"    {row},\n" for row in setup.points.rows())
        source = f"rows = np.array([\n{rows}])"
    source += "\nX, y = rows[:, :-1], rows[:, -1]"
    if setup.all_classes:
        source += "\ny = np.where(y == -1, 1, y - 1).astype(int)  # the classes, counted from 0"
    elif in_file and (sides := setup.sides):
        positive, negative = class_labels(np.array([sides.positive, sides.negative or 0]))
        if sides.negative is not None:
            source += f"\nkept = np.isin(y, [{positive:g}, {negative:g}])\nX, y = X[kept], y[kept]"
        source += f"\ny = np.where(y == {positive:g}, 1, -1)"
    if scaling := setup.standardizer:
        source += (
            "\n# These are standardised. For raw points Z, use model.decision((Z - mean) / scale)."
            f"\nmean = np.array({scaling.mean.tolist()})"
            f"\nscale = np.array({scaling.scale.tolist()})"
        )
    return source


def _spelled(call: Call) -> str:
    options = (
        f"{name}={name if name == 'kernel' else repr(v)}" for name, v in call.options.items()
    )
    return f"{_module(call.function)}.{call.function.__name__}({', '.join(['X, y', *options])})"


def _refusal(call: Call) -> str:
    return (
        f"try:\n    {_spelled(call)}\nexcept core.NotSeparable as evidence:\n"
        "    print(evidence, evidence.point)"
    )


def _with_core(setup: Setup, state: State[Result]) -> str:
    result = state.result
    if state.call is None:
        line = state.model(setup)
        assert line.w is not None
        return (
            f"from core.losses import objective\n\n"
            f"model = core.LinearModel(np.array({line.w.tolist()}), {line.b!r})\n"
            f'print(objective(model, X, y, {setup.lam}, "hinge"), model.w, model.b)'
        )
    if not isinstance(result, Step):
        return (
            f"fit = {_spelled(state.call)}\nmodel = core.without_noise(fit.model, X)\n"
            "print(fit.status, fit.gap, model.w, model.b)"
        )
    exact = isinstance(result, MistakeStep)
    code = (
        f"run = core.record({_spelled(state.call)}, max_steps={state.t})\n"
        f"model = {'run.last.model' if exact else 'core.without_noise(run.last.model, X)'}\n"
        "print(run.stop.status, run.last.t, model.w, model.b)"
    )
    if isinstance(result, KeptStep):
        code += '\nprint("PLA is at", run.last.current.model.w, run.last.current.model.b)'
    return code


def _many_classes(setup: Setup, state: State[Result]) -> tuple[str, str]:
    """With `core`, and with scikit-learn."""
    call, result = state.call, state.result
    assert call
    if not isinstance(result, core.MulticlassFit):
        return (
            f"run = core.record({_spelled(call)}, max_steps={state.t})\nmodel = run.last.model\n"
            "print(run.stop.status, run.last.t, run.last.weights)",
            "# scikit-learn's Perceptron trains each class against the rest, which is not this.",
        )
    errors = "({}.predict(X) != y).sum()".format
    ours = f"fit = {_spelled(call)}\nmodel = fit.model\nprint(fit.status, {errors('model')})"
    setting, peer = _svc_parts(setup, call, result.fits)
    if not peer:
        return ours, setting
    if result.model.scheme == "ovr":
        setting = f"from sklearn.multiclass import OneVsRestClassifier\n{setting}"
        peer = f"OneVsRestClassifier({peer})"
    lead = "# The same in scikit-learn, whose C is 1/(2 n lam)."
    return ours, f"{lead}\n{setting}\npeer = {peer}.fit(X, y)\nprint({errors('peer')})"


def _with_scikit_learn(setup: Setup, state: State[Result]) -> str:
    """Only where it gives the same model. Otherwise a comment says why it would not."""
    call, result = state.call, state.result
    if call is None:
        return ""
    if isinstance(result, core.Fit):
        return _svc(setup, call, result)
    if call.function is core.pla and isinstance(result, MistakeStep) and not result.errors:
        return _perceptron(setup, call, state.t)
    missing = {
        "pocket": "pocket",
        "averaged": "average like this one",
        "kernel_perceptron": "kernel perceptron",
    }
    return (
        f"# scikit-learn has no {missing.get(call.function.__name__, 'way to stop at this step')}."
    )


def _perceptron(setup: Setup, call: Call, updates: int) -> str:
    options = call.options
    if (options["order"], options["sign0"]) != ("cyclic", "mistake"):
        return "# scikit-learn's Perceptron has only the default order and sign(0)."
    if options.keys() & {"start", "first"}:
        return "# scikit-learn's Perceptron starts from 0, at the first point."
    if setup.y.min() == setup.y.max():
        return "# scikit-learn's Perceptron needs both classes."
    in_binary = not np.modf(1024 * np.append(setup.X, options["rate"]))[0].any()
    if not in_binary and any(step.score == 0 for step in islice(call.on(setup), 2, None)):
        return "# A point scores exactly 0 on the way, which scikit-learn may round either way."
    return (
        "# The same in scikit-learn, whose intercept is -b.\n"
        "from sklearn.linear_model import Perceptron\n\n"
        f"peer = Perceptron(eta0={options['rate']}, shuffle=False, tol=None, "
        f"max_iter={updates + 1}{', fit_intercept=False' * ('bias' in options)}).fit(X, y)\n"
        "print(peer.coef_[0], -peer.intercept_[0])"
    )


def _svc(setup: Setup, call: Call, fit: core.Fit) -> str:
    setting, peer = _svc_parts(setup, call, [fit])
    if not peer:
        return setting
    w = "peer.coef_[0], " if call.options["kernel"] == core.LINEAR else ""
    return (
        "# The same in scikit-learn, whose C is 1/(2 n lam) and whose intercept is -b.\n"
        f"{setting}\npeer = {peer}.fit(X, y)\nprint({w}-peer.intercept_[0])"
    )


def _svc_parts(setup: Setup, call: Call, fits: Sequence[core.Fit]) -> tuple[str, str]:
    """The lines that lead up to an SVC, and the SVC. Or else a comment on why not, and nothing."""
    kernel, lam = call.options["kernel"], call.options["lam"]
    if any(fit.status != "optimal" for fit in fits):
        return "# No optimum is proved here, so scikit-learn's SVC would give another model.", ""
    if max(fit.c.sum() for fit in fits) * kernel.diagonal(setup.X).max() > _SVC_REACH:
        return "# scikit-learn's SVC is not accurate with numbers as large as this fit needs.", ""
    named = _SVC_KERNELS.get(type(kernel), "kernel=kernel").format(k=kernel)
    C = f"C = {setup.scene.C or f'1 / (2 * len(y) * {lam})'}"
    if not lam:
        power = math.ceil(math.log10(max(fit.c.max() for fit in fits))) + 1
        C = f"C = 1e{power}  # above every c, as for a hard margin"
    return f"from sklearn.svm import SVC\n\n{C}", f"SVC(C=C, {named}, tol=1e-6)"
