"""The perceptron page: each update, under the bound."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import core
from core.proof import proof_along
from core.solvers.perceptron import PerceptronStep, PocketStep
from core.steps import counted
from marginlab import blocks, marks
from marginlab.ask import Ask
from marginlab.controls import Action
from marginlab.picture import Block, Column, Frame, Mark, Pick, Picture, View, film, frames_for
from marginlab.scene.table import MAX_UPDATES
from marginlab.timeline import State, Timeline
from marginlab.views import states
from marginlab.views.proof_charts import cosine_chart
from marginlab.views.runs import perceptron_call, pla_budget, recorded
from marginlab.words import enough_digits, fact, key, label, lines, num, of_class, tint, vector

# Enough to show sums of clicked coordinates exactly.
DIGITS = 6
LEGEND = (
    key("line", "w", "w")
    + key("line", "update", "the update")
    + key("dash", "muted", "the line before")
    + key("cross", "wrong", "a mistake now")
)
FORGET_PICKS = Action("Forget my picks", {"picks": None}, {"order": ("pick",)})


def pla_run(ask: Ask, frames: int = 600) -> Timeline[PerceptronStep]:
    """PLA, which keeps a pocket where no line separates the points."""
    function = "pla" if isinstance(ask.bound, core.Bound) else "pocket"
    call = perceptron_call(ask, function, rate=ask.scene.rate)
    return recorded(ask, call, pla_budget(ask), frames_for(ask, frames))


def draw(ask: Ask, run: Timeline[Any]) -> Picture:
    steps = [state.result for state in run.states]
    if isinstance(ask.bound, core.Bound):
        picture = _converging(ask, run, ask.bound)
    else:
        picture, steps = _thrashing(ask, run, ask.bound), [step.current for step in steps]
    if ask.scene.tab == "updates":
        picture.panel = [[update_table(ask, steps)]]
    picture.pick = pick_of(ask, run)
    return picture


def pick_of(ask: Ask, run: Timeline[Any]) -> Pick | None:
    """Lets the user pick the next mistake, if that is the order."""
    if ask.scene.order != "pick":
        return None
    that_counted = perceptron_call(ask, "pla").options["picks"][: run.last.t]
    return Pick("picks", "Pick the mistake to correct", that_counted, urgent=True, stepwise=True)


def _converging(ask: Ask, run: Timeline[PerceptronStep], bound: core.Bound) -> Picture:
    limit = tint("bound", num(bound.updates))

    def frame(state: State[PerceptronStep]) -> Frame:
        step = state.result
        shown = update_frame(ask, step)
        shown.facts += (
            fact("$R$", num(bound.radius))
            + fact("$ρ$", num(bound.rho))
            + fact("$t$ ≤ $R$²/$ρ$²", limit, step.t / bound.updates)
        )
        if step is run.last:
            shown.says = ending(ask, run, limit)
        return shown

    picture = film(ask, run, frame)
    picture.legend = LEGEND
    steps = [state.result for state in run.states]
    picture.panel = [[cosine_chart(proof_along(steps, bound, rate=ask.scene.rate))]]
    return picture


def ending(ask: Ask, run: Timeline[PerceptronStep], limit: str) -> str:
    assert run.stop
    updates = counted(run.last.t, "update")
    if run.stop.status == "waiting":
        return run.stop.message
    if run.stop.status != "converged":
        near = isinstance(ask.bound, core.Bound) and ask.bound.updates <= MAX_UPDATES
        remedy = "Raise the limit under More" if near else "Centre and rescale the points"
        return (
            f"<b>Still running</b> after {updates}; the points are separable, so PLA will end "
            f"within {limit}. {remedy}."
        )
    if ask.y.min() == ask.y.max():
        return f"With one class, {updates} put every point on its side: now add the other class."
    return f"<b>Converged:</b> no mistake is left after {updates}, and the bound allows {limit}."


def _thrashing(ask: Ask, run: Timeline[PocketStep], evidence: core.NotSeparable) -> Picture:
    reason, hulls = states.obstacle(ask, evidence)

    def frame(state: State[PocketStep]) -> Frame:
        step = state.result
        shown = update_frame(ask, step.current)
        shown.marks.append(
            marks.line(step.model, "pocket", id="pocket", label="pocket", along=0.88)
        )
        shown.facts += (
            fact("Pocket's errors", tint("pocket", f"{step.errors:,}"))
            + fact("Pocketed at", f"{step.pocketed_at:,}")
            + fact("$R$²/$ρ$²", "none")
        )
        if step is run.last and run.stop:
            then = run.stop.message if run.stop.status == "waiting" else "PLA would never stop."
            shown.says = f"<b>No line separates these points:</b> {reason}. {then}"
        return shown

    picture = film(ask, run, frame)
    picture.marks = hulls
    picture.legend = LEGEND + key("line", "pocket", "pocket's best") + states.HULL_LEGEND
    if ask.scene.tab == "bound":
        picture.panel = [[_error_chart([state.result for state in run.states])]]
    return picture


def update_frame(ask: Ask, step: PerceptronStep) -> Frame:
    mistakes = step.mistakes
    errors = tint("wrong" if len(mistakes) else "ink", f"{len(mistakes):,}")
    facts = fact("Updates $t$", f"{step.t:,}") + fact("Errors now", errors)
    drawn = [marks.halves(step.model, during=[0.45, 1])]
    if step.index is None:
        says = "PLA starts from $w̃$ = 0, which draws no line; press Play or Step."
        formula = lines(
            f"A mistake is a point with $y$ $w̃$·$x̃$ {_test(ask)}",
            f"{tint('w', '$w̃$')} = {tint('w', vector(step.weights))}",
        )
    else:
        says, formula = _sentence(ask, step, len(mistakes)), _formula(ask, step)
        drawn += _update_marks(ask, step)
    drawn += [
        marks.line(step.model, id="line", during=[0.45, 1]),
        marks.crosses(mistakes, alpha=1, enter={"alpha": 0}, during=[0.8, 1]),
    ]
    return Frame(says, formula, facts, drawn)


def _added(ask: Ask) -> str:
    return "y·x" if ask.scene.rate == 1 else "η·y·x"


def _test(ask: Ask) -> str:
    return "≤ 0" if ask.scene.sign0 == "mistake" else "&lt; 0, or a 0 of the wrong sign"


def _sentence(ask: Ask, step: PerceptronStep, errors: int) -> str:
    assert step.index is not None
    point = of_class(ask.y[step.index], f"point {step.index + 1}")
    fault = "scored exactly 0" if step.score == 0 else "was on the wrong side"
    if not step.model.w.any():
        result = "now w = 0, so there is no line"
    else:
        result = f"{counted(errors, 'point')} {'is' if errors == 1 else 'are'} wrong now"
    remedy = f"{tint('update', _added(ask))} is added to {tint('w', 'w')}"
    return f"<b>Update {step.t:,}:</b> {point} {fault}, so {remedy}; {result}."


def _formula(ask: Ask, step: PerceptronStep) -> str:
    assert step.index is not None and step.previous is not None and step.score is not None
    y, rate = ask.y[step.index], ask.scene.rate
    x, w = [*ask.X[step.index], 1], [*step.previous.w, -step.previous.b]
    eta, product, addition = "$η$ " if rate != 1 else "", "", ""
    # Beyond two features, the working would push the results out of sight.
    if ask.X.shape[1] <= 2:
        if digits := enough_digits(step.score, lambda w, x: y * w @ x, w, x, digits=DIGITS):
            before, point = tint("muted", vector(w, digits)), of_class(y, vector(x, digits))
            product = f"{of_class(y, f'({label(y)})')} {before}·{point} = "
        if digits := enough_digits(
            step.weights, lambda w, x, rate: w + y * rate * x, w, x, rate, digits=DIGITS
        ):
            added = f"{label(y)[0]} {eta and f'{num(rate, digits)}·'}{vector(x, digits)}"
            addition = f"{tint('muted', vector(w, digits))} {tint('update', added)} = "
    return lines(
        f"$y$ $w̃$·$x̃$ = {product}{tint('wrong', num(step.score, DIGITS))}",
        f"$w̃$ + {tint('update', eta + '$y$ $x̃$')} = {addition}"
        + tint("w", vector(step.weights, DIGITS)),
    )


def _update_marks(ask: Ask, step: PerceptronStep) -> list[Mark]:
    """The point lights up, y·x grows from the tip of w, and then w and its line swing over."""
    assert step.index is not None and step.previous is not None
    lit = [marks.glow([step.index], "update", alpha=1, enter={"alpha": 0}, during=[0, 0.15])]
    if not ask.flat:
        return lit
    middle = marks.centre(ask.viewport)
    origin_in_view = (np.abs(middle) < 0.38 * marks.extent(ask.viewport)).all()
    tail = np.zeros(2) if origin_in_view else middle
    both = np.array([step.previous.w, step.model.w])
    scale = marks.arrow_scale(ask.viewport, tail, both)
    old, new = (tail + scale * both).tolist()
    fading: Mark = {"alpha": 0.55, "enter": {"alpha": 1}, "during": [0.45, 1]}
    return [
        *lit,
        marks.line(step.previous, "muted", width=2, dash=True, **fading),
        marks.arrow(tail, old, "muted", "", width=2, **fading),
        marks.arrow(
            old, new, "update", _added(ask), along=0.5, enter={"end": old}, during=[0.1, 0.45]
        ),
        marks.arrow(tail, new, "w", marks.scaled("w", scale), enter={"end": old}, during=[0.45, 1]),
    ]


def update_table(ask: Ask, steps: Sequence[PerceptronStep]) -> Block:
    def row(step: PerceptronStep) -> list[str]:
        after = [vector(step.weights, DIGITS), f"{step.errors:,}"]
        if step.index is None or step.score is None:
            return ["0", "", "", "", "", *after]
        i = step.index
        point = [f"{i + 1}", vector(ask.X[i], DIGITS), label(ask.y[i]), num(step.score, DIGITS)]
        return [f"{step.t:,}", *point, *after]

    titles = ["t", "point", "x", "y", "y w̃·x̃", "w̃ after", "errors"]
    columns = map(Column, titles, zip(*map(row, steps), strict=True))
    return blocks.table("The updates", list(columns), [step.t for step in steps])


def _error_chart(steps: Sequence[PocketStep]) -> Block:
    t = [step.t for step in steps]
    traces = [
        blocks.curve(t, [step.current.errors for step in steps], "wrong", width=1.5, follows="t"),
        blocks.curve(t, [step.errors for step in steps], "pocket", width=3, follows="t"),
    ]
    caption = key("line", "wrong", "PLA's errors") + key("line", "pocket", "pocket's errors")
    x, y = blocks.axis("updates t"), blocks.axis("points wrong", rangemode="tozero")
    return blocks.chart("Errors of PLA and of pocket, by update", caption, traces, x, y, cursor="t")


VIEW = View(
    "Perceptron",
    pla_run,
    draw,
    tabs={"bound": "Under the bound", "updates": "Updates", "points": "Points"},
    example={"dataset": "separable"},
    runs={"": "pla"},
    controls=["order", "order_seed", FORGET_PICKS],
    advanced=["sign0", "rate", "limit", "patience"],
)
