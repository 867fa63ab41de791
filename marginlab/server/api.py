"""POST {job}: hands the body to a worker, and its replies back as server-sent events."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import orjson
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from marginlab.server.lanes import Busy, Lane
from marginlab.server.protocol import Tag

MAX_BODY_BYTES = 64 * 2**20
UPLOAD_SECONDS = 60
# A still picture of up to this many points takes milliseconds.
QUICK_POINTS = 1_000

_FAILED = "Marginlab could not work this out. Your points are safe; undo the last change."
# This type also keeps Streamlit's gzip away, which would take longer than the fit.
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


class Api:
    def __init__(self) -> None:
        # One more than the cores, so that one slow request leaves the lane its full width.
        size = min(os.cpu_count() or 2, 8) + 1
        self.quick = Lane(size, niceness=0, wait_seconds=0.5, work_seconds=20)
        self.heavy = Lane(size, niceness=10, wait_seconds=0.5, work_seconds=120)
        self.studies = Lane(size, niceness=19, wait_seconds=0.1, work_seconds=300)

    @asynccontextmanager
    async def lifespan(self, _app: object) -> AsyncIterator[None]:
        # Streamlit's threads share this process, as when it reads a file. The loop waits this
        # long for each of its turns, and an answer takes several.
        sys.setswitchinterval(0.0005)
        await self.quick.warm_up(1)
        yield
        await asyncio.gather(self.quick.close(), self.heavy.close(), self.studies.close())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                body = await request.body()
        except (TimeoutError, ClientDisconnect):
            return await PlainTextResponse("The request came too slowly.", 408)(
                scope, receive, send
            )
        # The work lasts only as long as someone waits for it.
        answering = asyncio.create_task(self._answer(request, body, send))
        hung_up = asyncio.ensure_future(receive())
        hung_up.add_done_callback(lambda _: answering.cancel())
        with suppress(asyncio.CancelledError):
            await answering
        hung_up.cancel()
        return None

    async def _answer(self, request: Request, body: bytes, send: Send) -> None:
        job = request.path_params["job"]
        lane = (
            self.studies if job == "study" else self.quick if _is_quick(job, body) else self.heavy
        )
        stream = _Stream(request, send)
        try:
            async with lane.worker() as worker, asyncio.timeout(lane.work_seconds):
                tag, payload = await worker.ask(Tag.START, job.encode() + b"\n" + body)
                while tag == Tag.MORE:
                    await stream.write(payload, more=True)
                    tag, payload = await worker.ask(Tag.NEXT)
        except Busy:
            return await stream.refuse(503, "The server is busy.")
        except TimeoutError:
            advice = "Try fewer points, a larger λ or a simpler kernel."
            return await stream.refuse(504, f"Stopped after {lane.work_seconds} seconds. {advice}")
        if tag == Tag.LAST:
            return await stream.write(payload, more=False)
        if tag == Tag.REFUSED:
            return await stream.refuse(400, payload.decode())
        return await stream.refuse(500, _FAILED)


class _Stream:
    """A response that can still report a problem after its first part has gone out."""

    def __init__(self, request: Request, send: Send) -> None:
        self.request, self.send, self.started = request, send, False

    async def write(self, payload: bytes, *, more: bool) -> None:
        if not self.started:
            self.started = True
            await self.send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        event = b"data: %b\n\n" % payload if payload else b""
        await self.send({"type": "http.response.body", "body": event, "more_body": more})

    async def refuse(self, status: int, problem: str) -> None:
        if self.started:
            await self.write(orjson.dumps({"problem": problem}), more=False)
        else:
            response = PlainTextResponse(problem, status, {"X-Content-Type-Options": "nosniff"})
            await response(self.request.scope, self.request.receive, self.send)


def _is_quick(job: str, body: bytes) -> bool:
    if job != "still" or len(body) > 64 * QUICK_POINTS:
        return False
    try:
        scene = orjson.loads(body)["scene"]
        points = scene.get("points")
        count = scene.get("n", 0) if points is None else len(points)
        return count <= QUICK_POINTS and not isinstance(points, str) and not scene.get("test")
    except (ValueError, TypeError, KeyError, AttributeError):
        return True  # and the worker will quickly say what is wrong with it
