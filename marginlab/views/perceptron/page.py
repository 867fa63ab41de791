"""The perceptron page: each update, under the bound."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

import core
from core.proof import proof_along
from core.solvers.epochs import AveragedStep
from core.solvers.perceptron import KeptStep, PerceptronStep, PocketStep
from core.steps import counted
from marginlab.picture import charts
from marginlab.picture.blocks import Block, Panel, TableColumn, Text
from marginlab.picture.frames import Frame, Picture, PointPick
from marginlab.picture.marks import Arrow, Handles, Line, Mark, equation, pair
from marginlab.picture.words import fact, key, num, tint, vector
from marginlab.scene.setup import Setup
from marginlab.scene.table import MAX_UPDATES
from marginlab.views import obstacles
from marginlab.views.bound.proof_charts import bound_name, cosine_chart
from marginlab.views.controls import Action, Only, clearing
from marginlab.views.perceptron import tables
from marginlab.views.perceptron.updates import DIGITS, Update
from marginlab.views.runs import perceptron_call, pla_budget, recorded
from marginlab.views.timeline import Timeline
from marginlab.views.unseen import unseen_fact
from marginlab.views.view import Check, View, frames_for

LEGEND = (
    key("line", "w", "$w$")
    + key("line", "update", "the update")
    + key("dash", "muted", "the line before")
    + key("cross", "wrong", "a mistake now")
)
FORGET_PICKS = Action("Forget my picks", {"picks": None}, {"order": ("pick",)})
# The ways in which a course may set the perceptron.
VARIANTS = ("no_bias", "start", "rate", "first", "epochs", "sign0")
_NO_BOUND = "There is no bound, as no line separates these points. Here are the mistakes instead."
PlaRun = Timeline[PerceptronStep]


def pla_run(setup: Setup, frames: int = 600) -> PlaRun:
    """PLA, which also keeps a pocket unasked where no line separates the points."""
    model, separable = setup.scene.model, isinstance(setup.bound, core.Bound)
    if model == "averaged":
        call = perceptron_call(setup, "averaged")
    else:
        call = perceptron_call(setup, "pla" if separable and model == "pla" else "pocket")
    return recorded(setup, call, pla_budget(setup), frames_for(setup, frames))


def draw(setup: Setup, run: PlaRun) -> Picture:
    bound, steps = setup.bound, [state.result for state in run.states]
    kept, drawn = _kept_errors(steps), list[Mark]()
    if isinstance(bound, core.Bound):
        verdict = last_sentence(setup, run, bound)
    else:
        reason, drawn = obstacles.obstacle(setup, bound)
        verdict = _without_separator(run, reason)
    if isinstance(run.last, AveragedStep) and _is_over(setup, run):
        verdict = (
            f"<b>The average of $w̃$ over {counted(run.last.visits, 'visit')}</b> is "
            f"{tint('pocket', vector(run.last.weights, DIGITS))}, which gets "
            f"{counted(run.last.errors, 'point')} wrong."
        )

    def frame(step: PerceptronStep) -> Frame:
        update = Update(setup, step.own)
        facts, marks = update.facts(), update.marks()
        if isinstance(step, KeptStep):
            name = "pocket" if isinstance(step, PocketStep) else "average"
            marks.append(Line(*equation(step.model), "pocket", label=name, along=0.88, id="pocket"))
            facts += fact(f"{name.title()}'s errors", tint("pocket", f"{kept[step.t]:,}"))
        if isinstance(step, PocketStep) and not setup.test:
            facts += fact("Best at update", f"{step.pocketed_at:,}")
        facts += unseen_fact(setup, step.model, at_end=step is run.last, sign0=setup.scene.sign0)
        if not isinstance(bound, core.Bound):
            facts += fact("The bound", "none")
        elif setup.scene.tab == "bound" and not kept:
            if not setup.test:
                facts += fact("$R$", num(bound.radius)) + fact("$ρ$", num(bound.rho))
            limit = tint("bound", num(bound.updates))
            facts += fact(f"$t$ ≤ {bound_name(bound)}", limit, step.t / (bound.updates or 1))
        else:
            facts += fact("The bound: at most", _most(bound), step.t / (bound.updates or 1))
        says = verdict if step is run.last else update.sentence()
        return _with_counts(setup, Frame(step.t, says, update.formula(), facts, marks), step)

    legend = LEGEND
    if kept:
        name = "pocket's best" if isinstance(run.last, PocketStep) else "the average"
        legend += key("line", "pocket", name) + obstacles.legend(drawn)
    return Picture(
        [frame(state.result) for state in run.shown(setup)],
        marks=[*drawn, *_start_marks(setup)],
        legend=legend,
        panel=_panel(setup, steps, kept),
        pick=mistake_pick(setup, run),
    )


def mistake_pick(setup: Setup, run: Timeline[Any], field: str = "picks") -> PointPick | None:
    """Lets the user pick the next mistake, if that is the order."""
    if setup.scene.order != "pick" or not (call := run.states[-1].call):
        return None
    that_counted = call.options["picks"][: run.last.t]
    return PointPick(field, "Pick the mistake to correct", that_counted, urgent=True, stepwise=True)


def whole_updates(bound: float) -> str:
    """Updates are whole, and a bound that is whole on paper may be just under that in binary."""
    return num(math.floor(bound * (1 + 1e-9)))


def _most(bound: core.Bound) -> str:
    return tint("bound", whole_updates(bound.updates))


def last_sentence(setup: Setup, run: PlaRun, bound: core.Bound) -> str:
    assert run.stop
    updates, limit = counted(run.last.t, "update"), _most(bound)
    if run.stop.status == "waiting":
        return run.stop.message
    if run.stop.status != "converged" and _is_over(setup, run):
        return f"<b>{run.stop.message}</b> With more, PLA would end within {limit} updates."
    if run.stop.status != "converged":
        near = bound.updates <= MAX_UPDATES
        remedy = "Raise the limit under More" if near else "Centre and rescale the points"
        return (
            f"<b>Still running</b> after {updates}; the points are separable, so PLA will end "
            f"within {limit}. {remedy}."
        )
    if setup.y.min() == setup.y.max():
        return f"With one class, {updates} put every point on its side: now add the other class."
    return (
        "<b>Converged:</b> the line has every point on its own side. The bound promised at most "
        f"{limit} update{'' if 1 <= bound.updates < 2 else 's'}; this run took {run.last.t:,}."
    )


def _is_over(setup: Setup, run: PlaRun) -> bool:
    """The solver ended by itself, and not on the page's budget."""
    assert run.stop
    within = run.stop.status == "step_limit" and run.last.t < pla_budget(setup)
    return within or run.stop.status == "converged"


