"""What the whole app refuses, where it listens, and how it ends."""

import asyncio
import http.client
import signal
import sys

import psutil
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from benchmarks.harness import Server, running
from benchmarks.student import open_session
from marginlab.server.api import MAX_BODY_BYTES
from tests.server.helpers import (
    SLOW_STILL,
    SMALL,
    at_work,
    client_of,
    has_ended,
    parts,
    until,
)

pytestmark = pytest.mark.anyio

STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.port={port}")
FOREIGN = ["http://elsewhere.invalid", "http://127.0.0.1:1", "null"]


@pytest.fixture(scope="module")
def server():
    with running(Server()) as started:
        yield started


@pytest.fixture
async def client(server):
    async with client_of(server.url) as opened:
        yield opened


def addresses_of(server):
    family = [parent := psutil.Process(server.process.pid), *parent.children(recursive=True)]
    sockets = [each for process in family for each in process.net_connections()]
    return {each.laddr for each in sockets if each.status == psutil.CONN_LISTEN}


async def test_its_own_page_is_answered(server, client):
    response = await client.post("still", json=SMALL, headers={"Origin": server.url})
    assert len(parts(response)[0]["frames"]) == 1
    await (await open_session(server.port, "svm", "")).close()


@pytest.mark.parametrize("origin", FOREIGN)
async def test_another_site_is_refused(server, client, origin):
    response = await client.post("still", json=SMALL, headers={"Origin": origin})
    assert (response.status_code, response.text) == (403, "Requests from other sites are refused.")
    with pytest.raises(InvalidStatus, match="403"):
        await connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", origin=origin, proxy=None)


def test_a_body_announced_as_too_large_is_refused_unread(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    headers = {"Content-Length": str(MAX_BODY_BYTES + 1)}
    connection.request("POST", "/_marginlab/api/still", headers=headers)
    assert connection.getresponse().status == 413
    connection.close()


async def test_a_body_that_turns_out_too_large_is_refused(client):
    async def pieces():
        for _ in range(MAX_BODY_BYTES // 2**20 + 1):
            yield b" " * 2**20

    assert (await client.post("still", content=pieces())).status_code == 413


@pytest.mark.parametrize(
    ("job", "body", "message"),
    [
        ("still", b"{", "The request is not JSON."),
        ("still", b"", "The request is not JSON."),
        ("still", b"[1]", "The request must be a JSON object."),
        ("still", b'{"page": "svm", "scene": 3}', "A scene must be a JSON object."),
        ("still", b'{"page": "svm", "scene": {"<b>": 1}}', "A scene has no field '<b>'."),
        ("dance", b"{}", "There is no job 'dance'."),
    ],
)
async def test_a_bad_request_is_told_why_in_plain_text(client, job, body, message):
    response = await client.post(job, content=body)
    assert (response.status_code, response.text) == (400, message)
    assert response.headers["Content-Type"].startswith("text/plain")


def test_marginlab_listens_on_loopback_only(server):
    assert addresses_of(server) == {("127.0.0.1", server.port)}


async def busy_workers(server, client):
    """Every worker's id, and a request that one of them is working on."""
    await client.post("still", json=SMALL)
    workers = psutil.Process(server.process.pid).children()
    quick = min(workers, key=lambda worker: int(worker.cmdline()[-1]))
    request = await at_work(quick.pid, client.post("still", json=SLOW_STILL))
    return [worker.pid for worker in workers], request


async def test_streamlit_run_listens_on_loopback_only_and_leaves_no_worker_when_killed():
    with running(Server(STREAMLIT)) as server:
        async with client_of(server.url) as client:
            workers, request = await busy_workers(server, client)
            assert addresses_of(server) == {("127.0.0.1", server.port)}
            server.kill()
            await asyncio.gather(request, return_exceptions=True)
        await until(lambda: all(map(has_ended, workers)))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
async def test_ctrl_c_ends_the_work_and_the_workers_without_a_traceback(capfd):
    with running(Server()) as server:
        async with client_of(server.url) as client:
            workers, request = await busy_workers(server, client)
            session = await open_session(server.port, "svm", "")
            for pid in (*workers, server.process.pid):  # as a terminal does
                psutil.Process(pid).send_signal(signal.SIGINT)
            assert (await request).status_code == 503
            await session.wait_closed()
        await until(lambda: server.process.poll() is not None)
    assert all(map(has_ended, workers))
    said = capfd.readouterr().err
    assert not any(word in said for word in ("Traceback", "Error", "Warning")), said
