"""A study's reports: how often they go out, and what its pace says of its end."""

import math
import time
from collections.abc import Iterator

from core.steps import counted
from marginlab.picture.frames import StudyReport
from marginlab.views.deadline import seconds_left
from marginlab.views.view import Progress

# No more often than a chart can be redrawn.
REPORT_SECONDS = 0.2
# A pace that was measured for less than this says little.
MEASURING_SECONDS = 1.0
# A shorter wait needs no forecast.
LONG_SECONDS = 10
# Kept back from the host's limit, for the last report.
SPARE_SECONDS = 5


def paced(study: Iterator[Progress]) -> Iterator[StudyReport]:
    """It ends early, with the results so far, where the host's limit would cut it off."""
    began = reported = time.monotonic()
    limit = seconds_left()
    for progress in study:
        now, (done, total) = time.monotonic(), (progress.done, progress.total)
        each, left = (now - began) / done, seconds_left() - SPARE_SECONDS
        if done == total:
            yield progress.report()
        elif left < each:
            yield progress.report(f"This server gives an experiment {duration(limit)}.")
            return
        elif now - reported > REPORT_SECONDS:
            is_measured = now - began >= MEASURING_SECONDS
            yield progress.report(_outlook(done, total, each, left, limit) if is_measured else "")
            reported = time.monotonic()


def _outlook(done: int, total: int, each: float, left: float, limit: float) -> str:
    if (needed := (total - done) * each) > left:
        reach = min(_roughly(done + left / each), total - 1)
        return f"It will get to about {max(reach, done):,} in this server's {duration(limit)}."
    return f"About {duration(needed)} to go." if needed > LONG_SECONDS else ""


def _roughly(number: float) -> int:
    """To two digits, so that it holds still while the pace wavers."""
    return int(round(number, 1 - math.floor(math.log10(number))))


def duration(seconds: float) -> str:
    if seconds < 90:
        return counted(5 * math.ceil(seconds / 5), "second")
    if seconds < 90 * 60:
        return counted(round(seconds / 60), "minute")
    return counted(round(seconds / 3600), "hour")
