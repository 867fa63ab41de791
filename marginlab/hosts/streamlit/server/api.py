"""POST {job}: hands the body to a worker, and its replies back as server-sent events."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from marginlab.hosts.streamlit.server.lanes import Busy, Lane
from marginlab.hosts.streamlit.server.open_files import raise_open_file_limit
from marginlab.hosts.streamlit.server.stopping import on_exit_signal
from marginlab.hosts.streamlit.server.worker import MAX_NICENESS
from marginlab.hosts.streamlit.server.worker_main import HEAVY_NICENESS
from marginlab.service import GOING_ON

MAX_BODY_BYTES = 64 * 2**20
# For all bodies together. A small one is let in even when large ones have used it up.
MAX_HELD_BYTES = 3 * MAX_BODY_BYTES
UPLOAD_SECONDS = 60
# A still picture of up to this many points takes milliseconds.
QUICK_POINTS = 1_000
SMALL_BYTES = 64 * QUICK_POINTS

# This type also keeps Streamlit's gzip away, which would take longer than the fit.
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


class Api:
    def __init__(self) -> None:
        # Two more than the cores: one user's slow request, and the one that user has just
        # abandoned, leave the lane its full width.
        size = min(os.cpu_count() or 2, 8) + 2
        self.quick = Lane(size, niceness=0, wait_seconds=0.5, work_seconds=20)
        self.heavy = Lane(size, HEAVY_NICENESS, wait_seconds=0.5, work_seconds=120)
        self.studies = Lane(size - 1, MAX_NICENESS, wait_seconds=0.1, work_seconds=300)
        # Few workers, so that a file comes back to the one that has parsed it. The wait is long,
        # since to be told "busy" means to send the file again.
        self.imports = Lane(2, HEAVY_NICENESS, wait_seconds=30, work_seconds=120, cache_seconds=60)
        self.lanes = (self.quick, self.heavy, self.studies, self.imports)
        self.held_bytes = 0
        self._stopping = False
        # Each with the ticket that its sender chose, if any.
        self._serving: dict[asyncio.Task[None], str | None] = {}

    @asynccontextmanager
    async def lifespan(self, _app: object) -> AsyncIterator[None]:
        # Streamlit's threads share this process, as when it opens a page. The loop waits this
        # long for each of its turns, and an answer takes several.
        sys.setswitchinterval(0.0005)
        raise_open_file_limit()
        on_exit_signal(self._drop_requests)
        self.quick.add_worker()
        self.heavy.add_worker()  # the other lanes can start after the first page is up
        try:
            yield
        finally:
            await asyncio.gather(*(lane.close() for lane in self.lanes))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        stream = _Stream(Request(scope, receive), send)
        serving = asyncio.create_task(self._serve(stream))
        self._serving[serving] = stream.request.headers.get("Marginlab-Ticket")
        try:
            await serving
        except asyncio.CancelledError, ClientDisconnect:
            if (this := asyncio.current_task()) and this.cancelling():
                raise
            await stream.refuse(503, "The server is stopping.")  # if anyone is left to hear it
        except Busy:
            await stream.refuse(503, "The server is busy.")
        finally:
            del self._serving[serving]

    async def abandon(self, request: Request) -> Response:
        """Ends the job with this ticket, for a proxy that doesn't pass on a browser's hang-up."""
        for serving, ticket in self._serving.items():
            if ticket == request.path_params["ticket"]:
                serving.cancel()
        return Response(status_code=204)

    def _drop_requests(self) -> None:
        self._stopping = True
        for serving in self._serving:
            serving.cancel()

    async def _serve(self, stream: _Stream) -> None:
        body: list[bytes] = []
        size = 0
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                async for part in stream.request.stream():
                    body.append(part)
                    size += len(part)
                    self.held_bytes += len(part)
                    if size > SMALL_BYTES and self.held_bytes > MAX_HELD_BYTES:
                        raise Busy
            with _while_connected(stream.request):
                await self._answer(stream, body)
        except TimeoutError:
            await stream.refuse(408, "The request came too slowly.")
        finally:
            self.held_bytes -= size
            body.clear()

    async def _answer(self, stream: _Stream, body: list[bytes]) -> None:
        job = stream.request.path_params["job"]
        lane = self._lane_for(job, body)
        if self._stopping:
            raise Busy
        if "spare" in stream.request.query_params and (self.quick.taken or lane.taken > 1):
            raise Busy  # nobody waits for this answer yet, and somebody waits for another
        try:
            async with lane.worker() as worker, asyncio.timeout(lane.work_seconds):
                kind, payload = await worker.ask(job, body, lane.work_seconds)
                while kind in GOING_ON:
                    event = b'{"headway": %b}' % payload if kind == "headway" else payload
                    await stream.write(event, more=True)
                    kind, payload = await worker.ask()
        except TimeoutError:
            advice = "Try fewer points, a larger λ or a simpler kernel."
            return await stream.refuse(504, f"Stopped after {lane.work_seconds} seconds. {advice}")
        if kind == "last":
            return await stream.write(payload, more=False)
        return await stream.refuse(400 if kind == "refused" else 500, payload.decode())

    def _lane_for(self, job: str, body: list[bytes]) -> Lane:
        if job == "study":
            return self.studies
        if job == "import":
            return self.imports
        # A lesson is small too, but a class's worth of slow ones would take every quick place.
        small = job == "still" and sum(map(len, body)) <= SMALL_BYTES
        return self.quick if small and _is_quick(b"".join(body)) else self.heavy


class _Stream:
    """A response that can still report a problem after its first part has gone out."""

    def __init__(self, request: Request, send: Send) -> None:
        self.request, self.send = request, send
        self.started = self.ended = False

    async def write(self, payload: bytes, *, more: bool) -> None:
        if not self.started:
            await self.send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            self.started = True
        event = b"data: %b\n\n" % payload if payload else b""
        await self.send({"type": "http.response.body", "body": event, "more_body": more})
        self.ended = not more

    async def refuse(self, status: int, problem: str) -> None:
        if not self.started:
            response = PlainTextResponse(problem, status, {"X-Content-Type-Options": "nosniff"})
            await response(self.request.scope, self.request.receive, self.send)
        elif not self.ended:
            event = json.dumps({"problem": problem, "status": status})
            await self.write(event.encode(), more=False)


def _is_quick(body: bytes) -> bool:
    try:
        scene = json.loads(body)["scene"]
        points = scene.get("points")
        count = (scene.get("n") or 0) if points is None else len(points)
        return count <= QUICK_POINTS and not isinstance(points, str) and not scene.get("test")
    except ValueError, TypeError, KeyError, AttributeError, RecursionError:
        return True  # and the worker will quickly say what is wrong with it


@contextmanager
def _while_connected(request: Request) -> Iterator[None]:
    """Cancels this task if the browser hangs up: work lasts only while someone waits for it."""
    task = asyncio.current_task()

    async def watch() -> None:
        await request.receive()
        assert task
        task.cancel()

    watching = asyncio.create_task(watch())
    try:
        yield
    finally:
        watching.cancel()
