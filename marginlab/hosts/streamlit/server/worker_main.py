"""What a worker process runs: one job at a time, for as long as the server lives.

A message in either direction is a line of JSON, and then as many bytes as that line says. The
server sends [job, length, the seconds it may take] to start a job, and a null job for each reply
after the first. The worker answers each with [the reply's kind, length, the bytes of memory that
the worker holds]. A long fit replies with its headway too, and then waits like a study: it goes on
if the next reply is asked for, and is dropped if a new job comes.
"""

import gc
import json
import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Thread

import psutil

# A job that has computed for this long is no click, and drops to the priority of heavy work.
SLOW_SECONDS = 0.04
HEAVY_NICENESS = 10


def main(server_pid: int) -> None:
    responder = Responder()
    while True:
        # Only Linux gives a thread its own priority. That can't be raised again, so a fresh
        # thread takes over after each slow job.
        responder.lowered = False
        thread = Thread(target=responder.serve)
        thread.start()
        while thread.is_alive():
            # A killed server closes the pipe, but a long fit would not look at it for minutes.
            if not psutil.pid_exists(server_pid):
                os._exit(1)
            if sys.platform == "linux" and responder.is_slow() and os.nice(0) < HEAVY_NICENESS:
                responder.lowered = True
                with suppress(ProcessLookupError):
                    os.setpriority(os.PRIO_PROCESS, thread.native_id or 0, HEAVY_NICENESS)
            thread.join(SLOW_SECONDS / 2)


class Abandoned(BaseException):
    """Not an `Exception`, which the service would take for a failure."""


class Responder:
    def __init__(self) -> None:
        self.lowered = False
        self._replies: Iterator[tuple[str, bytes]] = iter(())
        self._began: float | None = None
        self._unread = b""  # the first line of a job that came in the middle of another
        self._process = psutil.Process()
        # LAPACK prints its complaints, which must not land among the replies.
        self._to_server = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def is_slow(self) -> bool:
        began = self._began
        return began is not None and time.process_time() - began > SLOW_SECONDS

    def serve(self) -> None:
        try:
            while not self.lowered:
                with suppress(Abandoned):
                    self._reply()
        except OSError, json.JSONDecodeError:  # a pipe broke or ran dry: the server has gone
            os._exit(0)
        except Exception:
            logging.exception("A worker could not start")
            os._exit(1)

    def _reply(self) -> None:
        line, self._unread = self._unread or sys.stdin.buffer.readline(), b""
        job, length, seconds = json.loads(line)
        if job is not None:
            self._replies = _respond(job, sys.stdin.buffer.read(length), self._tell, seconds)
        self._began = time.process_time()
        kind, payload = next(self._replies)
        self._began = None
        if kind != "more":
            self._replies = iter(())  # lets go of the request before the memory is measured
        self._send(kind, payload)

    def _tell(self, headway: bytes) -> None:
        try:
            self._send("headway", headway)
            line = sys.stdin.buffer.readline()
            job, *_ = json.loads(line)
        except OSError, json.JSONDecodeError:  # the server has gone, and the fit has not failed
            os._exit(0)
        if job is not None:
            self._unread, self._began = line, None
            raise Abandoned

    def _send(self, kind: str, payload: bytes) -> None:
        header = json.dumps([kind, len(payload), self._process.memory_info().rss])
        self._to_server.writelines([header.encode(), b"\n", payload])
        self._to_server.flush()


def _respond(
    job: str, body: bytes, tell: Callable[[bytes], None], seconds: float
) -> Iterator[tuple[str, bytes]]:
    is_first = "marginlab.service" not in sys.modules
    from marginlab.service import respond  # late, so that loading gives way to clicks too

    if is_first:
        gc.freeze()  # the modules stay for good, so no collection need look at them
    yield from respond(job, body, tell, seconds)


if __name__ == "__main__":
    main(int(sys.argv[1]))
