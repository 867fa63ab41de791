"""The SVM's sentence, formulas and key numbers, with the user's numbers in them."""

import core
from core.model import LinearModel, Model
from core.objective import upper_bound
from core.steps import counted
from core.svm.indefinite import HARD_MARGIN_C
from marginlab.picture.frames import Reciprocal
from marginlab.picture.words import enough_digits, fact, label, num, signed, tint, vector
from marginlab.scene.setup import Setup
from marginlab.views.svm.advice import advice
from marginlab.views.svm.numbers import SvmNumbers

_STANDARDISE = "tick Standardise in Import"


def kernel_formula(kernel: core.Kernel) -> str:
    return kernel.formula.replace("^degree", "<sup>degree</sup>")


def kernel_note(setup: Setup) -> dict[str, str]:
    """The kernel's formula, for beside its control."""
    return {"kernel": f"$k$ = {kernel_formula(setup.scene.svm_kernel)}"}


def c_beside_lambda(setup: Setup) -> dict[str, Reciprocal]:
    return {"lam": Reciprocal("C", upper_bound(len(setup.y), 1.0))}


def fit_warning(setup: Setup, fit: core.Fit) -> str:
    """A sentence on what is wrong with a fit and what to change, if anything is."""
    if fit.status != "optimal":
        capped = f" Each $c_i$ is kept under {num(HARD_MARGIN_C)}."
        return f"<b>No optimum is claimed.</b> {fit.message}" + (
            capped if fit.gap is None and not fit.lam else ""
        )
    kernel = core.LINEAR if isinstance(fit.model, LinearModel) else fit.model.kernel
    remedy = advice(setup.X, setup.y, kernel, fit, _STANDARDISE)
    if fit.norm == 0:
        b = core.without_noise(fit.model, setup.X, fit.margins).b
        guess = f"every point is called {label(-b)}" if b else "f is 0 everywhere"
        return f"<b>The optimum is $w$ = 0,</b> so {guess}. {remedy}"
    return remedy and f"<b>Optimal, but of little use.</b> {remedy}"


def verdict(setup: Setup, fit: core.Fit, svm: SvmNumbers) -> str:
    if sentence := fit_warning(setup, fit):
        return sentence
    support = counted(len(svm.support), "support vector")
    inside = int((svm.states < 0).sum())
    slack = f"{counted(inside, 'point')} with slack" if inside else "no point inside"
    kind = "optimum" if fit.lam else "widest band"
    room = "" if isinstance(fit.model, LinearModel) else " in the feature space"
    width = num(svm.width, 3)
    return f"<b>The {kind}:</b> {support} hold a margin {width} wide{room}, and leave {slack}."


def objective(svm: SvmNumbers) -> str:
    hinge, size = tint("wrong", "$hinge$"), "$‖w‖$²"
    if svm.norm is None:
        return f"{hinge} = {tint('wrong', num(svm.hinge))}; with no feature space there is no $J$"
    if svm.lam == 0:
        return f"Least ½{size} with every $y$·$f$ ≥ 1: ½{size} = {tint('w', num(svm.objective))}"
    terms, working = (svm.hinge, svm.lam, svm.norm**2), ""
    if digits := enough_digits(
        svm.objective, lambda loss, lam, square: loss + lam * square, *terms
    ):
        loss, lam, square = (num(term, digits) for term in terms)
        working = f"{tint('wrong', loss)} + {tint('w', f'{lam} × {square}')} = "
    return f"$J$ = {hinge} + {tint('w', '$λ$' + size)} = {working}<b>{num(svm.objective)}</b>"


def decision(model: Model) -> str:
    b = signed(-model.b)
    if isinstance(model, LinearModel):
        w = tint("w", vector(model.w))
        return f"$f$($x$) = {tint('w', '$w$')}·$x$ − $b$ = {w}·$x$ {b}"
    return f"$f$($x$) = Σ $c_i$$y_i$ $k$($x_i$, $x$) {b}, over {len(model.weights):,} points"


def facts(svm: SvmNumbers) -> str:
    errors = len(svm.mistakes)
    return (
        fact("Width 2/$‖w‖$", "none" if svm.norm is None else num(svm.width))
        + fact("Support vectors", "–" if svm.c is None else f"{len(svm.support):,}")
        + fact("Errors", tint("wrong" if errors else "ink", f"{errors:,}"))
        + fact("Duality $gap$", "none" if svm.gap is None else num(svm.gap, 1))
    )
