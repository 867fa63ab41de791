"""Every step of a page's run, as CSV."""

import core
from marginlab.ask import Ask
from marginlab.exporting.subject import subject_of
from marginlab.spreadsheet import table_csv, trace_rows
from marginlab.views.runs import chosen_solver, racing_solvers, recorded, svm_solver, svm_steps

# A step of a dual solver holds numbers for every point. A longer run is thinned to fit.
_MOST_NUMBERS = 10_000_000
_MOST_ROWS = 100_000


def trace_of(page: str, ask: Ask) -> str:
    scene, subject = ask.scene, subject_of(page, ask)
    keep = min(_MOST_ROWS, _MOST_NUMBERS // len(ask.y))
    if subject.budget:
        rows = trace_rows(subject.run(keep).steps)
    elif page == "kernels":
        solver = core.smo(ask.X, ask.y, **subject.options)
        rows = trace_rows(recorded(ask, solver, svm_steps(ask), keep).steps)
    else:
        racing = page == "solvers"
        rate, budget = (scene.step_size, scene.race) if racing else (1.0, svm_steps(ask))
        rows = [
            {"solver": name, **row}
            for name in (racing_solvers(ask) if racing else [chosen_solver(ask)])
            for row in trace_rows(recorded(ask, svm_solver(ask, name, rate), budget, keep).steps)
        ]
    header = list({name: None for row in rows for name in row})
    return table_csv([header, *([row.get(name) for name in header] for row in rows)]).decode()
