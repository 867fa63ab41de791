"""A worker process: answers one job at a time, and ends when the server closes its pipe."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress

from core import InvalidInput, NotSeparable
from marginlab.jobs import run_job, warm_up
from marginlab.server.protocol import HEADER, Tag, message


def replies(request: bytes) -> Iterator[bytes]:
    job, _, body = request.partition(b"\n")
    try:
        result = run_job(job.decode(), body)
        if not isinstance(result, bytes):
            for part in result:
                yield message(Tag.MORE, part)
            result = b""
        yield message(Tag.LAST, result)
    except (InvalidInput, NotSeparable) as error:
        yield message(Tag.REFUSED, str(error).encode(errors="replace"))
    except Exception:
        logging.exception("The %s job failed", job.decode())
        yield message(Tag.FAILED)


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if sys.platform != "win32":
        os.nice(niceness)
    warm_up()
    gc.freeze()
    requests = sys.stdin.buffer
    current: Iterator[bytes] = iter(())
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as pipe:
        while header := requests.read(HEADER.size):
            tag, length = HEADER.unpack(header)
            if tag == Tag.START:
                current = replies(requests.read(length))
            pipe.write(next(current))
            pipe.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
