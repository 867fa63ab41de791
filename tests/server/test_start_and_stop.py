"""What the server prepares when it starts, and how it ends."""

import asyncio
import importlib.metadata
import os
import signal
import socket
import subprocess
import sys

import httpx
import psutil
import pytest

from benchmarks.harness import FEW_OPEN_FILES, MARGINLAB, ROOT, Server, running
from benchmarks.student import open_session
from marginlab.hosts.streamlit.server.open_files import OPEN_FILES, raise_open_file_limit
from marginlab.hosts.streamlit.server.routes import addresses
from tests.server.helpers import (
    SMALL,
    STREAMLIT,
    busy_workers,
    client_of,
    has_ended,
    outcome,
    until,
)

resource = pytest.importorskip(
    "resource", reason="Windows has neither this limit nor these signals"
)
pytestmark = pytest.mark.anyio

either_command = pytest.mark.parametrize(
    "command", [MARGINLAB, STREAMLIT], ids=["marginlab", "streamlit"]
)
UNLIMITED = resource.RLIM_INFINITY


def finished(*arguments):
    command = [sys.executable, "-m", "marginlab", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)


def test_the_version_is_the_installed_one():
    assert finished("--version").stdout == f"marginlab {importlib.metadata.version('marginlab')}\n"


def test_a_port_in_use_is_refused_in_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = finished("--no-browser", f"--port={port}")
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "") and str(port) in line


@pytest.mark.parametrize(
    ("soft", "hard", "ceiling", "least"),
    [
        pytest.param(256, UNLIMITED, 10_240, 4096, id="macOS"),
        pytest.param(1024, 524_288, 524_288, OPEN_FILES, id="Linux"),
        pytest.param(256, 1000, 1000, 1000, id="a low hard limit"),
        pytest.param(256, UNLIMITED, 0, 256, id="no change allowed"),
        pytest.param(2**20, 2**20, 2**20, 2**20, id="high already"),
    ],
)
def test_the_limit_on_open_files_rises_as_far_as_allowed(monkeypatch, soft, hard, ceiling, least):
    limits = [soft, hard]

    def setrlimit(_, wanted):
        if wanted[0] > ceiling:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    raise_open_file_limit()
    assert limits[0] >= least and limits[1] == hard


@either_command
async def test_a_server_started_with_256_files_holds_300_connections(command):
    raise_open_file_limit()
    with running(Server((*FEW_OPEN_FILES, *command))) as server:
        async with client_of(server.url) as client:
            await client.post("still", json=SMALL)
        held = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(300)]
        for _, writer in held:
            writer.write(b"GET /_stcore/health HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        statuses = {await reader.readline() for reader, _ in held}
        for _, writer in held:
            writer.close()
    assert statuses == {b"HTTP/1.1 200 OK\r\n"}


@either_command
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
async def test_stopping_ends_the_work_and_the_workers_without_a_word(command, number, capfd):
    with running(Server(command)) as server:
        async with client_of(server.url) as client:
            workers, request = await busy_workers(server, client)
            session = await open_session(server.port, "svm", "")
            # A terminal sends Ctrl-C to the server's whole process group.
            assert os.getpgid(server.process.pid) not in map(os.getpgid, workers)
            server.process.send_signal(number)
            assert outcome(await request)[0] == 503
            await session.wait_closed()
        await until(lambda: server.process.poll() is not None)
    await until(lambda: all(map(has_ended, workers)))
    assert (server.process.returncode, capfd.readouterr().err) == (0, "")


async def test_neither_a_stalled_download_nor_more_ctrl_c_spoils_the_end(capfd):
    with running(Server()) as server, socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        request = f"GET /{addresses()['files']}/plotly.min.js HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
        stalled.sendall(request.encode() * 3)
        assert stalled.recv(12) == b"HTTP/1.1 200"
        workers = psutil.Process(server.process.pid).children()
        for _ in range(3):
            server.process.send_signal(signal.SIGINT)
            await asyncio.sleep(0.1)
        await until(lambda: server.process.poll() is not None)
    await until(lambda: all(has_ended(worker.pid) for worker in workers))
    assert capfd.readouterr().err == ""


def test_no_worker_holds_the_servers_port():
    with running(Server()) as server:
        request = {"page": "svm", "scene": {}}
        for job in ("still", "run"):  # one for each worker that starts with the server
            httpx.post(
                f"{server.url}/_marginlab/api/{job}", json=request, timeout=60, trust_env=False
            )
        workers = psutil.Process(server.process.pid).children()
        assert workers and [each for worker in workers for each in worker.net_connections()] == []
