"""The one door to the lab. Every host hands a job's name and a request's bytes to `respond`.

It needs only NumPy and the standard library. No answer depends on an earlier request.
"""

import json
import logging
from collections.abc import Iterator
from typing import Literal, NamedTuple, NoReturn

from core import InvalidInput, NotSeparable
from marginlab.picture import wire
from marginlab.service.jobs import JOBS

FAILED = "Marginlab could not work this out. Your points are safe; undo the last change."


class Reply(NamedTuple):
    """An answer is JSON, and comes whole as `last`, or as any number of `more` and an empty `last`.

    `refused` (for bad input) and `failed` end it with a sentence for the user.
    """

    kind: Literal["more", "last", "refused", "failed"]
    payload: bytes


def respond(job: str, body: bytes) -> Iterator[Reply]:
    """Slow work goes on only as its replies are taken, so a host cancels it by taking no more."""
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
