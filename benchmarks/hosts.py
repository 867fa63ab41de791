"""Every chore through each real host, at its usual size and at ten times that."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks import carriers, commands
from benchmarks.carriers import Carrier
from benchmarks.chores import Chore, chores, refusal_in
from benchmarks.harness import launch_chromium
from benchmarks.interaction import Row
from marginlab.service import FAILED

MOST_ROUNDS = 5
# No further round starts once the hosts together have taken this long.
ENOUGH_MS = 600


def sent(carry: Carrier, job: str, body: str) -> float | str:
    """The milliseconds, or why it was refused."""
    ms, last, refusal = carry(job, body)
    if refusal == FAILED:
        raise RuntimeError(f"The {job} job failed on {body[:200]}")
    return refusal or refusal_in(json.loads(last)) or ms


def timed(hosts: Mapping[str, Carrier], chore: Chore, n: int, seed: int) -> dict[str, float | str]:
    """Medians over rounds. In each, all hosts get the same request in turn."""
    times: dict[str, list[float]] = {name: [] for name in hosts}
    refusals: dict[str, float | str] = {}
    for repeat in range(MOST_ROUNDS):
        body = chore.body(n, seed + repeat)
        for name, carry in hosts.items():
            if isinstance(result := sent(carry, chore.job, body), str):
                refusals[name] = result
            else:
                times[name].append(result)
        if sum(map(sum, times.values())) > ENOUGH_MS:
            break
    return {name: refusals.get(name) or median(times[name]) for name in hosts}


def rows(hosts: Mapping[str, Carrier], seed: int, quick: bool, refused: list[Row]) -> Iterator[Row]:
    """`refused` gets the reason for each cell that has no time."""
    for chore in chores():
        # A worker starts, and loads a job's modules, when it is first needed.
        first = chore.body(chore.n, seed + MOST_ROUNDS)
        for carry in hosts.values():
            carry(chore.job, first)
        row: Row = {"Work": chore.name, "n": chore.n or "–"}
        row |= {f"{name}{size}": "–" for name in hosts for size in ("", ", 10n")}
        for n, size in zip(chore.sizes, ("",) if quick else ("", ", 10n"), strict=False):
            for name, result in timed(hosts, chore, n, seed).items():
                row[name + size] = "refused" if isinstance(result, str) else result
                if isinstance(result, str):
                    refused.append({"Work": chore.name, "n": n, "Host": name, "Why": result})
        yield row


def run(seed: int, quick: bool) -> Iterator[tuple[str, Iterator[Row]]]:
    refused: list[Row] = []
    with ExitStack() as stack:
        # The kernel starts first and ends last, as its client and Playwright each need the loop.
        kernel = stack.enter_context(carriers.notebook())
        browser = stack.enter_context(launch_chromium(stack.enter_context(sync_playwright())))
        hosts = {
            "Server": stack.enter_context(carriers.server(browser)),
            "Site": stack.enter_context(carriers.site(browser)),
            "Notebook": kernel,
        }
        yield "Each host, in milliseconds", rows(hosts, seed, quick, refused)
    yield "What was refused", iter(refused)
    yield "The command line", commands.run(seed)
