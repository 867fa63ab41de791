"""A worker gives its memory back after a large job, however that ends."""

import asyncio
import gc
import json
from contextlib import suppress

import numpy as np
import psutil
import pytest

import core
from core.kernels import KERNELS
from marginlab.hosts.streamlit.server import lanes
from tests.server.helpers import SMALL, has_ended, only_worker, serving, until

pytestmark = pytest.mark.anyio


def large(page, **settings):
    rng = np.random.default_rng(0)
    rows = np.column_stack([rng.integers(0, 10, (40_000, 50)), rng.choice([-1, 1], 40_000)])
    return json.dumps({"page": page, "scene": {"points": rows.tolist(), **settings}})


def resident_bytes(pid):
    return psutil.Process(pid).memory_info().rss


async def at_rest(client, lane, job):
    """The id of the lane's worker, once it has answered a small request."""
    response = await client.post(job, json={"page": "svm", "scene": {"n": 6, "tab": "path"}})
    assert response.status_code == 200
    await until(lambda: not lane.taken)
    return only_worker(lane)


@pytest.mark.parametrize(
    ("name", "job", "page", "settings", "status"),
    [
        pytest.param("heavy", "run", "bound", {}, 200, id="not separable"),
        pytest.param("heavy", "run", "svm", {"lam": -1}, 400, id="refused"),
        pytest.param("studies", "study", "svm", {"tab": "path"}, 200, id="abandoned"),
    ],
)
async def test_an_idle_worker_is_small_again(monkeypatch, name, job, page, settings, status):
    monkeypatch.setattr(lanes, "GRACE_SECONDS", 30)  # so that no worker is ended for being slow
    async with serving(size=1, wait_seconds=30) as (api, client):
        lane = getattr(api, name)
        pid = await at_rest(client, lane, job)
        allowed = resident_bytes(pid) + 10 * 2**20
        monkeypatch.setattr(lanes, "MAX_IDLE_BYTES", allowed)
        async with client.stream("POST", job, content=large(page, **settings)) as response:
            assert response.status_code == status
        await until(lambda: not lane.taken)
        assert has_ended(pid) or resident_bytes(pid) <= allowed
        assert resident_bytes(await at_rest(client, lane, job)) <= allowed


async def test_a_large_import_keeps_its_worker_until_the_dialog_falls_silent(monkeypatch):
    monkeypatch.setattr(lanes, "MAX_IDLE_BYTES", 0)
    async with serving() as (api, client):
        api.imports.cache_seconds = 600
        pid = await at_rest(client, api.imports, "import")
        assert await at_rest(client, api.imports, "import") == pid
        api.imports.cache_seconds = 0.01
        assert await at_rest(client, api.imports, "import") == pid
        await until(lambda: has_ended(pid))
        assert await at_rest(client, api.imports, "import") != pid


async def test_an_import_in_hand_outlives_the_time_set_after_the_one_before(monkeypatch):
    monkeypatch.setattr(lanes, "MAX_IDLE_BYTES", 0)
    lane = lanes.Lane(1, niceness=0, wait_seconds=30, work_seconds=30, cache_seconds=0.05)
    async with lane.worker() as first:
        await first.ask("import", [b"{}"])
    async with lane.worker() as second:
        await second.ask("import", [b"{}"])
        await asyncio.sleep(2 * lane.cache_seconds)
        assert second is first and second.alive
    await until(lambda: not lane.taken)
    await lane.close()


async def test_clicks_keep_their_worker():
    async with serving(size=1, wait_seconds=30) as (api, client):
        pid = await at_rest(client, api.quick, "still")
        await asyncio.gather(*(client.post("still", json=SMALL) for _ in range(50)))
        assert await at_rest(client, api.quick, "still") == pid


@pytest.mark.parametrize("features", [2, 30])
@pytest.mark.parametrize("kernel", KERNELS.values())
def test_not_separable_leaves_nothing_for_the_cycle_collector(kernel, features):
    X = np.random.default_rng(0).normal(size=(100, features))
    X, y = np.vstack([X, X]), np.repeat([1, -1], 100)

    def fail():
        with suppress(core.NotSeparable):
            core.mistake_bound(X, y)
            pytest.fail("coincident points got a bound")
        with suppress(core.NotSeparable):
            core.fit_svm(X, y, lam=0, kernel=kernel())
            pytest.fail("coincident points got a hard margin")

    fail()  # NumPy's late imports leave garbage of their own
    gc.collect()
    gc.disable()
    try:
        fail()
        assert gc.collect() == 0
    finally:
        gc.enable()
