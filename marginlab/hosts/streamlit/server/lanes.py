"""A lane is a pool of workers at one priority, with its own limits on waiting and on work."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass

from marginlab.hosts.streamlit.server.worker import Worker

# Abandoned work that ends this soon is cheaper to wait for than a new process.
GRACE_SECONDS = 1.0
# A worker that holds more after its job is replaced: only a process that ends gives all its
# memory back on every system. A new one holds about 40 MB.
MAX_IDLE_BYTES = 200 * 2**20
# Loads what a worker's first answer would otherwise wait for.
_WARM_UP = b'{"page": "svm", "scene": {"kernel": "rbf"}}'


class Busy(Exception):
    """There is no room for this request now."""


@dataclass
class Lane:
    size: int
    niceness: int
    wait_seconds: float  # for a place, before the answer is "busy"
    work_seconds: float
    cache_seconds: float = 0  # how long an idle worker may stay too large, to keep its cache

    def __post_init__(self) -> None:
        self.taken = 0
        self.workers: set[Worker] = set()
        self._places = asyncio.Semaphore(self.size)
        self._starting = asyncio.Lock()
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        self._background: set[asyncio.Task[None]] = set()

    def add_worker(self) -> None:
        worker = Worker(self.niceness)
        self.workers.add(worker)
        self._in_background(self._warm_up(worker))

    @asynccontextmanager
    async def worker(self) -> AsyncIterator[Worker]:
        try:
            async with asyncio.timeout(self.wait_seconds):
                await self._places.acquire()
        except TimeoutError:
            raise Busy from None
        self.taken += 1
        worker = None
        try:
            if len(self.workers) < self.taken:
                self.add_worker()
            # Whichever comes first: the new worker, or one that finishes its job.
            yield (worker := await self._idle.get())
        finally:
            self._in_background(self._release(worker))

    async def close(self) -> None:
        for task in self._background:
            task.cancel()
        for worker in list(self.workers):
            await worker.finish_within(0)
            await worker.stop()

    async def _warm_up(self, worker: Worker) -> None:
        async with self._starting:  # several at once would crowd out the workers that are ready
            await worker.ask("still", [_WARM_UP])
        self._idle.put_nowait(worker)

    async def _release(self, worker: Worker | None) -> None:
        if worker:
            await worker.finish_within(GRACE_SECONDS)
            if worker.resident_bytes > MAX_IDLE_BYTES:
                if self.cache_seconds:
                    self._in_background(self._stop_unless_used(worker, worker.jobs_begun))
                else:
                    await worker.stop()
            if worker.alive:
                self._idle.put_nowait(worker)
            else:
                self._in_background(self._warm_up(worker))
        self.taken -= 1
        self._places.release()

    async def _stop_unless_used(self, worker: Worker, jobs_begun: int) -> None:
        await asyncio.sleep(self.cache_seconds)
        if worker.jobs_begun == jobs_begun:
            await worker.stop()

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._background.discard)
