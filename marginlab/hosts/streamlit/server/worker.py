"""A worker process: answers one job at a time, and ends with the server."""

import gc
import logging
import os
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread
from typing import BinaryIO

import psutil

from marginlab.hosts.streamlit.server.protocol import REPLY_HEADER, REQUEST_HEADER, Niceness, Tag

# A job that has computed for this long is no click, and drops to the priority of heavy work.
SLOW_SECONDS = 0.04

Job = Iterator[tuple[Tag, bytes]]


def main(server: int, niceness: int) -> None:
    _give_way(niceness)
    # LAPACK prints its complaints, which must not land among the replies.
    desk = Desk(sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    while True:
        # On Linux a priority belongs to a thread and can't be raised again, so a fresh thread
        # takes over after each slow job.
        desk.demoted = False
        thread = Thread(target=desk.serve)
        thread.start()
        while thread.is_alive():
            # A killed server closes the pipe, but a long fit would not look at it for minutes.
            if not psutil.pid_exists(server):
                os._exit(1)
            if sys.platform == "linux" and niceness < Niceness.HEAVY and desk.is_slow():
                desk.demoted = True
                with suppress(ProcessLookupError):
                    os.setpriority(os.PRIO_PROCESS, thread.native_id or 0, Niceness.HEAVY)
            thread.join(SLOW_SECONDS / 2)


class Desk:
    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self.requests, self.replies = requests, replies
        self.demoted = False
        self._job: Job = iter(())
        self._began: float | None = None
        self._process = psutil.Process()

    def is_slow(self) -> bool:
        began = self._began
        return began is not None and time.process_time() - began > SLOW_SECONDS

    def serve(self) -> None:
        try:
            while not self.demoted:
                self._reply()
        except (OSError, struct.error):  # a pipe broke or ran dry: the server has gone
            os._exit(0)
        except Exception:
            logging.exception("A worker could not start")
            os._exit(1)

    def _reply(self) -> None:
        tag, length = REQUEST_HEADER.unpack(self.requests.read(REQUEST_HEADER.size))
        if tag != Tag.NEXT:
            self._job = _answers(self.requests.read(length)) if tag == Tag.START else _greeting()
        self._began = time.process_time()
        tag, payload = next(self._job, (Tag.LAST, b""))
        self._began = None
        if tag != Tag.MORE:
            self._job = iter(())  # lets go of the request
        header = REPLY_HEADER.pack(tag, len(payload), self._process.memory_info().rss)
        self.replies.writelines([header, payload])
        self.replies.flush()


# The jobs are imported late, so that loading them gives way to clicks as any slow job does.


def _greeting() -> Job:
    # Loads what a first answer would otherwise wait for.
    list(_answers(b'still\n{"page": "svm", "scene": {"kernel": "rbf"}}'))
    gc.freeze()
    yield Tag.LAST, b""


def _answers(request: bytes) -> Job:
    from marginlab.service import respond

    name, _, body = request.partition(b"\n")
    for kind, payload in respond(name.decode(), body):
        yield Tag[kind.upper()], payload


def _give_way(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:
        lowest, low = psutil.IDLE_PRIORITY_CLASS, psutil.BELOW_NORMAL_PRIORITY_CLASS
        psutil.Process().nice(lowest if niceness == Niceness.STUDY else low)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
