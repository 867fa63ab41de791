"""A browser without the drawing: a Streamlit session, and the policy of web/state/client.js."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin, Subprotocol

# In seconds, what client.js has in milliseconds.
REST, LONGEST_REST, RETRY, OUTDATED = 0.25, 8.0, 0.3, 1.5
# Uvicorn closes a connection that has been idle for five.
_KEEP_ALIVE = 4.0
_PIECE = 2**18


async def open_session(port: int, page: str, query: str) -> ClientConnection:
    """A Streamlit session that has run the page and been sent its stage."""
    socket = await connect(
        f"ws://127.0.0.1:{port}/_stcore/stream",
        origin=Origin(f"http://127.0.0.1:{port}"),
        subprotocols=[Subprotocol("streamlit")],
        proxy=None,
    )
    rerun = BackMsg()
    rerun.rerun_script.page_name, rerun.rerun_script.query_string = page, query
    await socket.send(rerun.SerializeToString())
    elements = set()
    while not (said := ForwardMsg.FromString(await socket.recv(False))).HasField("script_finished"):
        elements.add(said.delta.new_element.WhichOneof("type"))
    if "bidi_component" not in elements or "exception" in elements:
        raise RuntimeError(f"/{page} did not show its stage")
    return socket


class Connections:
    """Bare keep-alive HTTP. A full client would take a good share of the cores being measured."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._idle: list[tuple[float, asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def post(self, job: str, body: bytes) -> int:
        """The status, once the whole answer is in. Cancelling hangs up, as an abort does."""
        if self._idle and time.monotonic() - self._idle[-1][0] > _KEEP_ALIVE:
            self.close()
        if self._idle:
            _, reader, writer = self._idle.pop()
        else:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=_PIECE)
        host = f"127.0.0.1:{self.port}"
        head = (
            f"POST /_marginlab/api/{job} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
            f"Accept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        try:
            writer.write(head.encode() + body[:_PIECE])
            for start in range(_PIECE, len(body), _PIECE):
                await writer.drain()
                await asyncio.sleep(0)
                writer.write(body[start : start + _PIECE])
            status = await _read_answer(reader)
        except BaseException:
            writer.transport.abort()
            raise
        self._idle.append((time.monotonic(), reader, writer))
        return status

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[2].close()


async def _read_answer(reader: asyncio.StreamReader) -> int:
    head = (await reader.readuntil(b"\r\n\r\n")).lower()
    status = int(head.split()[1])
    if length := head.partition(b"content-length:")[2]:
        await reader.readexactly(int(length.split()[0]))
        return status
    while size := int(await reader.readline(), 16):
        if (await reader.readexactly(size + 2)).startswith(b'data: {"problem"'):
            status = 500
    await reader.readline()
    return status


class Student:
    """Every edit changes the points, so it also outdates the study."""

    def __init__(self, port: int) -> None:
        self.http = Connections(port)
        self.outcomes: Counter[tuple[str, int]] = Counter()  # by job and status; 0 is no answer
        self.answer_seconds: list[float] = []  # from an edit to its picture, retries included
        self.play_seconds: list[float] = []
        self.unanswered: list[float] = []
        self.played_at: float | None = None
        self._body = b""
        self._rest = REST
        self._asked_at = 0.0
        self._outdated = self._whole = self._studied = False
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def edit(self, body: bytes) -> None:
        self._body, self.played_at = body, None
        self.unanswered.append(time.perf_counter())
        self._refresh()

    def play(self) -> None:
        self.played_at = time.perf_counter()
        self._ask_for_run()

    def close(self) -> None:
        self._outdated = False
        self._cancel(*self._tasks, *self._timers)
        self.http.close()

    def _refresh(self) -> None:
        self._cancel("run", "rest", "run again")
        self._outdated = "still" in self._tasks
        if self._outdated:
            left = max(REST, self._asked_at + OUTDATED - time.perf_counter())
            self._later("outdated", left, self._give_way)
        else:
            self._asked_at = time.perf_counter()
            self._start("still", self._still(len(self.unanswered)))

    def _give_way(self) -> None:
        self._cancel("still")
        self._refresh()

    async def _still(self, edits: int) -> None:
        status = await self._post("still")
        del self._tasks["still"]
        self._cancel("outdated")
        if status == 200:
            self.answer_seconds += [time.perf_counter() - at for at in self.unanswered[:edits]]
            del self.unanswered[:edits]
            self._whole = self._studied = False
            self._cancel("study")
        if self._outdated:
            self._refresh()
        elif status == 200:
            if self.played_at:
                self._ask_for_run()
            self._later("rest", self._rest, self._at_rest)
        elif status in (0, 503):
            self._later("rest", _soon(), self._refresh)

    def _at_rest(self) -> None:
        if not self._studied:
            self._studied = True
            self._start("study", self._study())
        self._ask_for_run()

    async def _study(self) -> None:
        status = await self._post("study")
        self._studied = status != 503
        self._pace(status)

    def _ask_for_run(self) -> None:
        if self._whole and self.played_at and not self.unanswered:
            self.play_seconds.append(time.perf_counter() - self.played_at)
            self.played_at = None
        elif not (self._whole or self._tasks.keys() & {"still", "run"}):
            self._start("run", self._run(spare=not self.played_at))

    async def _run(self, spare: bool) -> None:
        status = await self._post("run?spare" if spare else "run")
        del self._tasks["run"]
        if status == 503 and self.played_at:
            return self._later("run again", 0 if spare else _soon(), self._ask_for_run)
        self._pace(status)
        if status == 200:
            self._whole = True
            self._ask_for_run()
        return None

    def _pace(self, status: int) -> None:
        if status == 200:
            self._rest = max(REST, self._rest / 2)
        elif status == 503:
            self._rest = min(LONGEST_REST, self._rest * 3)
            self._later("rest", 2 * _soon(), self._at_rest)

    async def _post(self, job: str) -> int:
        try:
            status = await self.http.post(job, self._body)
        except OSError, EOFError, ValueError:
            status = 0
        self.outcomes[job, status] += 1
        return status

    def _start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        self._tasks[name] = asyncio.create_task(work)

    def _later(self, name: str, seconds: float, act: Callable[[], None]) -> None:
        self._cancel(name)
        self._timers[name] = asyncio.get_running_loop().call_later(seconds, act)

    def _cancel(self, *names: str) -> None:
        for name in names:
            if pending := self._tasks.pop(name, None) or self._timers.pop(name, None):
                pending.cancel()


def _soon() -> float:
    return RETRY * (1 + random.random())
