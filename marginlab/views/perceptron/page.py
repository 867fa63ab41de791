"""The perceptron page: each update, under the bound."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import core
from core.proof import proof_along
from core.solvers.perceptron import PerceptronStep, PocketStep
from core.steps import counted
from marginlab.picture import blocks, marks
from marginlab.picture.frames import Block, Frame, Mark, Pick, Picture, TableColumn
from marginlab.picture.words import (
    enough_digits,
    fact,
    key,
    label,
    lines,
    num,
    of_class,
    tint,
    vector,
)
from marginlab.scene.setup import Setup
from marginlab.scene.table import MAX_UPDATES
from marginlab.views import obstacles
from marginlab.views.bound.proof_charts import cosine_chart
from marginlab.views.controls import Action
from marginlab.views.runs import perceptron_call, pla_budget, recorded
from marginlab.views.timeline import State, Timeline
from marginlab.views.view import View, draw_frames, frames_for

# Enough to show sums of clicked coordinates exactly.
DIGITS = 6
LEGEND = (
    key("line", "w", "w")
    + key("line", "update", "the update")
    + key("dash", "muted", "the line before")
    + key("cross", "wrong", "a mistake now")
)
FORGET_PICKS = Action("Forget my picks", {"picks": None}, {"order": ("pick",)})


def pla_run(setup: Setup, frames: int = 600) -> Timeline[PerceptronStep]:
    """PLA, which keeps a pocket where no line separates the points."""
    function = "pla" if isinstance(setup.bound, core.Bound) else "pocket"
    call = perceptron_call(setup, function, rate=setup.scene.rate)
    return recorded(setup, call, pla_budget(setup), frames_for(setup, frames))


def draw(setup: Setup, run: Timeline[Any]) -> Picture:
    steps = [state.result for state in run.states]
    if isinstance(setup.bound, core.Bound):
        picture = _converging(setup, run, setup.bound)
    else:
        picture, steps = _thrashing(setup, run, setup.bound), [step.current for step in steps]
    if setup.scene.tab == "updates":
        picture.panel = [[update_table(setup, steps)]]
    picture.pick = pick_of(setup, run)
    return picture


def pick_of(setup: Setup, run: Timeline[Any]) -> Pick | None:
    """Lets the user pick the next mistake, if that is the order."""
    if setup.scene.order != "pick":
        return None
    that_counted = perceptron_call(setup, "pla").options["picks"][: run.last.t]
    return Pick("picks", "Pick the mistake to correct", that_counted, urgent=True, stepwise=True)


def _converging(setup: Setup, run: Timeline[PerceptronStep], bound: core.Bound) -> Picture:
    limit = tint("bound", num(bound.updates))

    def frame(state: State[PerceptronStep]) -> Frame:
        step = state.result
        shown = update_frame(setup, step)
        shown.facts += (
            fact("$R$", num(bound.radius))
            + fact("$ρ$", num(bound.rho))
            + fact("$t$ ≤ $R$²/$ρ$²", limit, step.t / bound.updates)
        )
        if step is run.last:
            shown.says = ending(setup, run, limit)
        return shown

    picture = draw_frames(setup, run, frame)
    picture.legend = LEGEND
    steps = [state.result for state in run.states]
    picture.panel = [[cosine_chart(proof_along(steps, bound, rate=setup.scene.rate))]]
    return picture


def ending(setup: Setup, run: Timeline[PerceptronStep], limit: str) -> str:
    assert run.stop
    updates = counted(run.last.t, "update")
    if run.stop.status == "waiting":
        return run.stop.message
    if run.stop.status != "converged":
        near = isinstance(setup.bound, core.Bound) and setup.bound.updates <= MAX_UPDATES
        remedy = "Raise the limit under More" if near else "Centre and rescale the points"
        return (
            f"<b>Still running</b> after {updates}; the points are separable, so PLA will end "
            f"within {limit}. {remedy}."
        )
    if setup.y.min() == setup.y.max():
        return f"With one class, {updates} put every point on its side: now add the other class."
    return f"<b>Converged:</b> no mistake is left after {updates}, and the bound allows {limit}."


def _thrashing(setup: Setup, run: Timeline[PocketStep], evidence: core.NotSeparable) -> Picture:
    reason, hulls = obstacles.obstacle(setup, evidence)

    def frame(state: State[PocketStep]) -> Frame:
        step = state.result
        shown = update_frame(setup, step.current)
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

    picture = draw_frames(setup, run, frame)
    picture.marks = hulls
    picture.legend = LEGEND + key("line", "pocket", "pocket's best") + obstacles.HULL_LEGEND
    if setup.scene.tab == "bound":
        picture.panel = [[_error_chart([state.result for state in run.states])]]
    return picture


def update_frame(setup: Setup, step: PerceptronStep) -> Frame:
    mistakes = step.mistakes
    errors = tint("wrong" if len(mistakes) else "ink", f"{len(mistakes):,}")
    facts = fact("Updates $t$", f"{step.t:,}") + fact("Errors now", errors)
    drawn = [marks.halves(step.model, during=[0.45, 1])]
    if step.index is None:
        says = "PLA starts from $w̃$ = 0, which draws no line; press Play or Step."
        formula = lines(
            f"A mistake is a point with $y$ $w̃$·$x̃$ {_test(setup)}",
            f"{tint('w', '$w̃$')} = {tint('w', vector(step.weights))}",
        )
    else:
        says, formula = _sentence(setup, step, len(mistakes)), _formula(setup, step)
        drawn += _update_marks(setup, step)
    drawn += [
        marks.line(step.model, id="line", during=[0.45, 1]),
        marks.crosses(mistakes, alpha=1, enter={"alpha": 0}, during=[0.8, 1]),
    ]
    return Frame(says, formula, facts, drawn)


def _added(setup: Setup) -> str:
    return "y·x" if setup.scene.rate == 1 else "η·y·x"


def _test(setup: Setup) -> str:
    return "≤ 0" if setup.scene.sign0 == "mistake" else "&lt; 0, or a 0 of the wrong sign"


def _sentence(setup: Setup, step: PerceptronStep, errors: int) -> str:
    assert step.index is not None
    point = of_class(setup.y[step.index], f"point {step.index + 1}")
    fault = "scored exactly 0" if step.score == 0 else "was on the wrong side"
    if not step.model.w.any():
        result = "now w = 0, so there is no line"
    else:
        result = f"{counted(errors, 'point')} {'is' if errors == 1 else 'are'} wrong now"
    remedy = f"{tint('update', _added(setup))} is added to {tint('w', 'w')}"
    return f"<b>Update {step.t:,}:</b> {point} {fault}, so {remedy}; {result}."


def _formula(setup: Setup, step: PerceptronStep) -> str:
    assert step.index is not None and step.previous is not None and step.score is not None
    y, rate = setup.y[step.index], setup.scene.rate
    x, w = [*setup.X[step.index], 1], [*step.previous.w, -step.previous.b]
    eta, product, addition = "$η$ " if rate != 1 else "", "", ""
    # Beyond two features, the working would push the results out of sight.
    if setup.X.shape[1] <= 2:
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


def _update_marks(setup: Setup, step: PerceptronStep) -> list[Mark]:
    """The point lights up, y·x grows from the tip of w, and then w and its line swing over."""
    assert step.index is not None and step.previous is not None
    lit = [marks.glow([step.index], "update", alpha=1, enter={"alpha": 0}, during=[0, 0.15])]
    if not setup.flat:
        return lit
    middle = marks.centre(setup.viewport)
    origin_in_view = (np.abs(middle) < 0.38 * marks.extent(setup.viewport)).all()
    tail = np.zeros(2) if origin_in_view else middle
    both = np.array([step.previous.w, step.model.w])
    scale = marks.arrow_scale(setup.viewport, tail, both)
    old, new = (tail + scale * both).tolist()
    fading: Mark = {"alpha": 0.55, "enter": {"alpha": 1}, "during": [0.45, 1]}
    return [
        *lit,
        marks.line(step.previous, "muted", width=2, dash=True, **fading),
        marks.arrow(tail, old, "muted", "", width=2, **fading),
        marks.arrow(
            old, new, "update", _added(setup), along=0.5, enter={"end": old}, during=[0.1, 0.45]
        ),
        marks.arrow(tail, new, "w", marks.scaled("w", scale), enter={"end": old}, during=[0.45, 1]),
    ]


def update_table(setup: Setup, steps: Sequence[PerceptronStep]) -> Block:
    def row(step: PerceptronStep) -> list[str]:
        after = [vector(step.weights, DIGITS), f"{step.errors:,}"]
        if step.index is None or step.score is None:
            return ["0", "", "", "", "", *after]
        i = step.index
        point = [f"{i + 1}", vector(setup.X[i], DIGITS), label(setup.y[i]), num(step.score, DIGITS)]
        return [f"{step.t:,}", *point, *after]

    titles = ["t", "point", "x", "y", "y w̃·x̃", "w̃ after", "errors"]
    columns = map(TableColumn, titles, zip(*map(row, steps), strict=True))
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


EXPLANATION = {
    "The algorithm": (
        "Append a 1 to each point, so that *x̃* = (*x*₁, *x*₂, 1), and start from *w̃* = 0. Pick a "
        "point that is a mistake, correct it by *w̃* ← *w̃* + *y x̃*, and repeat until none is "
        "left. An update need not fix its own point, and it may break others."
    ),
    "The bound": (
        "If some line separates the classes, PLA makes at most *R*²/*ρ*² updates, in any order. "
        "*R* is the length of the longest *x̃*, and *ρ* is the widest margin in that augmented "
        "space. Drag two opposite points together and watch the bound grow."
    ),
    "When no line will do": (
        "Then some spot lies in the convex hulls of both classes, and PLA never ends. Marginlab "
        "finds that spot exactly and never waits for PLA to give up. Pocket runs the same updates "
        "and keeps the weights with the fewest errors so far."
    ),
}

VIEW = View(
    "Perceptron",
    pla_run,
    draw,
    tabs={"bound": "Under the bound", "updates": "Updates", "points": "Points"},
    example={"dataset": "separable"},
    explanation=EXPLANATION,
    runs={"": "pla"},
    controls=["order", "order_seed", FORGET_PICKS],
    advanced=["sign0", "rate", "limit", "patience"],
)
