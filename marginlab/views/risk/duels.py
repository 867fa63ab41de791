"""Repeated experiments: PLA against the hard-margin SVM, and pocket against the last weights."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from core import risk
from core.experiments import (
    PlaAgainstSvm,
    PocketAgainstLast,
    RandomTargets,
    Split,
    pla_against_svm,
    pocket_against_last,
)
from core.problem import Floats
from marginlab.picture import charts
from marginlab.picture.blocks import Block, Panel
from marginlab.picture.words import key, lines, percent
from marginlab.scene.setup import Setup
from marginlab.views.view import Progress, Study


def _study(setup: Setup) -> Iterator[Progress]:
    scene, known = setup.scene, setup.distribution
    # The first duel needs samples that can always be separated.
    own = known is not None and scene.dataset == "separable"
    first = pla_against_svm(known if known and own else RandomTargets(), scene.sample, scene.runs)
    second = pocket_against_last(known or _split(setup), scene.sample, scene.runs)
    sources = (
        "fresh samples" if own else "samples split by random lines",
        "fresh samples" if known else "your points",
    )
    for duel, pocket in zip(first, second, strict=True):
        yield Progress(partial(_panel, duel, pocket, sources), duel.done, duel.total)


def _split(setup: Setup) -> Split:
    if test := setup.test:
        return Split(setup.X, setup.y, test.X, test.y)
    train, held = risk.stratified_folds(setup.y, 3)[0]
    return Split(setup.X[train], setup.y[train], setup.X[held], setup.y[held])


def _panel(duel: PlaAgainstSvm, pocket: PocketAgainstLast, sources: tuple[str, str]) -> Panel:
    svm_wins = f"The SVM wins <b>{percent(duel.svm_wins / max(1, duel.contests))}</b>"
    pocket_wins = f"Pocket wins <b>{percent((pocket.pocket_error < pocket.last_error).mean())}</b>"
    return [
        [
            _duel(
                f"{svm_wins} of {duel.contests:,}", sources[0],
                {"PLA": duel.pla_error, "SVM": duel.svm_error},
            ),
            _duel(
                f"{pocket_wins} of {pocket.done:,}", f"50 updates on {sources[1]}",
                {"last": pocket.last_error, "pocket": pocket.pocket_error},
            ),
        ]
    ]  # fmt: skip


def _duel(headline: str, source: str, errors: dict[str, Floats]) -> Block:
    errors = {name: values[np.isfinite(values)] for name, values in errors.items()}
    edges = np.linspace(0, max(0.01, *(values.max(initial=0) for values in errors.values())), 31)
    bars, keys = [], ""
    looks = [("pocket", "dot"), ("w", "solid")]
    for (name, values), (color, dash) in zip(errors.items(), looks, strict=True):
        bars.append(charts.histogram(values, edges, color, dash))
        keys += key("patch", color, f"{name} {percent(values.mean()) if len(values) else ''}")
    caption = lines(headline, f"<small>{source}; mean error:</small>", keys)
    x, y = charts.axis("test error", tick_format=".0%"), charts.axis(from_zero=True)
    return charts.chart(f"Test errors of {' and '.join(errors)}", caption, bars, x, y)


DUELS = Study(_study, lambda setup: (setup.scene.runs, setup.scene.sample))
