"""The static site against the server, on this machine and on an imitated phone."""

import random
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from playwright.sync_api import Browser, Page, Playwright, ViewportSize, sync_playwright

from benchmarks.harness import Server, build_site, launch_chromium, running, static_host
from benchmarks.interaction import FRESH, LAPTOP, WATCH, Row, click_ms, disc, drag, in_turn
from marginlab.scene.links import to_link

PHONE: ViewportSize = {"width": 390, "height": 844}
# Chromium's own "Fast 4G", in bytes a second and milliseconds.
FAST_4G = {"downloadThroughput": 1_012_500, "uploadThroughput": 168_750, "latency": 165}
SLOWDOWN = 4
_SLICE_SECONDS = 0.002


def renderers(browser: Browser) -> list[psutil.Process]:
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [psutil.Process(each["id"]) for each in found if each["type"] == "renderer"]


@contextmanager
def slowed(browser: Browser) -> Iterator[None]:
    """Chromium's throttle leaves web workers at full speed, so this pauses whole processes."""
    done, processes = threading.Event(), renderers(browser)

    def pause_and_resume() -> None:
        while not done.is_set():
            for act, slices in (("suspend", SLOWDOWN - 1), ("resume", 1)):
                for process in processes:
                    with suppress(psutil.NoSuchProcess):
                        getattr(process, act)()
                time.sleep(slices * _SLICE_SECONDS)

    thread = threading.Thread(target=pause_and_resume)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def new_visit(playwright: Playwright, server: Server, phone: bool) -> Iterator[Page]:
    """In a new browser, so that nothing is cached, not even compiled code."""
    with launch_chromium(playwright) as browser:
        page = browser.new_page(viewport=PHONE if phone else LAPTOP)
        page.set_default_timeout(180_000)
        page.add_init_script(path=WATCH)
        page.add_init_script(f"watch.first = watch.whenShown(() => {FRESH})")
        # An empty page of the same origin starts the process that the lab will run in.
        page.route("**/empty", lambda route: route.fulfill(body="", content_type="text/html"))
        page.goto(f"{server.url}/empty")
        page.unroute("**/empty")
        page.wait_for_timeout(500)
        if phone:
            network = page.context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", {"offline": False, **FAST_4G})
        with slowed(browser) if phone else nullcontext():
            yield page


def first_picture(page: Page, url: str) -> tuple[float, float]:
    """The milliseconds until it is on the screen, and the megabytes that had come by then."""
    page.goto(url, wait_until="commit")
    shown = page.evaluate("watch.first")
    sizes = """(shown) => performance.getEntries()
      .reduce((sum, entry) => sum + (entry.responseEnd <= shown ? entry.transferSize : 0), 0)"""
    return shown, page.evaluate(sizes, shown) / 1e6


def megabytes(page: Page) -> float:
    assert page.context.browser
    return float(max(each.memory_info().rss for each in renderers(page.context.browser))) / 1e6


def address(host: Server, page: str, query: str = "") -> str:
    """As that host's own links spell it."""
    return f"{host.url}/{page}{'/' if host.prefix else ''}{'?' if query else ''}{query}"


def compare(
    playwright: Playwright, hosts: list[Server], seed: int, samples: int, phone: bool
) -> Iterator[Row]:
    def row(work: str, ours: float, theirs: float) -> Row:
        return {"Work": work, "Site": ours, "Server": theirs, "Site ÷ server": ours / theirs}

    def visits(page: str, query: str) -> list[list[float]]:
        """The times and then the sizes, each for every host."""

        def once(host: Server) -> tuple[float, float]:
            with new_visit(playwright, host, phone) as visitor:
                return first_picture(visitor, address(host, page, query))

        in_turns = [[once(host) for host in hosts] for _ in range(samples)]
        return list(np.median(in_turns, axis=0).T.tolist())

    link = to_link(disc(200, seed)) or ""
    for page in ("svm", "risk"):
        yield row(f"The example of /{page} on the screen (ms)", *visits(page, "")[0])
    times, sizes = visits("svm", link)
    yield row("A link's first answer (ms)", *times)
    yield row("Downloaded by then (MB)", *sizes)

    rng = random.Random(seed)
    with ExitStack() as stack:
        pages = [stack.enter_context(new_visit(playwright, host, phone)) for host in hosts]
        for each, host in zip(pages, hosts, strict=True):
            first_picture(each, address(host, "svm", link))
            each.wait_for_selector(".main-svg")
            each.wait_for_timeout(20_000 if phone else 6000)
        turns = [
            [in_turn(partial(click_ms, each, rng), each) for each in pages]
            for _ in range(samples + 1)
        ]
        clicks = (median(chain(*side)) for side in zip(*turns, strict=True))
        yield row("Click to new boundary, RBF, 200 points (ms)", *clicks)
        rates = (drag(each, None, 6)["New models a second"] for each in pages)
        yield row("Dragging a point (models a second)", *rates)
        yield row("Memory of the page's process (MB)", *map(megabytes, pages))


def run(seed: int, quick: bool) -> Iterator[tuple[str, list[Row]]]:
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        build_site(root)
        hosts = [stack.enter_context(running(each)) for each in (static_host(root), Server())]
        playwright = stack.enter_context(sync_playwright())
        with new_visit(playwright, hosts[1], phone=False) as page:
            first_picture(page, hosts[1].url)  # a course's server is warm
        yield "The static site", list(compare(playwright, hosts, seed, 2 if quick else 5, False))
        yield "The same on a phone", list(compare(playwright, hosts, seed, 1 if quick else 3, True))
