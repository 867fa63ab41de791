import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.model import LinearModel
from core.problem import InvalidInput
from core.steps import Step, Stop, record

MODEL = LinearModel(np.zeros(2), 0.0)


def counting(updates):
    for t in range(updates + 1):
        yield Step(t, MODEL)
    return Stop("converged", "Done.")


@pytest.mark.parametrize(
    ("updates", "budget", "status"),
    [(7, 8, "converged"), (7, 7, "converged"), (7, 6, "step_limit"), (0, 0, "converged")],
)
def test_a_run_is_converged_only_if_it_ends_within_its_budget(updates, budget, status):
    run = record(counting(updates), max_steps=budget)
    assert (run.stop.status, run.last.t) == (status, min(updates, budget))


def test_a_spent_time_budget_says_so():
    run = record(counting(10**9), max_steps=10**9, max_seconds=0)
    assert (run.stop.status, run.last.t) == ("time_limit", 0)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 1500), st.integers(3, 60), st.none() | st.integers(0, 1500))
def test_thinning_keeps_the_steps_that_matter(updates, keep, include):
    run = record(counting(updates), max_steps=2000, keep=keep, include=include)
    ts = [step.t for step in run.steps]
    assert ts == sorted(set(ts))
    assert len(ts) <= keep
    assert {*range(keep // 2), updates, include} & set(range(updates + 1)) <= set(ts)
    if updates < keep:
        assert len(ts) == updates + 1
    if keep >= 20:
        assert max(np.diff(ts), default=0) <= max(1, 6 * updates / keep)


def test_dropped_steps_are_freed_during_the_run():
    alive, counts = weakref.WeakSet(), []

    def watched():
        for step in counting(5000):
            alive.add(step)
            counts.append(len(alive))
            yield step

    assert record(watched(), max_steps=4000, keep=20).last.t == 4000
    assert max(counts) <= 22


@pytest.mark.parametrize(
    "bad", [{"max_steps": -1}, {"keep": 1}, {"max_seconds": float("nan")}, {"include": 0.5}]
)
def test_bad_budgets_are_refused(bad):
    with pytest.raises(InvalidInput, match=next(iter(bad))):
        record(counting(3), **{"max_steps": 5, **bad})
