"""Python that repeats a page's fit, with `core` and with scikit-learn. No user's text is in it."""

import core
from marginlab.ask import Ask
from marginlab.exporting.subject import Subject

_MOST_NUMBERS_INLINE = 2000
_SVC_KERNELS: dict[type, str] = {
    core.Linear: 'kernel="linear"',
    core.Polynomial: 'kernel="poly", degree={k.degree}, gamma={k.gamma}, coef0={k.coef0}',
    core.RBF: 'kernel="rbf", gamma={k.gamma}',
    core.Sigmoid: 'kernel="sigmoid", gamma={k.gamma}, coef0={k.coef0}',
}


def python_code(subject: Subject) -> str:
    options = dict(subject.options)
    kernel = options.pop("kernel", None)
    arguments = ", ".join(["X, y", *(f"{name}={value!r}" for name, value in options.items())])
    modules, setting = "import core", ""
    if kernel:
        home = "core" if hasattr(core, type(kernel).__name__) else type(kernel).__module__
        modules, setting = f"import {home}", f"kernel = {home}.{kernel!r}\n"
        arguments += ", kernel=kernel"
    call = f"core.{subject.function}({arguments})"
    if subject.budget:
        ours = f"run = core.record({call}, max_steps={subject.budget})\nmodel = run.last.model\n"
        ours += "print(run.stop.message, model.w, model.b)"
    else:
        ours = (
            f"fit = {call}\nmodel = fit.model\nprint(fit.status, fit.objective, model.w, model.b)"
        )
    parts = [f"import numpy as np\n\n{modules}", _data(subject.ask), setting + ours]
    return "\n\n".join([*parts, _scikit_learn(subject)]) + "\n"


def _data(ask: Ask) -> str:
    if ask.X.size > _MOST_NUMBERS_INLINE:
        source = "# Save the points first, with Share > Points (CSV).\n"
        source += (
            'rows = np.loadtxt("marginlab-points.csv", delimiter=",", skiprows=1, encoding="utf-8")'
        )
    else:
        rows = "".join(f"    {row},\n" for row in ask.points.rows())
        source = f"rows = np.array([\n{rows}])"
    return source + "\nX, y = rows[:, :-1], rows[:, -1]"


def _scikit_learn(subject: Subject) -> str:
    options = subject.options
    if subject.function == "kernel_perceptron":
        return "# scikit-learn has no kernel perceptron."
    if subject.function == "pla":
        note = "# The same in scikit-learn, whose intercept is -b."
        if (options["order"], options["sign0"]) != ("cyclic", "mistake"):
            note = "# scikit-learn has only the default order and sign(0), so its line may differ."
        passes = subject.run().last.t + 1
        return (
            f"{note}\nfrom sklearn.linear_model import Perceptron\n\n"
            f"peer = Perceptron(eta0={options['rate']}, shuffle=False, tol=None, "
            f"max_iter={passes}).fit(X, y)\n"
            "print(peer.coef_[0], -peer.intercept_[0])"
        )
    kernel, lam = options["kernel"], options["lam"]
    named = _SVC_KERNELS.get(type(kernel), "kernel=kernel").format(k=kernel)
    C = f"C = 1 / (2 * len(y) * {lam})" if lam else "C = 1e8  # SVC has no true hard margin"
    return (
        "# The same in scikit-learn, whose C is 1/(2 n lam) and whose intercept is -b.\n"
        f"from sklearn.svm import SVC\n\n{C}\npeer = SVC(C=C, {named}, tol=1e-6).fit(X, y)\n"
        "print(-peer.intercept_[0])"
    )
