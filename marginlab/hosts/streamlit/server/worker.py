"""The server's end of one worker process. `worker_main` is the other, and describes the messages.

A process rather than a thread: it can use another core, and can be ended inside a matrix product.
"""

import asyncio
import json
import math
import os
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from marginlab.service import FAILED, Reply

MAX_NICENESS = 19

_COMMAND = (sys.executable, "-P", "-m", f"{__package__}.worker_main")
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


class Worker:
    """Its process starts with the first job, and anew with the first job after it has ended."""

    def __init__(self, niceness: int) -> None:
        self.niceness = niceness
        self.process: Process | None = None
        self.resident_bytes = 0  # as of its last reply
        self.jobs_begun = 0
        self._killed = False  # known sooner than its return code
        self._reply: asyncio.Task[Reply] | None = None

    @property
    def alive(self) -> bool:
        return self.process is not None and self.process.returncode is None and not self._killed

    async def ask(
        self, job: str | None = None, body: Sequence[bytes] = (), seconds: float = math.inf
    ) -> Reply:
        """The first reply of a new job, or without one, the next reply of the job in hand."""
        self.jobs_begun += job is not None
        # Shielded, so that a cancelled request never leaves half a message in a pipe.
        self._reply = asyncio.create_task(self._exchange(job, body, seconds))
        return await asyncio.shield(self._reply)

    async def finish_within(self, seconds: float) -> None:
        """Lets work that nobody waits for end in this time, or else ends the process."""
        while self._reply and not self._reply.done():
            if not (await asyncio.wait([self._reply], timeout=seconds))[0]:
                await self.stop()  # and again, if the process was only being started
        self._reply = None

    async def stop(self) -> None:
        if self.process:
            self._killed = True
            with suppress(ProcessLookupError):
                self.process.kill()
            await self.process.wait()

    async def _exchange(self, job: str | None, body: Sequence[bytes], seconds: float) -> Reply:
        try:
            if job is not None and not self.alive:
                self.process, self._killed = await _start_process(self.niceness), False
            assert self.process and self.process.stdin and self.process.stdout
            stdin, stdout = self.process.stdin, self.process.stdout
            # Part by part: joining a large body would hold up everyone else's requests.
            header = json.dumps([job, sum(map(len, body)), seconds])
            for part in (header.encode() + b"\n", *body):
                if stdin.is_closing():
                    raise BrokenPipeError
                stdin.write(part)
                await stdin.drain()
            kind, length, self.resident_bytes = json.loads(await stdout.readuntil())
            return Reply(kind, await stdout.readexactly(length))
        except asyncio.IncompleteReadError, OSError:
            await self.stop()
            return Reply("failed", FAILED.encode())


async def _start_process(niceness: int) -> Process:
    """At its priority from the start, and in a process group of its own, out of Ctrl-C's reach."""
    options: dict[str, Any] = {"stdin": PIPE, "stdout": PIPE, "env": os.environ | _ENVIRONMENT}
    if sys.platform == "win32":
        classes = {0: 0, MAX_NICENESS: subprocess.IDLE_PRIORITY_CLASS}
        priority = classes.get(niceness, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP | priority
    else:

        def before_exec() -> None:
            os.setpgid(0, 0)  # uvloop has no `process_group`
            os.nice(niceness)
            # uvloop would pass on the server's socket, and a killed server's port would stay taken.
            for descriptor in {int(path.name) for path in Path("/dev/fd").glob("*")} - {0, 1, 2}:
                with suppress(OSError):
                    os.set_inheritable(descriptor, False)

        options["preexec_fn"] = before_exec
    return await asyncio.create_subprocess_exec(*_COMMAND, str(os.getpid()), **options)
