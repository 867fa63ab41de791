"""Pools of worker processes.

Processes rather than threads: they use every core, and one can be stopped in the middle of a
matrix product. Each lane has its own, so that slow work never queues ahead of a click.
"""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from marginlab.server.protocol import HEADER, Tag, message

# Abandoned work that ends this soon is cheaper to wait for than a new process.
GRACE_SECONDS = 1.0

_ENVIRONMENT = {
    # The matrices are small, and the other cores belong to other people's clicks.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    # A checkout need not be installed.
    "PYTHONPATH": os.pathsep.join(
        filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
    ),
}


class Busy(Exception):
    """No worker came free in time."""


class Worker:
    def __init__(self, process: Process) -> None:
        self.process = process
        self._reply: asyncio.Task[tuple[Tag, bytes]] | None = None

    async def ask(self, tag: Tag, payload: bytes = b"") -> tuple[Tag, bytes]:
        # Shielded, so that a cancelled request never leaves half a reply in the pipe.
        self._reply = asyncio.create_task(self._exchange(message(tag, payload)))
        return await asyncio.shield(self._reply)

    async def _exchange(self, request: bytes) -> tuple[Tag, bytes]:
        stdin, stdout = self.process.stdin, self.process.stdout
        assert stdin and stdout
        try:
            stdin.write(request)
            tag, length = HEADER.unpack(await stdout.readexactly(HEADER.size))
            return Tag(tag), await stdout.readexactly(length)
        except asyncio.IncompleteReadError:
            await self.process.wait()
            return Tag.FAILED, b""

    async def settle(self) -> None:
        """Let work that nobody waits for end, or end it."""
        if self._reply and not self._reply.done():
            _, unfinished = await asyncio.wait([self._reply], timeout=GRACE_SECONDS)
            if unfinished:
                await self.stop()

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()


@dataclass
class Lane:
    size: int
    niceness: int
    wait_seconds: float  # for a free worker, before the answer is "busy"
    work_seconds: float
    _idle: list[Worker] = field(default_factory=list)
    _workers: set[Worker] = field(default_factory=set)
    _returning: set[asyncio.Task[None]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._places = asyncio.Semaphore(self.size)

    async def warm_up(self, count: int) -> None:
        self._idle += [await self._start() for _ in range(count)]

    @asynccontextmanager
    async def worker(self) -> AsyncIterator[Worker]:
        try:
            async with asyncio.timeout(self.wait_seconds):
                await self._places.acquire()
        except TimeoutError:
            raise Busy from None
        taking = asyncio.create_task(self._take())
        try:
            yield await asyncio.shield(taking)
        finally:
            returning = asyncio.create_task(self._give_back(taking))
            self._returning.add(returning)
            returning.add_done_callback(self._returning.discard)

    async def close(self) -> None:
        await asyncio.gather(*(worker.stop() for worker in self._workers), *self._returning)

    async def _take(self) -> Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.process.returncode is None:
                return worker
            self._workers.discard(worker)
        return await self._start()

    async def _give_back(self, taking: asyncio.Task[Worker]) -> None:
        try:
            worker = await taking
            await worker.settle()
            self._idle.append(worker)
        finally:
            self._places.release()

    async def _start(self) -> Worker:
        command = [sys.executable, "-P", "-m", "marginlab.server.worker", str(self.niceness)]
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, env=os.environ | _ENVIRONMENT, limit=2**20
        )
        worker = Worker(process)
        self._workers.add(worker)
        return worker
