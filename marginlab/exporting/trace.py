"""Every step of a page's run, as CSV."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import core
from core.solvers.perceptron import KeptStep
from core.steps import Step
from marginlab.exporting.spreadsheet import TraceRow, model_cells, table_csv, trace_row
from marginlab.scene.labels import side_names
from marginlab.scene.setup import Setup
from marginlab.views.timeline import Result, State
from marginlab.views.view import View

# A step of a dual solver holds numbers for every point. A longer run is thinned to fit.
_MOST_NUMBERS = 10_000_000
_MOST_ROWS = 100_000


def trace_of(view: View[Any], setup: Setup) -> str:
    keep = min(_MOST_ROWS, _MOST_NUMBERS // len(setup.y))
    if setup.all_classes:  # each step has every class's weights
        keep = min(
            keep, max(16, _MOST_NUMBERS // 20 // (setup.X.shape[1] * setup.scene.class_count))
        )
    run = view.run(replace(setup, whole=True, keep=keep))
    if isinstance(run.last, core.MulticlassFit):
        rows = classifier_rows(run.last, setup.names["classes"])
    elif setup.all_classes:
        rows = [trace_row(state.result) for state in run.states]
    else:
        rows = [_row(setup, state) for state in run.traced()]
    header = list({name: None for row in rows for name in row})
    return table_csv([header, *([row.get(name) for name in header] for row in rows)]).decode()


def classifier_rows(fit: core.MulticlassFit, names: Sequence[str]) -> list[TraceRow]:
    """`names` are those of the class indices that the fit was given."""
    return [
        {
            **dict(zip(("positive", "negative"), side_names(fit.model, sides, names), strict=True)),
            "n": len(each.y),
            "status": each.status,
            "lambda": each.lam,
            "gap": each.gap,
            "support_vectors": len(each.support),
            **model_cells(model),
        }
        for sides, each, model in zip(fit.model.sides, fit.fits, fit.model.models, strict=True)
    ]


def _row(setup: Setup, state: State[Result]) -> TraceRow:
    result = state.result
    row: TraceRow = {"solver": state.call.solver} if state.call and state.call.solver else {}
    row |= trace_row(result) if isinstance(result, Step) else {"t": state.t}
    if isinstance(result, core.Fit):
        row |= {"status": result.status, "lambda": result.lam, "gap": result.gap}
        row["support_vectors"] = len(result.support)
        if result.gap is not None:
            row |= {"primal": result.objective, "norm": result.norm}
    row |= model_cells(state.model(setup))
    if isinstance(result, KeptStep):
        now = {"errors": result.current.errors, **model_cells(result.current.model)}
        row |= {f"pla_{name}": value for name, value in now.items()}
    return row
