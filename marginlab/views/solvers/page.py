"""The solvers' page: three methods on the same points, against the exact optimum."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

import core
from core.objective import hinge
from core.solvers.progress import SvmStep
from marginlab.picture import blocks, marks
from marginlab.picture.frames import Block, Frame, Picture
from marginlab.picture.words import grid, key, num, tint
from marginlab.scene.setup import Setup
from marginlab.scene.table import SOLVERS
from marginlab.views.controls import Only
from marginlab.views.runs import racing_solvers, recorded, solver_call
from marginlab.views.svm import drawing
from marginlab.views.svm.formulas import annotate_controls
from marginlab.views.svm.path import KERNEL_FIELDS
from marginlab.views.svm.run import optimum
from marginlab.views.timeline import Result, State, Timeline
from marginlab.views.view import View, draw_frames, frames_for

# Each solver has a colour and, for those who can't tell them apart, a stroke.
_LOOKS = {
    "subgradient": ("update", "dot"),
    "stochastic": ("update", "dot"),
    "ascent": ("pocket", "dash"),
    "smo": ("w", "solid"),
}
_FLOOR = 1e-10  # a log axis has no 0
_ENDINGS = {
    "optimal": "is optimal at step {t}",
    "diverged": "<b>diverges</b>",
    "not_psd": "ends with no optimum",
    "stalled": "stalls at step {t}",
}


@dataclass(frozen=True)
class Racer:
    name: str
    run: Timeline[SvmStep]
    best: float | None  # the optimal J, if it is proved

    @property
    def color(self) -> str:
        return _LOOKS[self.name][0]

    @property
    def key(self) -> str:
        shape = {"solid": "line", "dot": "dots"}.get(stroke := _LOOKS[self.name][1], stroke)
        return key(shape, self.color, SOLVERS[self.name])

    def at(self, t: int) -> SvmStep:
        states = self.run.states
        return states[bisect_right(states, t, key=lambda state: state.t) - 1].result

    @property
    def steps(self) -> list[SvmStep]:
        """Without the start, which has no place on a log axis."""
        return [state.result for state in self.run.states[1:]]

    @property
    def status(self) -> str:
        return self.run.stop.status if self.run.stop else ""

    def gap(self, step: SvmStep) -> float:
        """A primal method has no dual of its own, so it is measured against the optimum."""
        if step.gap is not None:
            return step.gap
        return np.nan if self.best is None else max(0.0, 1 - self.best / step.primal)

    def curve(self, x: list[int], y: list[float], cursor: str, width: float = 2.2) -> blocks.Trace:
        dash = _LOOKS[self.name][1]
        return blocks.curve(x, y, self.color, dash=dash, width=width, follows=cursor)


@dataclass(frozen=True)
class Race(Timeline[core.Fit]):
    """The model of every frame is the optimum, which the racers near."""

    racers: list[Racer] = field(default_factory=list)

    def traced(self) -> Iterable[State[Result]]:
        return (state for racer in self.racers for state in racer.run.states)


def race(setup: Setup) -> Race:
    scene, end = setup.scene, optimum(setup)
    best = end.result.objective if end.result.status == "optimal" else None
    keep = frames_for(setup, 300 if scene.kernel == "linear" else 80)
    racers = [
        Racer(
            name, recorded(setup, solver_call(setup, name, scene.step_size), scene.race, keep), best
        )
        for name in racing_solvers(setup)
    ]
    # Thinning keeps every step of a longer run in a shorter one too.
    longest = max(racers, key=lambda racer: racer.run.last.t).run
    return Race([State(state.t, end.call, end.result) for state in longest.states], racers=racers)


def draw(setup: Setup, run: Race) -> Picture:
    racers, end, tab = run.racers, run.states[-1], setup.scene.tab
    has_J = run.last.gap is not None
    picture = draw_frames(setup, run, lambda state: _frame(setup, racers, state.t, end.t, has_J))
    picture.marks = [
        mark | {"label": "", "alpha": 0.6} for mark in drawing.surface(setup, end.model(setup))
    ]
    goal = "the optimum" if run.last.status == "optimal" else "a fit that is not proved"
    picture.legend = key("line", "muted", goal) + "".join(racer.key for racer in racers)
    if not has_J:
        picture.panel = [[_hinges(racers)]]
    else:
        picture.panel = [[_values(racers) if tab == "values" else _gaps(racers, tab)]]
    annotate_controls(setup, picture)
    return picture


def _frame(setup: Setup, racers: list[Racer], t: int, end: int, has_J: bool) -> Frame:
    frame, rows = Frame(_sentence(setup, racers, t, end)), []
    for place, racer in enumerate(racers):
        step, color = racer.at(t), racer.color
        moving = step.t == t and t > 0
        nodes = marks.FINE if t == end else marks.COARSE
        dash = racer.name != "smo"
        frame.marks.append(
            marks.boundary(setup, step.model, color, nodes=nodes, id=color, dash=dash)
        )
        if moving:
            frame.marks.append(marks.rings(step.touched, color, size=0.5 * place))
        frame.cursors[racer.name] = step.work
        dual = "–" if step.dual is None else num(step.dual, 5)
        status = racer.status
        ended = step is racer.run.last and (status in _ENDINGS or not moving)
        touched = "–" if not t else status.replace("_", " ") if ended else _touched(step)
        gap = racer.gap(step)
        primal = num(step.primal, 5) if has_J else "none"
        numbers = [primal, dual, "none" if np.isnan(gap) else num(gap, 2)]
        rows.append([tint(color, SOLVERS[racer.name]), touched, *numbers])
    frame.formula = grid(["", "touched", "$J$", "2$λ$$D$", "$gap$"], rows)
    return frame


def _touched(step: SvmStep) -> str:
    if not 0 < len(step.touched) <= 2:
        return f"{len(step.touched):,} points"
    return " and ".join(f"#{i + 1}" for i in np.sort(step.touched))


def _sentence(setup: Setup, racers: list[Racer], t: int, end: int) -> str:
    if t < end:
        best = racers[0].best
        goal = "no optimum is proved" if best is None else f"the optimum has $J$ = {num(best, 5)}"
        absent = "" if len(racers) == 3 else " Sub-gradient descent needs the linear kernel."
        return (
            f"<b>Step {t:,}:</b> rings mark the points that each solver just used; {goal}.{absent}"
        )
    outcomes = []
    for racer in reversed(racers):
        last = racer.run.last
        gap = racer.gap(last)
        unfinished = "is still going" if np.isnan(gap) else f"has a gap of {num(gap, 1)}"
        outcome = _ENDINGS.get(racer.status, unfinished).format(t=f"{last.t:,}")
        name = SOLVERS[racer.name]
        outcomes.append(f"{tint(racer.color, name if name.isupper() else name.lower())} {outcome}")
    return f"<b>After {end:,} steps:</b> {', '.join(outcomes)}."


def _gaps(racers: list[Racer], tab: str) -> Block:
    by_work = tab == "work"
    traces = []
    for racer in racers:
        steps = racer.steps
        x = [step.work if by_work else step.t for step in steps]
        gaps = [max(racer.gap(step), _FLOOR) for step in steps]
        traces.append(racer.curve(x, gaps, racer.name if by_work else "t"))
    title = "work: inner products computed" if by_work else "steps"
    caption = "The $gap$; for sub-gradient descent, how far $J$ is above its optimum"
    x_axis, y_axis = blocks.axis(title, log=True), blocks.axis(log=True)
    return blocks.chart(
        f"The gap by {tab}", caption, traces, x_axis, y_axis, cursor=None if by_work else "t"
    )


def _hinges(racers: list[Racer]) -> Block:
    traces = [
        racer.curve([step.t for step in racer.steps], [hinge(s.margins) for s in racer.steps], "t")
        for racer in racers
    ]
    caption = "The $hinge$ loss. This kernel has no feature space here, and so no $J$ or $gap$."
    x, y = blocks.axis("steps", log=True), blocks.axis(rangemode="tozero")
    return blocks.chart("The hinge loss by step", caption, traces, x, y, cursor="t")


def _values(racers: list[Racer]) -> Block:
    traces, best = [], racers[0].best
    for racer in racers:
        steps = racer.steps
        t = [step.t for step in steps]
        traces.append(racer.curve(t, [step.primal for step in steps], "t"))
        if racer.run.last.dual is not None:
            traces.append(racer.curve(t, [step.dual or np.nan for step in steps], "t", width=1.3))
    if best:
        end = max(racer.run.last.t for racer in racers)
        traces.insert(0, blocks.curve([1, end], [best, best], "muted", width=1.5))
    caption = "$J$ falls from above and 2$λ$$D$ rises from below"
    x, y = blocks.axis("steps", log=True), blocks.axis(log=True)
    optimum_key = ", to " + key("line", "muted", "the optimum") if best else ""
    return blocks.chart("Primal and dual values", caption + optimum_key, traces, x, y, cursor="t")


EXPLANATION = {
    "Sub-gradient descent": (
        "Steps downhill on *J* itself, pulled by every point that has slack, or by one point at a "
        "time. *J* does not fall at every step, and the method has no way to know when it is done."
    ),
    "Coordinate ascent": (
        "Climbs the dual *D*. It moves one *cᵢ* along 1 − *yᵢ f*(*xᵢ*), and then projects *c* onto "
        "the nearest vector with 0 ≤ *cᵢ* ≤ *C* and Σ *cᵢyᵢ* = 0. Raise the step size to see it "
        "diverge."
    ),
    "SMO": (
        "Solves for two of the *cᵢ* exactly, so it needs no step size. 2*λD* is never above the "
        "best *J*, so the gap between them proves how near the optimum a dual solver is. Steps "
        "differ in cost, so compare them by work too."
    ),
}

VIEW = View(
    "Solvers",
    race,
    draw,
    tabs={
        "values": "Primal and dual",
        "step": "Gap by step",
        "work": "Gap by work",
        "points": "Points",
    },
    example={"dataset": "overlap", "n": 40},
    explanation=EXPLANATION,
    runs={"": "race"},
    controls=["lam", "step_size", Only("stochastic", {"kernel": ("linear",)}), *KERNEL_FIELDS],
    advanced=["race"],
    fixed={"hard": False},
)
