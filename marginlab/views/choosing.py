"""Choosing C and γ from lists of values: the tab, and the words that the command line shares."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

import core
from core.experiments import GridSearch, grid_search
from core.experiments.grid_search import Setting, fit_errors
from core.multiclass import SCHEMES
from core.notation import Notation
from core.steps import counted
from marginlab.picture.blocks import Button, Panel, Text
from marginlab.picture.words import grid, lines, num, percent, tint
from marginlab.scene.labels import class_indices
from marginlab.scene.limits import check_size
from marginlab.scene.setup import Setup
from marginlab.scene.table import FIELDS
from marginlab.views.controls import only
from marginlab.views.view import Progress, Study

TITLE = "Choose $C$ and γ"
CONTROLS = only(["c_values", "lam_values", "gamma_values", "folds"], tab=("choose",))
USUAL_FOLDS = 5
UNPROVED = "* Some of its fits have no proven optimum."


def penalty(setting: Setting, notation: Notation) -> str:
    if setting.lam is None:
        return f"$C$ = {num(setting.C or 0, 6)}"
    return f"$λ$ = {num(notation.lam_factor * setting.lam, 6)}"


def scale(setting: Setting) -> str:
    """Nothing for a kernel that has no γ."""
    gamma = getattr(setting.kernel, "gamma", None)
    return "" if gamma is None else f"$γ$ = {num(gamma, 6)}"


def errors_of(search: GridSearch, k: int) -> str:
    return f"{search.errors[k]:,}{'' if search.proved[k] else '*'}"


def table(search: GridSearch, notation: Notation, cell: Callable[[int], str]) -> list[list[str]]:
    """A heading, and a row for each C. `cell` spells the setting of an index."""
    kernels = {setting.kernel: scale(setting) or "errors" for setting in search.settings}
    starts = range(0, len(search.settings), len(kernels))
    return [
        ["", *kernels.values()],
        *(
            [penalty(search.settings[k], notation), *map(cell, range(k, k + len(kernels)))]
            for k in starts
        ),
    ]


def held_out(search: GridSearch, has_file: bool) -> str:
    """What the errors are counted on."""
    folds = search.total // len(search.settings)
    if has_file:
        return f"on the {counted(search.held_out, 'validation point')}"
    how = "leaving one out" if folds == search.held_out else f"summed over {folds} stratified folds"
    return f"of {counted(search.held_out, 'point')}, {how}"


def chosen_words(search: GridSearch, notation: Notation) -> str:
    return ", ".join(filter(None, [penalty(search.best, notation), scale(search.best)]))


def tie_rule(search: GridSearch) -> str:
    first = "smallest $C$" if search.best.lam is None else "largest $λ$"
    then = ", then the smallest $γ$" if scale(search.best) else ""
    lead = f"{search.tied} settings tie. A" if search.tied > 1 else "A"
    return f"{lead} tie goes to the {first}{then}."


def _listed(setup: Setup, name: str) -> list[float]:
    """An empty box stands for its example."""
    return [*(getattr(setup.scene, name) or map(float, FIELDS[name].example.split(",")))]


def _study(setup: Setup) -> Iterator[Progress]:
    scene, kernel, n = setup.scene, setup.scene.svm_kernel, len(setup.y)
    if setup.all_classes and scene.multiclass not in SCHEMES:
        raise core.InvalidInput("The perceptron has no C or γ. Choose another method.")
    check_size(n, setup.X.shape[1], kernel=kernel != core.LINEAR)
    held = None if scene.folds else setup.validation
    lams = None if setup.notation.uses_C else scene.lam_values or None
    C = [setup.setting(lam) for lam in scene.lam_values] or _listed(setup, "c_values")
    searches = grid_search(
        setup.X,
        class_indices(setup.y),
        kernel,
        C=None if lams else C,
        lam=lams,
        gamma=_listed(setup, "gamma_values") if "gamma" in kernel.parameters() else None,
        against=(held.X, class_indices(held.y)) if held else scene.folds or min(USUAL_FOLDS, n),
        multiclass=scene.multiclass if setup.all_classes else "ovo",
        standardize=scene.standardized,
    )
    for search in searches:
        yield Progress(partial(_panel, setup, search, bool(held)), search.done, search.total)


def _panel(setup: Setup, search: GridSearch, has_file: bool) -> Panel:
    is_over = search.done == search.total

    def cell(k: int) -> str:
        if k >= len(search.errors):
            return "…"
        text = errors_of(search, k)
        if not is_over or search.errors[k] > search.errors.min():
            return text
        return f'<b class="chosen">{text}</b>' if k == search.errors.argmin() else f"<b>{text}</b>"

    head, *rows = table(search, setup.notation, cell)
    note = f"Errors {held_out(search, has_file)}."
    note += "" if search.proved.all() else f" {UNPROVED}"
    errors = Text("errors", f'<div class="matrix">{grid(head, rows)}<small>{note}</small></div>')
    if not is_over:
        return [[Text("choice", "<b>Trying each setting…</b>")], [errors]]

    best, least = search.best, int(search.errors.min())
    named = chosen_words(search, setup.notation)
    words = lines(
        f"<b>The choice is {tint('update', named)}</b>, with {counted(least, 'error')} "
        f"({percent(least / search.held_out)}). {tie_rule(search)} {_refitted(setup, best)}"
    )
    fields = {"C": best.C, "lam": best.lam, "hard": None}
    fields |= {"gamma": vars(best.kernel)["gamma"]} if scale(best) else {}
    return [[Text("choice", words), Button("use", "Use it", fields)], [errors]]


def _refitted(setup: Setup, best: Setting) -> str:
    scored, y = setup.test or setup.points, class_indices(setup.y)
    scheme = setup.scene.multiclass if len(np.unique(y)) > 2 else None
    wrong, _ = fit_errors(setup.X, y, scored.X, class_indices(scored.y), best, scheme)
    kind = "test" if setup.test else "training"
    return (
        f"Refitted on all {len(y):,} points, its {kind} error is "
        f"<b>{percent(wrong / len(scored))}</b> ({wrong:,} of {len(scored):,})."
        + ("" if setup.test else " For a test error, import a test file.")
    )


def _inputs(setup: Setup) -> object:
    scene = setup.scene
    lists = scene.c_values, scene.lam_values, scene.gamma_values
    held = scene.folds, setup.validation and hash(setup.validation)
    return lists, held, setup.all_classes and scene.multiclass, replace(scene, gamma=1.0).svm_kernel


CHOICE = Study(_study, _inputs)
