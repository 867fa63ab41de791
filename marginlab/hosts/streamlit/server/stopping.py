"""How the server ends on Ctrl-C, or when the system asks it to."""

import asyncio
import os
import signal
from collections.abc import Callable

import uvicorn

# Uvicorn would wait for ever on a phone that fell asleep in the middle of a download.
PATIENCE_SECONDS = 3


def on_exit_signal(drop_requests: Callable[[], None]) -> None:
    """Takes the place of Uvicorn's handler, which lets a study run to its end first, and then
    raises the signal again, for Streamlit to report as "Aborted!"."""
    server = getattr(signal.getsignal(signal.SIGINT), "__self__", None)
    if not isinstance(server, uvicorn.Server):
        return
    loop = asyncio.get_running_loop()

    def stop() -> None:
        server.should_exit = True
        drop_requests()
        loop.call_later(PATIENCE_SECONDS, os._exit, 0)  # the workers see that, and follow

    for number in (signal.SIGINT, signal.SIGTERM):  # Uvicorn restores both when it ends
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
