import asyncio
import json
import sys
from contextlib import asynccontextmanager, suppress

import httpx
import psutil
import uvicorn
from starlette.applications import Starlette

from benchmarks.harness import free_port
from marginlab.hosts.streamlit.server.api import Api
from marginlab.hosts.streamlit.server.routes import routes

STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.port={port}")
OFFLINE = (sys.executable, "-m", "tests.server.offline")
OFFLINE_MARGINLAB = (*OFFLINE, "marginlab", "--no-browser", "--port={port}")
SMALL = {"page": "svm", "scene": {"points": [[0, 0, -1], [2, 0, 1]], "hard": True}}
# Dozens of hard fits each: seconds of work at the least.
_HOPELESS = {"dataset": "spirals", "kernel": "rbf", "gamma": 30, "lam": 1e-9, "noise": 1}
SLOW_STILL = {"page": "svm", "scene": _HOPELESS | {"n": 1000, "solver": "sweep", "step": 0}}
LONG_FIT = {"page": "svm", "scene": _HOPELESS | {"n": 2000, "solver": "sweep", "step": 0}}
# No line separates these, so the run takes all its updates.
ENDLESS = {"page": "perceptron", "scene": {"dataset": "xor", "n": 20, "patience": 1_000_000}}
LONG_STUDY = {"page": "svm", "scene": _HOPELESS | {"n": 2000, "tab": "path"}}


def events(response):
    return [json.loads(line.removeprefix("data: ")) for line in response.text.split("\n") if line]


def outcome(response):
    """The status and the words of a refusal, which is the last event once progress has gone out."""
    if response.status_code != 200:
        return response.status_code, response.text
    last = events(response)[-1]
    return last.get("status", 200), last.get("problem", "")


def parts(response):
    return [event for event in events(response) if "headway" not in event]


def client_of(url, root=""):
    base = f"{url}{root}/_marginlab/api"
    return httpx.AsyncClient(base_url=base, timeout=60, trust_env=False)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def cpu_seconds(pid):
    return sum(psutil.Process(pid).cpu_times()[:2])


def only_worker(lane):
    (worker,) = lane.workers
    return worker.process.pid


async def at_work(pid, request):
    """Sends the request to a worker that is ready, and returns once that is computing."""
    before = cpu_seconds(pid)
    task = asyncio.create_task(request)
    await until(lambda: cpu_seconds(pid) > before + 0.03)
    return task


async def busy_workers(server, client):
    """Every worker's id, and a request that one of them is working on."""
    await client.post("still", json=SMALL)
    workers = psutil.Process(server.process.pid).children()
    quick = min(workers, key=psutil.Process.nice)
    request = await at_work(quick.pid, client.post("still", json=SLOW_STILL))
    return [worker.pid for worker in workers], request


@asynccontextmanager
async def serving(**settings):
    """The routes alone, in this process, with these settings for every lane."""
    api = Api()
    for lane in api.lanes:
        # At a low priority, a test on a busy machine would hardly run.
        vars(lane).update(settings, niceness=0)
        lane.__post_init__()
    app = Starlette(routes=routes("", api))
    config = uvicorn.Config(app, "127.0.0.1", free_port(), lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    running = asyncio.create_task(server.serve())
    try:
        await until(lambda: server.started)
        async with client_of(f"http://127.0.0.1:{config.port}") as client:
            yield api, client
    finally:
        server.should_exit = True
        await running
        await asyncio.gather(*(lane.close() for lane in api.lanes))
