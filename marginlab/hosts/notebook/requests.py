"""The kernel's end of web/channel.js. A message gets at most one reply, while it is handled.

A study or a long fit goes on only when the browser asks for its next reply, so clicks, cells and
Cancel get their turns in between.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from marginlab.service import GOING_ON, Reply

# A page that is closed or reloaded never ends its requests, so the oldest are dropped.
MOST_OPEN = 16
DROPPED = "This was dropped, as too much else was going on. Try again."


class Requests:
    def __init__(self, respond: Callable[[str, bytes], Iterator[Reply]]) -> None:
        self._respond = respond
        self._pieces: dict[str, list[str]] = {}
        self._answers: dict[str, Iterator[Reply]] = {}

    def reply_to(self, message: Mapping[str, Any]) -> dict[str, str] | None:
        number, action = message["id"], message["action"]
        pieces, answer = self._pieces.pop(number, []), self._answers.pop(number, None)
        if action == "cancel":
            return None
        if action == "piece":
            _keep(self._pieces, number, [*pieces, message["text"]])
            return None
        if action == "ask":
            body = "".join([*pieces, message["text"]]).encode()
            answer = self._respond(message["job"], body)
        reply = next(answer) if answer else Reply("refused", DROPPED.encode())
        if answer and reply.kind in GOING_ON:
            _keep(self._answers, number, answer)
        return {"id": number, "kind": reply.kind, "text": reply.payload.decode()}


def _keep(kept: dict[str, Any], number: str, value: object) -> None:
    kept[number] = value
    if len(kept) > MOST_OPEN:
        del kept[next(iter(kept))]
