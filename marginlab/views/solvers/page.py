"""The solvers' page: three methods on the same points, against the exact optimum."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

import core
from core.objective import hinge
from core.progress import part
from core.solvers.progress import SvmStep
from marginlab.picture import charts, marks
from marginlab.picture.blocks import Block, Panel, Plotly
from marginlab.picture.frames import Frame, Picture
from marginlab.picture.words import curve_key, grid, key, num, tint
from marginlab.scene.setup import Setup
from marginlab.scene.solvers import SOLVERS, SvmSolver
from marginlab.views.controls import Only
from marginlab.views.runs import SOLVER_SECONDS, recorded, solver_call, unmet_need
from marginlab.views.svm import drawing
from marginlab.views.svm.formulas import fit_warning, kernel_note
from marginlab.views.svm.path import KERNEL_FIELDS
from marginlab.views.svm.run import optimum
from marginlab.views.timeline import Result, State, Timeline
from marginlab.views.unseen import unseen_error
from marginlab.views.view import View, frames_for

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
    def solver(self) -> SvmSolver:
        return SOLVERS[self.name]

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
        return math.nan if self.best is None else max(0.0, 1 - self.best / step.primal)

    def curve(self, x: list[int], y: list[float], cursor: str, width: float = 2.2) -> Plotly:
        color, dash = self.solver.color, self.solver.stroke
        return charts.curve(x, y, color, dash=dash, width=width, follows=cursor)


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
    names, racers = _starters(setup), []
    for k, name in enumerate(names):
        call = solver_call(setup, name, scene.step_size)
        with part(f"{SOLVERS[name].title}, {k + 1} of {len(names)}", k, len(names)):
            run = recorded(setup, call, scene.race, keep, SOLVER_SECONDS)
        racers.append(Racer(name, run, best))
    # Thinning keeps every step of a longer run in a shorter one too.
    longest = max(racers, key=lambda racer: racer.run.last.t).run
    return Race([State(state.t, end.call, end.result) for state in longest.states], racers=racers)


def _entrants(stochastic: bool) -> list[str]:
    """Every solver, in the order of drawing. One that comes in two forms races in only one."""
    return [
        name
        for name, solver in reversed(SOLVERS.items())
        if solver.options.get("stochastic", stochastic) == stochastic
    ]


def _starters(setup: Setup) -> list[str]:
    return [name for name in _entrants(setup.scene.stochastic) if not unmet_need(setup, name)]


def preview(setup: Setup) -> Picture:
    """The optimum alone, which takes far less time than the race to it."""
    end = optimum(setup)
    titles = [tint(SOLVERS[name].color, SOLVERS[name].title) for name in _starters(setup)]
    table = grid(_headings(setup), [[title, *"…" * len(_headings(setup)[1:])] for title in titles])
    says = fit_warning(setup, end.result) or (
        f"<b>The optimum has $J$ = {num(_scaled(setup, end.result.objective), 5)}.</b> "
        "The race to it comes next."
    )
    return _around(setup, end, [Frame(None, says, table)])


def draw(setup: Setup, run: Race) -> Picture:
    racers, end, tab = run.racers, run.states[-1], setup.scene.tab
    has_J = run.last.gap is not None
    if not has_J:
        chart = _hinges(racers)
    else:
        chart = _values(setup, racers) if tab == "values" else _gaps(racers, tab)
    frames = [_frame(setup, run, state.t) for state in run.shown(setup)]
    return _around(setup, end, frames, [[chart]])


def _around(setup: Setup, end: State[core.Fit], frames: list[Frame], panel: Panel = ()) -> Picture:
    """The frames over the optimum."""
    goal = "the optimum" if end.result.status == "optimal" else "a fit that is not proved"
    solvers = [SOLVERS[name] for name in _starters(setup)]
    keys = [curve_key(each.stroke, each.color, each.title) for each in solvers]
    return Picture(
        frames,
        marks=drawing.surface(setup, end.model(setup), faint=True),
        legend=key("line", "muted", goal) + "".join(keys),
        panel=panel,
        notes=kernel_note(setup),
    )


def _frame(setup: Setup, run: Race, t: int) -> Frame:
    racers, end, has_J = run.racers, run.states[-1].t, run.last.gap is not None
    drawn, rows, work = [], [], {}
    nodes = marks.FINE if t == end else marks.COARSE
    for place, racer in enumerate(racers):
        step, color, dash = racer.at(t), racer.solver.color, racer.solver.stroke != "solid"
        moving = step.t == t and t > 0
        drawn.append(
            marks.boundary(setup, step.model, color, dash=dash, nodes=nodes, id=racer.name)
        )
        if moving:
            drawn.append(marks.Rings(step.touched, color, size=0.5 * place))
        work[racer.name] = step.work
        dual = "–" if step.dual is None else num(_scaled(setup, step.dual), 5)
        status = racer.status
        ended = step is racer.run.last and (status in _ENDINGS or not moving)
        touched = "–" if not t else _last_word(status) if ended else _touched(step)
        gap = racer.gap(step)
        primal = num(_scaled(setup, step.primal), 5) if has_J else "none"
        numbers = [primal, dual, "none" if math.isnan(gap) else num(gap, 2)]
        numbers += [unseen_error(setup, step.model, at_end=t == end)] if setup.test else []
        rows.append([tint(color, racer.solver.title), touched, *numbers])
    table = grid(_headings(setup), rows)
    says = (t == end and fit_warning(setup, run.last)) or _sentence(setup, racers, t, end)
    return Frame(t, says, table, marks=drawn, cursors=work)


def _headings(setup: Setup) -> list[str]:
    return ["", "last step", "$J$", "$2λD$", "$gap$", *["test error"] * bool(setup.test)]


def _scaled(setup: Setup, value: float) -> float:
    return setup.notation.objective(value, setup.lam)


def _last_word(status: str) -> str:
    return status if status in ("optimal", "diverged", "stalled") else "ended"


def _touched(step: SvmStep) -> str:
    if not 0 < len(step.touched) <= 2:
        return f"{len(step.touched):,} points"
    return " and ".join(f"#{i + 1}" for i in sorted(step.touched.tolist()))


def _sentence(setup: Setup, racers: list[Racer], t: int, end: int) -> str:
    if t < end:
        best = racers[0].best
        goal = "no optimum is proved"
        if best is not None:
            goal = f"the optimum has $J$ = {num(_scaled(setup, best), 5)}"
        needs = {SOLVERS[name].title: unmet_need(setup, name) for name in _entrants(False)}
        absent = "".join(f" {title} needs {need}." for title, need in needs.items() if need)
        return (
            f"<b>Step {t:,}:</b> rings mark the points that each solver just used; {goal}.{absent}"
        )
    outcomes = []
    for racer in reversed(racers):
        last = racer.run.last
        gap = racer.gap(last)
        unfinished = "is still going" if math.isnan(gap) else f"has a gap of {num(gap, 1)}"
        unfinished = "comes within 0.01%" if gap <= 1e-4 else unfinished
        outcome = _ENDINGS.get(racer.status, unfinished).format(t=f"{last.t:,}")
        name, color = racer.solver.title, racer.solver.color
        outcomes.append(f"{tint(color, name if name.isupper() else name.lower())} {outcome}")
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
    caption = "The $gap$ to the optimum, as a share of $J$: lower is nearer"
    x_axis, y_axis = charts.axis(title, log=True), charts.axis(log=True)
    return charts.chart(
        f"The gap by {tab}", caption, traces, x_axis, y_axis, cursor=None if by_work else "t"
    )


def _hinges(racers: list[Racer]) -> Block:
    traces = [
        racer.curve([step.t for step in racer.steps], [hinge(s.margins) for s in racer.steps], "t")
        for racer in racers
    ]
    caption = "The hinge loss. This kernel has no feature space here, and so no $J$ or $gap$."
    x, y = charts.axis("steps", log=True), charts.axis(from_zero=True)
    return charts.chart("The hinge loss by step", caption, traces, x, y, cursor="t")


def _values(setup: Setup, racers: list[Racer]) -> Block:
    unit = _scaled(setup, 1)
    traces, best = [], unit * (racers[0].best or 0)
    for racer in racers:
        steps = racer.steps
        t = [step.t for step in steps]
        traces.append(racer.curve(t, [unit * step.primal for step in steps], "t"))
        if racer.run.last.dual is not None:
            duals = [unit * (step.dual or math.nan) for step in steps]
            traces.append(racer.curve(t, duals, "t", width=1.3))
    if best:
        end = max(racer.run.last.t for racer in racers)
        traces.insert(0, charts.curve([1, end], [best, best], "muted", width=1.5))
    caption = "$J$ falls from above and $2λD$ rises from below"
    x, y = charts.axis("steps", log=True), charts.axis(log=True)
    optimum_key = ", to " + key("line", "muted", "the optimum") if best else ""
    return charts.chart("Primal and dual values", caption + optimum_key, traces, x, y, cursor="t")


EXPLANATION = {
    "Sub-gradient descent": (
        "Steps downhill on $J$ itself, pulled by every point that has slack, or by one point at a "
        "time. $J$ does not fall at every step, and the method has no way to know when it is done."
    ),
    "Coordinate ascent": (
        "Climbs the dual $D$. It moves one $c_i$ along 1 − $y_i$ $f$($x_i$), and then projects $c$ "
        "onto the nearest vector with 0 ≤ $c_i$ ≤ $C$ and Σ $c_i$$y_i$ = 0. Raise the step size to "
        "see it diverge."
    ),
    "SMO": (
        "Solves for two of the $c_i$ exactly, so it needs no step size. $2λD$ is never above the "
        "best $J$, so the gap between them proves how near the optimum a dual solver is. Steps "
        "differ in cost, so compare them by work too."
    ),
}

VIEW = View(
    "Solvers",
    race,
    draw,
    tabs={
        "step": "Gap by step",
        "values": "Primal and dual",
        "work": "Gap by work",
        "points": "Points",
    },
    example={"dataset": "overlap", "n": 40},
    explanation=EXPLANATION,
    runs={"": "race"},
    controls=["lam", "step_size", *KERNEL_FIELDS],
    advanced=[Only("stochastic", {"kernel": ("linear",)}), "race"],
    preview=preview,
    first_look={"dataset": "overlap", "n": 30, "lam": 0.1},
    formula_lines=3,
    has_facts=False,
    fixed={"hard": False},
)
