"""The perceptron page: each update, under the bound."""

from collections.abc import Sequence
from typing import Any

import core
from core.proof import proof_along
from core.solvers.perceptron import PerceptronStep, PocketStep
from core.steps import counted
from marginlab.picture import charts
from marginlab.picture.blocks import Block
from marginlab.picture.frames import Frame, Picture, PointPick
from marginlab.picture.marks import Line, equation
from marginlab.picture.words import fact, key, num, tint
from marginlab.scene.setup import Setup
from marginlab.scene.table import MAX_UPDATES
from marginlab.views import obstacles
from marginlab.views.bound.proof_charts import cosine_chart
from marginlab.views.controls import Action
from marginlab.views.perceptron.updates import Update, update_table
from marginlab.views.runs import perceptron_call, pla_budget, recorded
from marginlab.views.timeline import Timeline
from marginlab.views.view import View, frames_for

LEGEND = (
    key("line", "w", "w")
    + key("line", "update", "the update")
    + key("dash", "muted", "the line before")
    + key("cross", "wrong", "a mistake now")
)
FORGET_PICKS = Action("Forget my picks", {"picks": None}, {"order": ("pick",)})


def pla_run(setup: Setup, frames: int = 600) -> Timeline[PerceptronStep]:
    """PLA, which keeps a pocket where no line separates the points."""
    separable = isinstance(setup.bound, core.Bound)
    call = perceptron_call(setup, "pla" if separable else "pocket", rate=setup.scene.rate)
    return recorded(setup, call, pla_budget(setup), frames_for(setup, frames))


def draw(setup: Setup, run: Timeline[Any]) -> Picture:
    if isinstance(setup.bound, core.Bound):
        return _under_the_bound(setup, run, setup.bound)
    return _with_pocket(setup, run, setup.bound)


def mistake_pick(setup: Setup, run: Timeline[Any], field: str = "picks") -> PointPick | None:
    """Lets the user pick the next mistake, if that is the order."""
    if setup.scene.order != "pick" or not (call := run.states[-1].call):
        return None
    that_counted = call.options["picks"][: run.last.t]
    return PointPick(field, "Pick the mistake to correct", that_counted, urgent=True, stepwise=True)


def _under_the_bound(setup: Setup, run: Timeline[PerceptronStep], bound: core.Bound) -> Picture:
    limit = tint("bound", num(bound.updates))
    sizes = fact("$R$", num(bound.radius)) + fact("$ρ$", num(bound.rho))

    def frame(step: PerceptronStep) -> Frame:
        update = Update(setup, step)
        return Frame(
            step.t,
            last_sentence(setup, run, limit) if step is run.last else update.sentence(),
            update.formula(),
            update.facts() + sizes + fact("$t$ ≤ $R$²/$ρ$²", limit, step.t / bound.updates),
            update.marks(),
        )

    steps = [state.result for state in run.states]
    block = (
        update_table(setup, steps)
        if setup.scene.tab == "updates"
        else cosine_chart(proof_along(steps, bound, rate=setup.scene.rate))
    )
    frames = [frame(state.result) for state in run.shown(setup)]
    return Picture(frames, legend=LEGEND, panel=[[block]], pick=mistake_pick(setup, run))


def last_sentence(setup: Setup, run: Timeline[PerceptronStep], limit: str) -> str:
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


def _with_pocket(setup: Setup, run: Timeline[PocketStep], evidence: core.NotSeparable) -> Picture:
    assert run.stop
    reason, hulls = obstacles.obstacle(setup, evidence)
    then = run.stop.message if run.stop.status == "waiting" else "PLA would never stop."
    verdict = f"<b>No line separates these points:</b> {reason}. {then}"
    steps = [state.result for state in run.states]
    # Counting takes a pass over the points, and the pocket seldom changes.
    pockets = {step.pocketed_at: step for step in steps}
    errors = {t: step.errors for t, step in pockets.items()}

    def frame(step: PocketStep) -> Frame:
        update = Update(setup, step.current)
        pocket = Line(*equation(step.model), "pocket", label="pocket", along=0.88, id="pocket")
        return Frame(
            step.t,
            verdict if step is run.last else update.sentence(),
            update.formula(),
            update.facts()
            + fact("Pocket's errors", tint("pocket", f"{errors[step.pocketed_at]:,}"))
            + fact("Pocketed at", f"{step.pocketed_at:,}")
            + fact("$R$²/$ρ$²", "none"),
            [*update.marks(), pocket],
        )

    block = (
        update_table(setup, [step.current for step in steps])
        if setup.scene.tab == "updates"
        else _error_chart(steps, [errors[step.pocketed_at] for step in steps])
    )
    return Picture(
        [frame(state.result) for state in run.shown(setup)],
        marks=hulls,
        legend=LEGEND + key("line", "pocket", "pocket's best") + obstacles.HULL_LEGEND,
        panel=[[block]],
        pick=mistake_pick(setup, run),
    )


def _error_chart(steps: Sequence[PocketStep], pocket_errors: Sequence[int]) -> Block:
    t = [step.t for step in steps]
    traces = [
        charts.curve(t, [step.current.errors for step in steps], "wrong", width=1.5, follows="t"),
        charts.curve(t, pocket_errors, "pocket", width=3, follows="t"),
    ]
    caption = key("line", "wrong", "PLA's errors") + key("line", "pocket", "pocket's errors")
    x, y = charts.axis("updates t"), charts.axis("points wrong", from_zero=True)
    return charts.chart("Errors of PLA and of pocket, by update", caption, traces, x, y, cursor="t")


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
