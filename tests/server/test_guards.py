"""What the whole app refuses, and where it listens."""

import asyncio
import http.client

import psutil
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from benchmarks.harness import Server, running
from benchmarks.student import open_session
from marginlab.hosts.streamlit.server.api import MAX_BODY_BYTES
from tests.server.helpers import SMALL, STREAMLIT, busy_workers, client_of, has_ended, parts, until

pytestmark = pytest.mark.anyio

FOREIGN = ["http://elsewhere.invalid", "http://127.0.0.1:1", "null", "http://["]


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
        pytest.param("still", b"[" * 50_000, "The request is not JSON.", id="deep"),
        ("still", b"[1]", "The request must be a JSON object."),
        ("still", b'{"page": "svm", "scene": 3}', "A scene must be a JSON object."),
        ("still", b'{"page": "svm", "scene": {"<b>": 1}}', "A scene has no field '<b>'."),
        ("a%0Ab", b"{}", "There is no job 'a\\nb'."),
        ("dance", b"{}", "There is no job 'dance'."),
    ],
)
async def test_a_bad_request_is_told_why_in_plain_text(client, job, body, message):
    response = await client.post(job, content=body)
    assert (response.status_code, response.text) == (400, message)
    assert response.headers["Content-Type"].startswith("text/plain")


def test_marginlab_listens_on_loopback_only(server):
    assert addresses_of(server) == {("127.0.0.1", server.port)}


async def test_streamlit_run_listens_on_loopback_only_and_leaves_no_worker_when_killed():
    with running(Server(STREAMLIT)) as server:
        async with client_of(server.url) as client:
            workers, request = await busy_workers(server, client)
            assert addresses_of(server) == {("127.0.0.1", server.port)}
            server.kill()
            await asyncio.gather(request, return_exceptions=True)
        await until(lambda: all(map(has_ended, workers)))
