"""The SVM's formulas, with the user's numbers in them."""

import numpy as np

import core
from core.model import LinearModel, Model
from core.objective import hinge, upper_bound
from core.problem import Floats, Indices
from core.steps import counted
from marginlab import blocks
from marginlab.ask import Ask
from marginlab.picture import Column, Panel, Picture
from marginlab.words import fact, label, lines, num, of_class, signed, tint, vector


def kernel_formula(kernel: core.Kernel) -> str:
    return kernel.formula.replace("^degree", "<sup>degree</sup>")


def annotate_controls(ask: Ask, picture: Picture) -> None:
    """C beside λ, and the kernel's formula beside its name."""
    picture.reciprocals["lam"] = {"label": "$C$", "product": upper_bound(len(ask.y), 1.0)}
    picture.notes["kernel"] = f"$k$ = {kernel_formula(ask.scene.svm_kernel)}"


def verdict(ask: Ask, fit: core.Fit) -> str:
    if fit.status != "optimal":
        return f"<b>No optimum is claimed.</b> {fit.message}"
    if fit.norm == 0:
        b = fit.model.b
        guess = f"every point is called {label(-b)}" if b else "f is 0 everywhere"
        return f"<b>The optimum is $w$ = 0:</b> no boundary pays for its penalty, so {guess}."
    support = counted(len(fit.support), "support vector")
    inside = int((fit.states < 0).sum())
    slack = f"{counted(inside, 'point')} with slack" if inside else "no point inside"
    kind = "widest band" if ask.scene.hard else "optimum"
    room = "" if isinstance(fit.model, LinearModel) else " in the feature space"
    width = num(2 / fit.norm, 3)
    return f"<b>The {kind}:</b> {support} hold a margin {width} wide{room}, and leave {slack}."


def objective(lam: float, margins: Floats, norm: float) -> str:
    size = "$‖w‖$²"
    if lam == 0:
        return f"Least ½{size} with every $y$·$f$ ≥ 1: ½{size} = {tint('w', num(norm**2 / 2))}"
    loss, penalty = hinge(margins), lam * norm**2
    if loss < 1e-9 * penalty:  # only the rounding of points that are on their margin
        loss = 0.0
    return (
        f"$J$ = {tint('wrong', '$hinge$')} + {tint('w', '$λ$' + size)} = "
        f"{tint('wrong', num(loss))} + {tint('w', f'{num(lam)} × {num(norm**2)}')} = "
        f"<b>{num(loss + penalty)}</b>"
    )


def decision(ask: Ask, model: Model) -> str:
    b = signed(-model.b)
    if isinstance(model, LinearModel):
        w = tint("w", vector(model.w))
        return f"$f$($x$) = {tint('w', '$w$')}·$x$ − $b$ = {w}·$x$ {b}"
    return f"$f$($x$) = Σ $c_i$$y_i$ $k$($x_i$, $x$) {b}, over {len(model.weights):,} points"


def probed(ask: Ask, fit: core.Fit) -> str:
    support, _, terms = _probe_terms(ask, fit)
    shown = [
        of_class(ask.y[i], signed(term, 3)) for i, term in zip(support[:3], terms, strict=False)
    ]
    if len(terms) > 3:
        shown.append(f"{signed(terms[3:].sum(), 3)} <small>({len(terms) - 3} more)</small>")
    value = fit.model.decision(np.array([ask.scene.probe]))[0]
    parts = " ".join([*shown, signed(-fit.model.b, 3)]).removeprefix("+ ")
    return f"$f$({tint('pocket', '$z$')}) = {parts} = <b>{num(value)}</b>"


def _probe_terms(ask: Ask, fit: core.Fit) -> tuple[Indices, Floats, Floats]:
    """The support vectors by the size of their term in f(z), with each k(xᵢ, z) and term."""
    k = ask.scene.svm_kernel(ask.X[fit.support], np.array([ask.scene.probe]))[:, 0]
    terms = (fit.c * ask.y)[fit.support] * k
    order = np.argsort(-np.abs(terms), kind="stable")
    return fit.support[order], k[order], terms[order]


def facts(margins: Floats, norm: float, c: Floats | None, gap: float | None) -> str:
    errors = int((margins <= 0).sum())
    return (
        fact("Width 2/$‖w‖$", num(2 / norm) if norm else "∞")
        + fact("Support vectors", "–" if c is None else f"{np.count_nonzero(c):,}")
        + fact("Errors", tint("wrong" if errors else "ink", f"{errors:,}"))
        + fact("Duality $gap$", "none" if gap is None else num(gap, 1))
    )


def solution(ask: Ask, fit: core.Fit) -> Panel:
    """Where w and b come from, and the support vectors' terms."""
    support = fit.support
    rows = [_weights(ask, fit), _offset(ask, fit)]
    if fit.gap is not None:
        dual = "2$λ$$D$" if fit.lam else "$D$"
        value = num(fit.objective * (1 - fit.gap), 9)
        rows.append(f"The proof: {dual} = {value}, a $gap$ of {num(fit.gap, 2)} to the objective.")
    more = []
    if ask.scene.probe and ask.flat:
        support, k, terms = _probe_terms(ask, fit)
        more = [Column("k(xᵢ, z)", k), Column("cᵢyᵢ k(xᵢ, z)", terms)]
    columns = [
        Column("i", support + 1),
        *(Column(name, ask.X[support, j]) for j, name in enumerate(ask.features) if ask.flat),
        Column("yᵢ", ask.y[support] > 0, ["−1", "+1"]),
        Column("cᵢ", fit.c[support]),
        Column("cᵢ is", fit.c[support] == fit.C, ["free", "at C"]),
    ]
    table = blocks.table("The support vectors", columns + more)
    return [[blocks.text("solution", lines(*rows))], [table]]


def _weights(ask: Ask, fit: core.Fit) -> str:
    w, weights = tint("w", "$w$"), "Σ $c_i$$y_i$"
    if fit.model.w is None:
        return (
            f"{w} = {weights} $φ$($x_i$) lives in the feature space, with $‖w‖$ = {num(fit.norm)}."
        )
    terms = [
        of_class(ask.y[i], f"{signed(fit.c[i] * ask.y[i])}·{vector(ask.X[i])}")
        for i in fit.support[:4]
    ]
    rest = f" + {len(fit.support) - 4:,} more" if len(fit.support) > 4 else ""
    total = tint("w", vector(fit.model.w))
    return f"{w} = {weights}$x_i$ = {' '.join(terms)}{rest} = {total}"


def _offset(ask: Ask, fit: core.Fit) -> str:
    b, (low, high) = fit.model.b, fit.b_range
    (free,) = np.nonzero((fit.c > 0) & (fit.c < fit.C))
    if not free.size:
        return (
            f"No support vector is free, with 0 &lt; $c_i$ &lt; $C$, so every "
            f"$b$ from {num(low)} to {num(high)} is optimal; we take the middle, <b>{num(b)}</b>."
        )
    i = int(free[0])
    x = f"$x_{i + 1}$" if fit.model.w is not None else f"$φ$($x_{i + 1}$)"
    score = ask.y[i] * fit.margins[i] + b
    return (
        f"Point {i + 1} is free, so it lies on its margin: $b$ = $w$·{x} − "
        f"$y_{i + 1}$ = {num(score)} − ({label(ask.y[i])}) = <b>{num(b)}</b>"
    )
