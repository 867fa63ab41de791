"""The one door to the lab. Every host hands a job's name and a request's bytes to `respond`.

It needs only NumPy and the standard library. No answer depends on an earlier request.
"""

import json
import logging
import math
import time
from collections.abc import Iterator
from typing import Literal, NamedTuple, NoReturn

from core import InvalidInput, NotSeparable
from core.progress import watched_by
from marginlab.picture import wire
from marginlab.service.jobs import JOBS
from marginlab.service.watching import Tell, telling
from marginlab.views.deadline import ending_at

FAILED = "Marginlab could not work this out. Your points are safe; undo the last change."
# The kinds of reply that another follows.
GOING_ON = ("more", "headway")


class Reply(NamedTuple):
    """An answer is JSON, and comes whole as `last`, or as any number of `more` and an empty `last`.

    `refused` (for bad input) and `failed` end it with a sentence for the user. A host that carries
    what `respond` tells it among the replies calls that `headway`.
    """

    kind: Literal["more", "last", "refused", "failed", "headway"]
    payload: bytes


def respond(
    job: str, body: bytes, tell: Tell = lambda _: None, seconds: float = math.inf
) -> Iterator[Reply]:
    """Slow work goes on only as its replies are taken, so a host cancels it by taking no more.

    While a reply is long in coming, `tell` hears how far it has got. `seconds` is the host's limit.
    """
    replies, deadline = _replies(job, body), time.monotonic() + seconds
    while True:
        # Set anew for each reply, as a host may work on other requests in between.
        with watched_by(telling(tell)), ending_at(deadline):
            reply = next(replies, None)
        if reply is None:
            return
        yield reply


def _replies(job: str, body: bytes) -> Iterator[Reply]:
    try:
        if job not in JOBS:
            raise InvalidInput(f"There is no job {job[:40]!r}.")
        answer = JOBS[job](_request(body))
        if isinstance(answer, Iterator):
            yield from (Reply("more", wire.encode(part)) for part in answer)
            yield Reply("last", b"")
        else:
            yield Reply("last", wire.encode(answer))
    except (InvalidInput, NotSeparable) as error:
        yield Reply("refused", str(error).encode(errors="replace"))
    except Exception:
        logging.exception("The %s job failed", job)
        yield Reply("failed", FAILED.encode())


def _request(body: bytes) -> dict[str, object]:
    try:
        request = json.loads(body, parse_constant=_not_a_number)
    except ValueError, RecursionError:
        raise InvalidInput("The request is not JSON.") from None
    if not isinstance(request, dict):
        raise InvalidInput("The request must be a JSON object.")
    return request


def _not_a_number(name: str) -> NoReturn:
    raise ValueError(name)
