"""Time budgets, abandoned work, overload and crashes, with real workers behind real sockets."""

import asyncio
import json
import os
import sys
from contextlib import suppress

import psutil
import pytest

from marginlab.hosts.streamlit.server import api as api_module
from marginlab.hosts.streamlit.server import lanes
from marginlab.hosts.streamlit.server.worker import Worker
from marginlab.hosts.streamlit.server.worker_main import HEAVY_NICENESS
from tests.server.helpers import (
    ENDLESS,
    LONG_FIT,
    LONG_STUDY,
    SLOW_STILL,
    SMALL,
    at_work,
    events,
    has_ended,
    only_worker,
    outcome,
    parts,
    serving,
    until,
)

pytestmark = pytest.mark.anyio

SMALL_STUDY = {"page": "svm", "scene": {"n": 6, "tab": "path"}}


@pytest.fixture(autouse=True)
def short_grace(monkeypatch):
    monkeypatch.setattr(lanes, "GRACE_SECONDS", 0.05)


async def ready_worker(client, lane, job):
    assert (await client.post(job, json=SMALL_STUDY)).status_code == 200
    await until(lambda: not lane.taken)
    return only_worker(lane)


@pytest.mark.parametrize(
    ("job", "request_", "name"),
    [
        ("still", SMALL, "quick"),
        ("still", SMALL | {"task": {}}, "quick"),
        ("still", {"page": "svm", "scene": {"n": api_module.QUICK_POINTS + 1}}, "heavy"),
        ("lesson", {}, "heavy"),
        ("import", {}, "imports"),
        ("study", SMALL_STUDY, "studies"),
    ],
)
async def test_each_job_goes_to_its_lane(job, request_, name):
    async with serving() as (api, client):
        await client.post(job, json=request_)
        assert [lane for lane in api.lanes if lane.workers] == [getattr(api, name)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has classes in place of niceness")
async def test_a_worker_runs_at_the_priority_of_its_lane():
    worker = Worker(1)
    await worker.ask("still", [json.dumps(SMALL).encode()])
    niceness = psutil.Process(worker.process.pid).nice()
    await worker.stop()
    assert niceness == min(os.nice(0) + 1, 19)


async def test_the_time_budget_ends_a_job_and_its_worker():
    async with serving() as (api, client):
        pid = await ready_worker(client, api.heavy, "run")
        api.heavy.work_seconds = 0.1
        response = await client.post("run", json=LONG_FIT)
        assert outcome(response)[0] == 504
        assert outcome(response)[1].startswith("Stopped after 0.1 seconds. Try fewer points")
        await until(lambda: has_ended(pid) and not api.heavy.taken)


async def test_a_long_run_tells_its_headway_and_ends_within_the_budget_with_a_picture():
    async with serving() as (api, client):
        await ready_worker(client, api.quick, "still")
        api.quick.work_seconds = 3
        *news, picture = events(await client.post("still", json=ENDLESS))
        shares = [each["headway"]["share"] for each in news]
        assert shares and shares == sorted(shares)
        assert 0 < picture["steps"] < ENDLESS["scene"]["patience"]


async def test_a_run_that_is_given_up_leaves_its_worker_to_the_next_job(monkeypatch):
    monkeypatch.setattr(lanes, "GRACE_SECONDS", 30)
    async with serving(size=1, wait_seconds=30) as (api, client):
        pid = await ready_worker(client, api.heavy, "run")
        async with client.stream("POST", "run", json=ENDLESS) as response:
            assert "headway" in await anext(response.aiter_lines())
        (picture,) = parts(await client.post("run", json=SMALL))
        assert (picture["defaults"]["n"], only_worker(api.heavy)) == (2, pid)


@pytest.mark.parametrize(
    ("name", "job", "request_"), [("heavy", "run", LONG_FIT), ("studies", "study", LONG_STUDY)]
)
async def test_abandoned_work_stops_and_frees_its_place(name, job, request_):
    async with serving(size=1, wait_seconds=30) as (api, client):
        lane = getattr(api, name)
        pid = await ready_worker(client, lane, job)
        (await at_work(pid, client.post(job, json=request_))).cancel()
        await until(lambda: not lane.taken)
        # A study that was between two reports needs no killing: nobody asks it for the next.
        assert has_ended(pid) or psutil.Process(pid).cpu_percent(0.1) == 0
        after = parts(await client.post(job, json=SMALL_STUDY))[-1]
        assert "problem" not in after
        assert api.held_bytes == 0


async def test_a_ticket_ends_its_own_study_though_the_connection_stays_open():
    async with serving(size=1, wait_seconds=30) as (api, client):
        pid = await ready_worker(client, api.studies, "study")
        ticket = {"Marginlab-Ticket": "7"}
        study = await at_work(pid, client.post("study", json=LONG_STUDY, headers=ticket))
        await client.post("abandon/8")
        assert api.studies.taken and not study.done()
        await client.post("abandon/7")
        await until(lambda: study.done() and not api.studies.taken)


async def test_overload_is_told_busy_while_the_work_goes_on():
    async with serving(size=1, wait_seconds=0.05) as (api, client):
        pid = await ready_worker(client, api.heavy, "run")
        long = await at_work(pid, client.post("run", json=LONG_FIT))
        refused = await asyncio.gather(*(client.post("run", json=SMALL) for _ in range(5)))
        assert {(each.status_code, each.text) for each in refused} == {(503, "The server is busy.")}
        assert not long.done()
        long.cancel()


async def test_slow_requests_hold_up_neither_a_click_nor_play():
    async with serving() as (api, client):
        # Both lanes have a second worker ready, as they do after a moment of a class.
        await asyncio.gather(*(client.post(job, json=SMALL) for job in ["still", "run"] * 2))
        await until(lambda: not api.quick.taken and not api.heavy.taken)
        slow = [asyncio.create_task(client.post("still", json=x)) for x in (SLOW_STILL, LONG_FIT)]
        await until(lambda: api.quick.taken and api.heavy.taken)
        jobs = ["still", "run", "run?spare"]
        assert [(await client.post(job, json=SMALL)).status_code for job in jobs] == [200, 200, 503]
        assert not any(task.done() for task in slow)
        for task in slow:
            task.cancel()
        await until(lambda: not api.quick.taken and not api.heavy.taken)
        assert (await client.post("run?spare", json=SMALL)).status_code == 200


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread its own priority")
async def test_a_slow_job_in_the_quick_lane_loses_its_priority_for_that_job_alone():
    def lowered(pid):
        with suppress(ProcessLookupError):  # a thread has just ended
            threads = psutil.Process(pid).threads()
            return max(os.getpriority(os.PRIO_PROCESS, each.id) for each in threads)

    if os.nice(0) >= HEAVY_NICENESS:
        pytest.skip("the tests themselves run at a low priority")
    async with serving(size=1) as (api, client):
        pid = await ready_worker(client, api.quick, "still")
        await until(lambda: lowered(pid) == os.nice(0))  # after loading, which was slow too
        slow = asyncio.create_task(client.post("still", json=SLOW_STILL))
        await until(lambda: lowered(pid) == HEAVY_NICENESS)
        slow.cancel()


async def test_a_worker_that_crashes_at_work_or_at_rest_is_replaced():
    async with serving(size=1, wait_seconds=30) as (api, client):
        pid = await ready_worker(client, api.heavy, "run")
        request = await at_work(pid, client.post("run", json=LONG_FIT))
        psutil.Process(pid).kill()
        response = await request
        status, words = outcome(response)
        assert (status, "Your points are safe" in words) == (500, True)

        psutil.Process(await ready_worker(client, api.heavy, "run")).kill()
        await until(lambda: not any(worker.alive for worker in api.heavy.workers))
        assert (await client.post("run", json=SMALL)).status_code == 200


async def test_a_study_whose_worker_dies_between_reports_does_not_pass_for_finished():
    worker = Worker(0)
    assert (await worker.ask("study", [json.dumps(SMALL_STUDY).encode()])).kind == "more"
    await worker.stop()
    kind, payload = await worker.ask()
    assert kind == "failed" and b"Your points are safe" in payload


async def test_no_client_gets_the_answer_that_another_abandoned(monkeypatch):
    monkeypatch.setattr(lanes, "GRACE_SECONDS", 30)  # so that the same workers are used again

    async def ask(client, number):
        scene = {"points": [[0, 0, -1], [2, 0, 1]], "classes": [f"of {number}", "other"]}
        (answer,) = parts(await client.post("still", json={"page": "svm", "scene": scene}))
        return answer["classes"][0]

    async with serving(size=2, wait_seconds=30) as (api, client):
        await asyncio.gather(ask(client, 0), ask(client, 0))
        for _ in range(5):
            scene = {"n": 300, "dataset": "moons", "kernel": "rbf"}
            dropped = asyncio.create_task(
                client.post("still", json={"page": "svm", "scene": scene})
            )
            await until(lambda task=dropped: api.quick.taken or task.done())
            dropped.cancel()
            answers = await asyncio.gather(*(ask(client, number) for number in range(8)))
            assert answers == [f"+1 of {number}" for number in range(8)]
        await until(lambda: not api.quick.taken)
        assert len(api.quick.workers) == 2


async def test_large_bodies_share_one_allowance_that_small_ones_ignore(monkeypatch):
    large = b" " * 2 * api_module.SMALL_BYTES
    monkeypatch.setattr(api_module, "MAX_HELD_BYTES", len(large) + 1)
    finish = asyncio.Event()

    async def stalling():
        yield large
        await finish.wait()

    async with serving() as (api, client):
        first = asyncio.create_task(client.post("still", content=stalling()))
        await until(lambda: api.held_bytes == len(large))
        assert (await client.post("still", content=large)).status_code == 503
        assert (await client.post("still", json=SMALL)).status_code == 200
        first.cancel()
        await until(lambda: api.held_bytes == 0)

        monkeypatch.setattr(api_module, "UPLOAD_SECONDS", 0.05)
        asyncio.get_running_loop().call_later(0.5, finish.set)
        assert (await client.post("still", content=stalling())).status_code == 408
        assert api.held_bytes == 0
