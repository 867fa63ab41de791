"""The frames of many SVMs: each classifier alone, and the decision that they make together."""

from functools import cached_property

import numpy as np

import core
from core.multiclass.model import Sides
from core.notation import with_symbols
from core.risk import misclassified
from core.rounding import decision_noise
from core.steps import counted
from marginlab.picture import marks
from marginlab.picture.blocks import Panel, Table, TableColumn
from marginlab.picture.classes import class_color
from marginlab.picture.frames import Frame, Options, Picture
from marginlab.picture.marks import Mark
from marginlab.picture.words import fact, key, lines, num, tint
from marginlab.scene.setup import Setup
from marginlab.views.classes import regions
from marginlab.views.classes.run import Roster
from marginlab.views.classes.scores import Probe, Scores, crosses
from marginlab.views.svm import drawing, formulas
from marginlab.views.timeline import Timeline

_DOUBTS = {
    "ovo": key("hatch", "wrong", "votes tie"),
    "ovr": key("hatch falling", "muted", "none claims it") + key("hatch", "wrong", "several do"),
}
_RULES = {
    "ovo": ("Each $f$($x$) gives one vote, by its sign.", "The class with the most votes wins."),
    "ovr": (
        "Each class claims $x$ if its own $f$($x$) > 0.",
        "The class with the largest $f$ wins.",
    ),
}


def picture(setup: Setup, run: Timeline[core.MulticlassFit]) -> Picture:
    machines, last = _Machines(setup, run.last), run.states[-1].t
    values = ["", *map(machines.value, run.last.model.sides)]
    chosen = setup.scene.classifier if setup.scene.classifier in values else ""

    def frame(t: int) -> Frame:
        if t < last:
            return machines.single(t, t, marks.COARSE if setup.whole else marks.FINE)
        return machines.single(t, values.index(chosen) - 1) if chosen else machines.together(t)

    titles = ["All together", *map(machines.title, run.last.model.sides)]
    return Picture(
        [frame(state.t) for state in run.shown(setup)],
        legend=("" if chosen else _DOUBTS[run.last.model.scheme])
        + key("cross", "wrong", "misclassified")
        + key("ring", "ink", "support vector")
        + key("dash", "muted", "margins"),
        panel=machines.panel(),
        notes=formulas.kernel_note(setup),
        options={"classifier": Options(values, titles, chosen)},
        probe="probe",
        pace=0.7,
    )


class _Machines:
    def __init__(self, setup: Setup, fit: core.MulticlassFit) -> None:
        self.setup, self.fit, self.roster = setup, fit, Roster(setup)
        self.probe = Probe.of(setup, self.roster, fit.model)

    @cached_property
    def scores(self) -> Scores:
        return Scores(self.setup, self.roster, self.fit.model)

    def value(self, sides: Sides) -> str:
        """In a link: the numbers of its classes, as in 1-3, or of the one against the rest."""
        return "-".join(str(self.roster.indices[k] + 1) for k in sides if k is not None)

    def title(self, sides: Sides) -> str:
        return " against ".join(self.roster.name(k)[:20] for k in sides)

    def together(self, t: int) -> Frame:
        fit, scores, probe = self.fit, self.scores, self.probe
        scheme, wrong = fit.model.scheme, len(scores.mistakes)
        says = f"<b>{counted(len(fit.fits), 'classifier')}, one for each " + (
            "pair of classes.</b> They vote. Where the votes tie, the first class wins."
            if scheme == "ovo"
            else "class against the rest.</b> Where none or several claim a spot, the largest "
            "$f$ wins."
        )
        if fit.status != "optimal":
            says = f"<b>No optimum is claimed.</b> {with_symbols(fit.worst.message)}"
        rule, outcome = _RULES[scheme]
        return Frame(
            t,
            says,
            probe.formula() if probe else lines(rule, outcome + formulas.proof_mark(fit.worst)),
            fact("Classes", str(len(self.roster)))
            + fact("Support vectors", f"{len(fit.support):,}")
            + fact("Errors", tint("wrong" if wrong else "ink", f"{wrong:,}"))
            + scores.test_fact(),
            [
                *regions.decision(self.setup, self.roster, fit.model),
                *crosses(scores.mistakes),
                *([probe.handle()] if probe else []),
            ],
            columns=[scores.column()],
        )

    def single(self, t: int, k: int, nodes: int = marks.FINE) -> Frame:
        setup, roster, probe = self.setup, self.roster, self.probe
        fit, rows = self.fit.fits[k], self.fit.members[k]
        model, sides = self.fit.model.models[k], self.fit.model.sides[k]
        one, other = map(roster.word, sides)
        unseen = np.delete(np.arange(len(setup.y)), rows)
        wrong = rows[misclassified(fit.margins, decision_noise(fit.margins))]
        colors = [class_color(roster.index(side)) for side in sides]
        drawn: list[Mark] = [*regions.classifier(setup, model, colors, nodes), marks.Faded(unseen)]
        drawn += crosses(wrong)
        drawn += drawing.rings(rows[fit.support], fit.c[fit.support])

        says = f"<b>Classifier {k + 1} of {len(self.fit.fits)}: {one} against {other}.</b> "
        if fit.status != "optimal":
            says += with_symbols(fit.message)
        elif unseen.size:
            says += (
                f"It never sees the other {counted(len(unseen), 'point')}, and yet votes on them."
            )
        else:
            says += f"It learns from all {len(rows):,} points."
        second = f"$f$ > 0 is {one}{formulas.proof_mark(fit)}"
        if probe:
            second = (
                f"$f$($z$) = <b>{num(probe.f[k])}</b>, which is {one if probe.f[k] > 0 else other}"
            )
            drawn.append(marks.Handles("probe", np.array(probe.z), "ink", "z"))
        width = "none" if fit.gap is None else num(2 / fit.norm) if fit.norm else "∞"
        return Frame(
            t,
            says,
            lines(formulas.decision(setup.notation, model), second),
            fact("Width 2/$‖w‖$", width)
            + fact("Support vectors", f"{len(fit.support):,}")
            + fact("Its errors", tint("wrong" if wrong.size else "ink", f"{len(wrong):,}")),
            drawn,
            columns=[self.scores.column()],
        )

    def panel(self) -> Panel:
        if self.setup.scene.tab == "confusion":
            return self.scores.confusion()
        if self.setup.scene.tab != "classifiers":
            return []
        fits, sides = self.fit.fits, self.fit.model.sides
        columns = [
            TableColumn("+1 against −1", [*map(self.title, sides)]),
            TableColumn("support vectors", np.array([len(fit.support) for fit in fits])),
        ]
        if self.probe:
            f = self.probe.f
            says = [
                self.roster.name(pair[int(value <= 0)])[:20]
                for pair, value in zip(sides, f, strict=True)
            ]
            columns += [TableColumn("f(z)", f), TableColumn("says", says)]
        else:
            columns.append(TableColumn("points", np.array([len(fit.y) for fit in fits])))
            columns.append(TableColumn("status", [fit.status.replace("_", " ") for fit in fits]))
        return [[Table("The classifiers", columns, [*range(len(fits))])]]
