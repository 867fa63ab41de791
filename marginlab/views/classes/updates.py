"""The frames of the multiclass perceptron: each update, with every class's weight vector."""

import numpy as np

import core
from core.solvers.multiclass_perceptron import MulticlassStep
from core.steps import counted
from marginlab.picture import marks, placing
from marginlab.picture.blocks import Panel, Table, TableColumn
from marginlab.picture.classes import class_color
from marginlab.picture.frames import Frame, Picture
from marginlab.picture.marks import Arrow, Mark, pair
from marginlab.picture.words import fact, key, lines, tint, vector
from marginlab.scene.setup import Setup
from marginlab.views.classes.run import Roster
from marginlab.views.classes.scores import Probe, Scores
from marginlab.views.perceptron.page import mistake_pick, whole_updates
from marginlab.views.timeline import Timeline

_LEGEND = (
    key("line", "muted", "each class's $w$")
    + key("patch", "update", "the point that was corrected")
    + key("cross", "wrong", "a mistake now")
)


def picture(setup: Setup, run: Timeline[MulticlassStep]) -> Picture:
    roster, bound = Roster(setup), setup.multiclass_bound
    most = whole_updates(bound) if isinstance(bound, float) else "none" if bound else "not known"

    def frame(step: MulticlassStep) -> Frame:
        scores, probe = Scores(setup, roster, step.model), Probe.of(setup, roster, step.model)
        mistakes = step.mistakes
        drawn = [*_weights(setup, roster, step), marks.Crosses(mistakes)]
        if step.index is not None:
            drawn.append(marks.Glow([step.index], "update"))
        return Frame(
            step.t,
            _ending(run, bound, most) if step is run.last else _sentence(roster, step),
            probe.formula(with_claims=False) if probe else _formula(roster, step),
            fact("Updates $t$", f"{step.t:,}")
            + fact("Mistakes", tint("wrong" if mistakes.size else "ink", f"{len(mistakes):,}"))
            + fact("The bound", tint("bound", most))
            + scores.test_fact(),
            [*drawn, *([probe.handle()] if probe else [])],
            columns=[scores.column()],
            panel=_panel(setup, scores, step),
        )

    return Picture(
        [frame(state.result) for state in run.shown(setup)],
        legend=_LEGEND,
        pick=mistake_pick(setup, run),
        probe="probe",
    )


def _weights(setup: Setup, roster: Roster, step: MulticlassStep) -> list[Mark]:
    colors = [class_color(int(index)) for index in roster.indices]
    values = np.array([[*pair(row[:-1]), -row[-1]] for row in step.weights])
    tail = placing.arrow_tail(setup.viewport)
    scale = placing.arrow_scale(setup.viewport, tail, [*map(pair, values)])
    arrows = [
        Arrow(
            tail,
            placing.moved(tail, pair(row), scale),
            colors[k],
            f"{setup.notation.w} {roster.name(k)[:12]}",
            id=f"w{k}",
        )
        for k, row in enumerate(values)
    ]
    note = placing.scale_note(f"each {setup.notation.w}", scale)
    return [marks.Wedges(values, colors, id="wedges"), *arrows, *note]


def _sentence(roster: Roster, step: MulticlassStep) -> str:
    if step.index is None:
        return (
            "<b>Every class starts with $w̃$ = 0.</b> All scores tie, so every point is a mistake."
        )
    own, rival = roster.word(step.own), roster.word(step.rival)
    return (
        f"<b>Point {step.index + 1} is {own}, but {rival} scored "
        f"{'higher' if step.score else 'as high'}.</b> So its $x̃$ is added to the first's $w̃$, and "
        "taken from the second's."
    )


def _formula(roster: Roster, step: MulticlassStep) -> str:
    if step.own is None or step.rival is None:
        return lines("The class with the largest $w̃$·$x̃$ wins.")
    return lines(
        *(
            f"{roster.word(k)}: $w̃$ ← $w̃$ {sign} $x̃$ = {vector(step.weights[k], 6)}"
            for k, sign in ((step.own, "+"), (step.rival, "−"))
        )
    )


def _ending(
    run: Timeline[MulticlassStep], bound: float | core.NotSeparable | None, most: str
) -> str:
    assert run.stop
    updates = counted(run.last.t, "update")
    if run.stop.status == "converged":
        return f"<b>Converged after {updates}:</b> at every point, its own class has the top score."
    if run.stop.status == "waiting":
        return run.stop.message
    if isinstance(bound, core.NotSeparable):
        return (
            "<b>No weights get every point right,</b> so the perceptron would never stop. These "
            f"are the weights after {updates}."
        )
    hope = f"It will end within {most}" if bound else "It is not known if it can end"
    return f"<b>Still running</b> after {updates}. {hope}. Raise the limit under More."


def _panel(setup: Setup, scores: Scores, step: MulticlassStep) -> Panel:
    if setup.scene.tab == "confusion":
        return scores.confusion()
    if setup.scene.tab != "classifiers":
        return []
    columns = [
        TableColumn("class", [scores.roster.name(k) for k in range(len(step.weights))]),
        TableColumn(setup.spell("$w̃$"), [vector(row, 6) for row in step.weights]),
    ]
    return [[Table("The weights", columns)]]
