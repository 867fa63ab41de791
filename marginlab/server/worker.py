"""A worker process: answers one job at a time, and ends with the server."""

import gc
import logging
import os
import signal
import struct
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

import psutil

from marginlab.server.protocol import HEADER, Tag


def main(server: int, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    _give_way(niceness)
    threading.Thread(target=_end_with, args=[server], daemon=True).start()
    # LAPACK prints its complaints, which must not land among the replies.
    replies_to = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    from marginlab.jobs import warm_up  # slow, so it comes after the priority is set

    warm_up()
    gc.freeze()
    requests = sys.stdin.buffer
    job: Iterator[tuple[Tag, bytes]] = iter(())
    with suppress(OSError, struct.error), os.fdopen(replies_to, "wb") as pipe:
        while True:  # until a pipe breaks or runs dry, as the server has gone
            tag, length = HEADER.unpack(requests.read(HEADER.size))
            if tag == Tag.START:
                job = _replies(requests.read(length))
            tag, payload = next(job, (Tag.LAST, b""))
            pipe.writelines([HEADER.pack(tag, len(payload)), payload])
            pipe.flush()
            if tag != Tag.MORE:
                job = iter(())  # lets go of the request


def _replies(request: bytes) -> Iterator[tuple[Tag, bytes]]:
    from core import InvalidInput, NotSeparable
    from marginlab.jobs import run_job

    name, _, body = request.partition(b"\n")
    try:
        result = run_job(name.decode(), body)
        if isinstance(result, bytes):
            yield Tag.LAST, result
        else:
            yield from ((Tag.MORE, part) for part in result)
    except (InvalidInput, NotSeparable) as error:
        yield Tag.REFUSED, str(error).encode(errors="replace")
    except Exception:
        logging.exception("The %s job failed", name.decode())
        yield Tag.FAILED, b""


def _give_way(niceness: int) -> None:
    if sys.platform == "win32":
        if niceness:
            lowest, low = psutil.IDLE_PRIORITY_CLASS, psutil.BELOW_NORMAL_PRIORITY_CLASS
            psutil.Process().nice(lowest if niceness == 19 else low)
    else:
        os.nice(niceness)


def _end_with(server: int) -> None:
    """A server that is killed closes the pipe, but a long fit would not look at it for minutes."""
    while psutil.pid_exists(server):
        time.sleep(0.5)
    os._exit(1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
