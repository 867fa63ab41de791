"""What a model of many classes gets right: at the points, on the test set, and at the probe."""

from functools import cached_property

import numpy as np

import core
from core.multiclass import confusion_matrix
from core.problem import Floats, Indices
from marginlab.picture import marks
from marginlab.picture.blocks import Panel, TableColumn, Text
from marginlab.picture.classes import class_word
from marginlab.picture.marks import Mark
from marginlab.picture.words import fact, grid, lines, num, percent, tint
from marginlab.scene.labels import class_indices
from marginlab.scene.setup import Setup
from marginlab.views.classes.run import Roster

# The probe's line names the classes with the highest scores, up to so many.
_MOST_NAMED = 4
# More would cover the classes' own colours.
_MOST_CROSSES = 1000


def crosses(mistakes: Indices) -> list[Mark]:
    return [marks.Crosses(mistakes)] if len(mistakes) <= _MOST_CROSSES else []


class Scores:
    def __init__(self, setup: Setup, roster: Roster, model: core.MulticlassModel) -> None:
        self.setup, self.roster, self.model = setup, roster, model
        self.true = class_indices(setup.y)
        self.called: Indices = model.predict(setup.X)
        self.mistakes = np.flatnonzero(self.called != self.true)

    @cached_property
    def tested(self) -> tuple[Indices, Indices] | None:
        """The test points' classes, and what they are called."""
        test = self.setup.test
        return (class_indices(test.y), self.model.predict(test.X)) if test else None

    def test_fact(self) -> str:
        if not self.tested:
            return ""
        return fact("Test error", percent(float(np.not_equal(*self.tested).mean())))

    def column(self) -> TableColumn:
        return TableColumn("called", self.called.astype(np.uint8), self.setup.names["classes"])

    def confusion(self) -> Panel:
        sets = {"training": (self.true, self.called), "test": self.tested}
        matrices = [self._matrix(name, *pair) for name, pair in sets.items() if pair]
        return [[Text("confusion", "".join(matrices))]]

    def _matrix(self, source: str, true: Indices, called: Indices) -> str:
        names = self.setup.names["classes"]
        counts = confusion_matrix(true, called, len(names))
        used = np.union1d(self.roster.indices, true).tolist()
        words = [class_word(k, names[k]) for k in used]

        def cell(i: int, j: int) -> str:
            if not (count := counts[i, j]):
                return tint("muted", "0")
            return f'<b class="{"chosen" if i == j else "mistaken"}">{count:,}</b>'

        rows = [[word, *(cell(i, j) for j in used)] for i, word in zip(used, words, strict=True)]
        caption = (
            f"<small>The {source} points of each class (a row), by what they are called.</small>"
        )
        return f'<div class="matrix confusion">{grid(["", *words], rows)}{caption}</div>'


class Probe:
    """What each classifier says at the user's spot."""

    def __init__(self, roster: Roster, model: core.MulticlassModel, z: tuple[float, ...]) -> None:
        self.roster, self.model, self.z = roster, model, z
        self.f: Floats = model.decision([z])[0]
        self.scores = model.scores(self.f[None])[0]
        self.winner = int(self.scores.argmax())

    @classmethod
    def of(cls, setup: Setup, roster: Roster, model: core.MulticlassModel) -> Probe | None:
        z = setup.scene.probe
        return cls(roster, model, z) if z and setup.flat else None

    @property
    def tied(self) -> int:
        """How many classes share the highest score."""
        return int((self.scores == self.scores.max()).sum())

    @property
    def claims(self) -> int:
        """How many classifiers call it +1."""
        return int((self.f > 0).sum())

    def handle(self) -> Mark:
        name = self.roster.name(self.winner)[:20]
        return marks.Handles("probe", np.array(self.z), "ink", f"z: {name}")

    def formula(self, *, with_claims: bool = True) -> str:
        is_vote, word = self.model.scheme == "ovo", self.roster.word
        named = np.sort(np.argsort(-self.scores, kind="stable")[:_MOST_NAMED]).tolist()
        each = ",&ensp;".join(f"{word(k)} <b>{num(self.scores[k], 3)}</b>" for k in named)
        lead = "Votes at $z$" if is_vote else "$f$($z$)"
        claims, why = self.claims, "The most votes go to"
        if self.tied > 1:
            why = f"{tint('wrong', 'A tie')}, which goes to the first:"
        elif not is_vote and with_claims and claims != 1:
            who = f"{claims} classifiers claim" if claims else "No classifier claims"
            why = f"{tint('wrong', who)} $z$; the largest $f$ is that of"
        elif not is_vote:
            why = "The largest $f$ is that of"
        more = ", …" if len(self.scores) > _MOST_NAMED else ""
        return lines(f"{lead}: {each}{more}", f"{why} <b>{word(self.winner)}</b>")
