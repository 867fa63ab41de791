"""What the service says of work that takes long, on a clock that the test moves."""

import json
import time
from itertools import count

import numpy as np
import pytest

import core
from core.progress import part, report, watched_by
from marginlab.service import respond
from marginlab.service.pacing import paced
from marginlab.views import slow_runs
from marginlab.views.deadline import ending_at
from marginlab.views.view import Progress
from tests.app.asking import post, says, shown

ENDLESS = {"page": "perceptron", "scene": {"dataset": "xor", "n": 20, "patience": 2000}}


@pytest.fixture
def ticking(monkeypatch):
    """Each look at the clock takes a tenth of a second."""
    monkeypatch.setattr(time, "monotonic", count(step=0.1).__next__)
    yield
    slow_runs._runs.clear()


def reports_of(monkeypatch, total, limit):
    """A study whose steps take a second each."""
    clock = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])

    def study():
        for clock[0] in range(1, total + 1):
            yield Progress(list, clock[0], total)

    with ending_at(limit):
        return list(paced(study()))


def test_a_study_that_cannot_end_says_at_once_how_far_it_will_get(monkeypatch):
    first, *_, last = reports_of(monkeypatch, 100_000, limit=300)
    assert first.outlook == "It will get to about 300 in this server's 5 minutes."
    assert (last.done, last.outlook) == (295, "This server gives an experiment 5 minutes.")


def test_a_study_with_no_limit_says_how_long_it_will_take(monkeypatch):
    reports = reports_of(monkeypatch, 7200, limit=np.inf)
    outlooks = [reports[k].outlook for k in (0, -601, -31, -5)]
    assert outlooks == [*(f"About {x} to go." for x in ("2 hours", "10 minutes", "30 seconds")), ""]
    assert reports[-1].done == 7200


def test_with_no_limit_a_run_takes_all_its_steps_and_tells_how_far_it_is(ticking):
    told = []
    ((kind, payload),) = respond("still", json.dumps(ENDLESS).encode(), told.append)
    assert (kind, json.loads(payload)["steps"]) == ("last", 2000)
    shares = [news["share"] for news in map(json.loads, told) if "Update" in news["task"]]
    assert shares == sorted(shares) and shares[0] < 0.01 and shares[-1] > 0.99


def test_a_run_ends_before_its_hosts_limit(ticking):
    ((kind, payload),) = respond("still", json.dumps(ENDLESS).encode(), seconds=100)
    assert kind == "last" and 0 < json.loads(payload)["steps"] < 2000


def test_a_slow_run_is_not_worked_out_twice_but_another_is(ticking):
    def asked(**changes):
        told, request = [], ENDLESS | {"scene": ENDLESS["scene"] | changes}
        ((_, payload),) = respond("still", json.dumps(request).encode(), told.append)
        return payload, any(b"Update" in news for news in told)

    first, _ = asked()
    assert asked() == (first, False)
    for changes in ({"rate": 2}, {"patience": 1999}, {"step": 5}, {"seed": 1}):
        assert asked(**changes)[1]


def test_the_solvers_page_shows_the_optimum_at_once_and_leaves_the_race_to_its_run():
    scene = {"dataset": "overlap", "race": 20}
    preview, race = (post(job, page="solvers", scene=scene) for job in ("still", "run"))
    assert (preview["provisional"], preview["whole"], race["provisional"]) == (True, False, False)
    assert all(preview[name] == race[name] for name in ("marks", "legend", "link"))
    assert shown(preview)["formula"].count("<td") == shown(race)["formula"].count("<td")
    assert says(post("still", page="solvers", scene=scene | {"step": 7})).startswith("Step 7")


def test_the_fits_of_many_classes_move_one_bar_forward():
    def solver(*problem):
        for share in (0.5, 1, 0.2):
            report("Inner", share)
        return core.fit_svm(*problem)

    heard = []
    with watched_by(lambda *news: heard.append(news)):
        core.fit_multiclass([[0], [1], [2]], [0, 1, 2], 0.1, solver=solver)
    tasks, shares = zip(*heard, strict=True)
    assert list(dict.fromkeys(tasks)) == [f"Fitting SVM {k} of 3" for k in (1, 2, 3)]
    assert list(shares) == sorted(shares) and (shares[0], shares[-1]) == (0, 1)


def test_a_part_needs_no_watcher():
    with part("Alone", 0, 1):
        report("Inner", 0.5)