def _without_separator(run: PlaRun, reason: str) -> str:
    assert run.stop
    if run.stop.status == "converged":
        return f"<b>Converged</b>, with a point on the line and no bound. {run.stop.message}"
    then = run.stop.message if run.stop.status == "waiting" else "PLA would never stop."
    return f"<b>No line separates these points:</b> {reason}. {then}"


def _kept_errors(steps: Sequence[PerceptronStep]) -> dict[int, int]:
    """Of the pocket or the average, by t. Counting takes a pass, and a pocket seldom changes."""
    kept = {id(step.model): step for step in steps if isinstance(step, KeptStep)}
    errors = {model: step.errors for model, step in kept.items()}
    return {step.t: errors[id(step.model)] for step in steps if kept}


def _with_counts(setup: Setup, frame: Frame, step: PerceptronStep) -> Frame:
    if setup.scene.tab not in ("updates", "points"):
        return frame
    counts = step.counts
    panel = tables.counts_line(counts) if setup.scene.tab == "updates" else []
    columns = [TableColumn("updates", counts)] if setup.scene.tab == "points" else []
    return replace(frame, columns=columns, panel=panel)


def _start_marks(setup: Setup) -> list[Mark]:
    if not (start := setup.variant.get("start")) or not setup.flat:
        return []
    return [
        Arrow((0, 0), pair(start), "bound", width=2),
        Handles("start", np.array(start[:2]), "bound", "start", setup.scene.start[2:]),
    ]


def _panel(setup: Setup, steps: Sequence[PerceptronStep], kept: dict[int, int]) -> Panel:
    if setup.scene.tab == "updates":
        return tables.table_of(setup, steps)
    if setup.scene.tab not in ("mistakes", "bound"):
        return []
    if setup.scene.tab == "mistakes" or not isinstance(setup.bound, core.Bound):
        has_no_bound = setup.scene.tab == "bound"
        note = [[Text("no bound", _NO_BOUND)]] if has_no_bound else []
        return [*note, [_error_chart(steps, list(kept.values()))]]
    return [[cosine_chart(proof_along(steps, setup.bound, rate=setup.scene.rate))]]


def _error_chart(steps: Sequence[PerceptronStep], kept_errors: Sequence[int]) -> Block:
    t, errors = [step.t for step in steps], [step.own.errors for step in steps]
    width = 1.5 if kept_errors or len(t) > 60 else 2.5
    traces = [charts.curve(t, errors, "wrong", width=width, follows="t", dots=len(t) < 40)]
    caption = (
        "The perceptron learning algorithm, PLA, moves a line until each colour has its own side. "
        "This counts the points that are still on the wrong side."
    )
    if kept_errors:
        name = "pocket" if isinstance(steps[0], PocketStep) else "average"
        traces.append(charts.curve(t, kept_errors, "pocket", width=3, follows="t"))
        caption = key("line", "wrong", "PLA's errors") + key("line", "pocket", f"{name}'s errors")
    x = charts.axis("updates", tick_format=",d", tick_step=1 if t[-1] < 6 else None)
    y = charts.axis("points wrong", from_zero=True, tick_step=1 if max(errors) < 6 else None)
    return charts.chart("Errors by update", caption, traces, x, y, cursor="t")


EXPLANATION = {
    "The algorithm": (
        "The perceptron learning algorithm, PLA, looks for a line with each class on its own side. "
        "Append a 1 to each point, so that $x̃$ = ($x_1$, $x_2$, 1), and start from $w̃$ = 0. Pick a "
        "point that is a mistake, correct it by $w̃$ ← $w̃$ + $y$ $x̃$, and repeat until none is "
        "left. An update need not fix its own point, and it may break others."
    ),
    "The bound": (
        "If some line separates the classes, PLA makes at most $R$²/$ρ$² updates, in any order. "
        "$R$ is the length of the longest $x̃$, and $ρ$ is the widest margin in that augmented "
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
    tabs={
        "mistakes": "Mistakes",
        "bound": "Under the bound",
        "updates": "Updates",
        "check": "Check",
        "points": "Points",
    },
    example={"dataset": "separable"},
    welcomes=True,
    explanation=EXPLANATION,
    runs={"": "pla"},
    controls=["order", "order_seed", FORGET_PICKS, Only("visits", {"tab": ("updates",)})],
    advanced=[
        "model",
        *VARIANTS[:2],
        Action("Drag a start on the plane", {"start": (1, 2, 0)}),
        *VARIANTS[2:],
        "finish",
        "limit",
        "patience",
    ],
    check=Check(
        "pla",
        [
            "my_last_w",
            Only("my_last_b", {"no_bias": (False,)}),
            clearing("my_last_w", "my_last_b", "my_counts", "my_trace"),
            "my_counts",
            "my_trace",
        ],
    ),
)
