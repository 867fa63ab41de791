"""Pools of worker processes.

Processes rather than threads: they use every core, and one can be stopped in the middle of a
matrix product. Each lane has its own, so that slow work never queues ahead of a click.
"""

import asyncio
import os
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from marginlab.hosts.streamlit.server.protocol import REPLY_HEADER, REQUEST_HEADER, Tag

# Abandoned work that ends this soon is cheaper to wait for than a new process.
GRACE_SECONDS = 1.0
# A worker that holds more after its job is replaced: only a process that ends gives all its
# memory back on every system. A new one holds about 40 MB.
MAX_IDLE_BYTES = 200 * 2**20

_ENVIRONMENT = {
    # The matrices are small, and the other cores belong to other people's clicks.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    # A checkout need not be installed.
    "PYTHONPATH": os.pathsep.join(
        filter(None, [str(Path(__file__).parents[4]), os.environ.get("PYTHONPATH")])
    ),
}
# Ctrl-C is for the server. A worker can't just ignore it, as it may come during start-up.
_OWN_PROCESS_GROUP: dict[str, Any]
if sys.platform == "win32":
    _OWN_PROCESS_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_PROCESS_GROUP = {"preexec_fn": os.setpgrp}  # uvloop has no `process_group`


class Busy(Exception):
    """There is no room for this request now."""


class Worker:
    """Its process starts with the first question, and anew with the first job after it ends."""

    def __init__(self, niceness: int) -> None:
        self.niceness = niceness
        self.process: Process | None = None
        self.resident_bytes = 0  # as of its last reply
        self._reply: asyncio.Task[tuple[Tag, bytes]] | None = None

    @property
    def alive(self) -> bool:
        return self.process is not None and self.process.returncode is None

    async def ask(self, tag: Tag, parts: Sequence[bytes] = ()) -> tuple[Tag, bytes]:
        # Shielded, so that a cancelled request never leaves half a message in a pipe.
        self._reply = asyncio.create_task(self._exchange(tag, parts))
        return await asyncio.shield(self._reply)

    async def settle(self, seconds: float) -> None:
        """Let work that nobody waits for end within this time, or end it."""
        if self._reply and not self._reply.done():
            await asyncio.wait([self._reply], timeout=seconds)
            while not self._reply.done():  # again, if the process was only being started
                await self.stop()
                await asyncio.wait([self._reply], timeout=0.05)
        self._reply = None

    async def stop(self) -> None:
        if self.process:
            with suppress(ProcessLookupError):
                self.process.kill()
            await self.process.wait()

    async def _exchange(self, tag: Tag, parts: Sequence[bytes]) -> tuple[Tag, bytes]:
        try:
            if not self.alive and tag != Tag.NEXT:
                self.process = await self._start()
            assert self.process and self.process.stdin and self.process.stdout
            stdin, stdout = self.process.stdin, self.process.stdout
            # Part by part: joining a large body would hold up everyone else's requests.
            for part in (REQUEST_HEADER.pack(tag, sum(map(len, parts))), *parts):
                if stdin.is_closing():
                    raise BrokenPipeError
                stdin.write(part)
                await stdin.drain()
            header = await stdout.readexactly(REPLY_HEADER.size)
            reply, length, self.resident_bytes = REPLY_HEADER.unpack(header)
            return Tag(reply), await stdout.readexactly(length)
        except (asyncio.IncompleteReadError, OSError):
            await self.stop()
            return Tag.FAILED, b""

    async def _start(self) -> Process:
        arguments = [
            "-P",
            "-m",
            "marginlab.hosts.streamlit.server.worker",
            str(os.getpid()),
            str(self.niceness),
        ]
        environment = os.environ | _ENVIRONMENT
        return await asyncio.create_subprocess_exec(
            sys.executable,
            *arguments,
            stdin=PIPE,
            stdout=PIPE,
            env=environment,
            **_OWN_PROCESS_GROUP,
        )


@dataclass
class Lane:
    size: int
    niceness: int
    wait_seconds: float  # for a place, before the answer is "busy"
    work_seconds: float

    def __post_init__(self) -> None:
        self.taken = 0
        self.workers: set[Worker] = set()
        self._places = asyncio.Semaphore(self.size)
        self._starting = asyncio.Lock()
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        self._chores: set[asyncio.Task[None]] = set()

    def hire(self) -> None:
        """Starts one more worker, without waiting for it."""
        worker = Worker(self.niceness)
        self.workers.add(worker)
        self._meanwhile(self._warm_up(worker))

    @asynccontextmanager
    async def worker(self) -> AsyncIterator[Worker]:
        try:
            async with asyncio.timeout(self.wait_seconds):
                await self._places.acquire()
        except TimeoutError:
            raise Busy from None
        self.taken += 1
        try:
            if len(self.workers) < self.taken:
                self.hire()
            # Whichever comes first: the new worker, or one that finishes its job.
            worker = await self._idle.get()
        except BaseException:
            self._leave()
            raise
        try:
            yield worker
        finally:
            self._meanwhile(self._give_back(worker))

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        for worker in list(self.workers):
            await worker.settle(0)
            await worker.stop()

    async def _warm_up(self, worker: Worker) -> None:
        async with self._starting:  # several at once would crowd out the workers that are ready
            await worker.ask(Tag.HELLO)
        self._idle.put_nowait(worker)

    async def _give_back(self, worker: Worker) -> None:
        await worker.settle(GRACE_SECONDS)
        if worker.resident_bytes > MAX_IDLE_BYTES:
            await worker.stop()
        if worker.alive:
            self._idle.put_nowait(worker)
        else:
            self.workers.remove(worker)
            self.hire()
        self._leave()

    def _leave(self) -> None:
        self.taken -= 1
        self._places.release()

    def _meanwhile(self, work: Coroutine[None, None, None]) -> None:
        chore = asyncio.create_task(work)
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)
