"""The app in Chromium, against the ordinary Streamlit page, svmjs and the display."""

import random
import runpy
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from benchmarks.harness import ROOT, Server, launch_chromium, running
from benchmarks.inputs import blobs
from marginlab.hosts.navigation import PAGES
from marginlab.scene.limits import MAX_ROWS
from marginlab.scene.links import to_link
from marginlab.scene.points import Points
from marginlab.scene.table import Scene

Row = dict[str, Any]
SVMJS = ROOT / ".ci" / "node_modules" / "svm" / "lib" / "svm.js"
WATCH = Path(__file__).with_name("watch.js")
FRESH = "watch.stage.fresh === 'true'"
FRAME_MS = 1000 / 60
SWING_SECONDS = 4 / 3
LAPTOP: ViewportSize = {"width": 1366, "height": 768}
# The baseline's problem: a noisy disc in a ring, with C = 1.
GAMMA, FIELD = 4.0, 96


def disc(n: int, seed: int) -> Scene:
    rng = np.random.default_rng(seed)
    X = rng.uniform(-0.95, 0.95, (n, 2)).round(2)
    is_inside = np.linalg.norm(X, axis=1) + rng.normal(0, 0.08, n) < 0.65
    points = Points.checked(X, np.where(is_inside, 1, -1))
    return Scene(points=points, kernel="rbf", gamma=GAMMA, lam=1 / (2 * n), view=(-1, 1, -1, 1))


def clusters(seed: int) -> Scene:
    """Three classes of 70 points, around the middle of the plane."""
    # The probe's values in that tab show when a new model has come.
    scene = Scene(points=blobs(210, seed), kernel="rbf", lam=0.001, view=(-5, 5, -5, 5))
    return replace(scene, probe=(1, 1), tab="classifiers")


def opened(browser: Browser, url: str, *, settle: bool = True, ready: str = FRESH) -> Page:
    page = browser.new_page(viewport=LAPTOP)
    page.add_init_script(path=WATCH)
    page.goto(url)
    page.wait_for_function(ready, timeout=120_000)
    if settle:
        page.wait_for_selector(".main-svg, .panel table", timeout=120_000)
        page.wait_for_timeout(1500)
    return page


def latency(page: Page, act: Callable[[], object], test: str) -> float:
    page.evaluate(f"() => {{ watch.shown = watch.whenShown(() => {test}); }}")
    act()
    return float(page.evaluate("watch.shown.then((at) => at - watch.inputAt)"))


def move_to_empty_spot(
    page: Page, x: float, y: float, reach: float, rng: random.Random
) -> tuple[float, float]:
    """A press on a point may add none, and dragging that one may never change the model."""
    while True:
        spot = x + rng.uniform(-reach, reach), y + rng.uniform(-reach, reach)
        page.mouse.move(*spot)
        page.wait_for_timeout(150)
        if page.locator(".tooltip").is_hidden():
            return spot


def click_ms(page: Page, rng: random.Random) -> float:
    """With the same pauses around the click as the baseline's timer makes."""
    box, count = page.get_by_test_id("stage").bounding_box(), page.evaluate("watch.stage.points")
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    move_to_empty_spot(page, x, y, min(250, 0.4 * box["width"], 0.45 * box["height"]), rng)

    def press() -> None:
        page.mouse.down()
        page.mouse.up()

    elapsed = latency(page, press, f"watch.stage.points > {count} && {FRESH}")
    page.wait_for_timeout(400)
    return elapsed


def svmjs_ms(browser: Browser, scene: Scene) -> float:
    assert scene.points
    with browser.new_page() as page:
        page.add_script_tag(path=SVMJS)
        timed = """([X, y, rbfsigma, side]) => {
          const [start, svm] = [performance.now(), new svmjs.SVM()];
          svm.train(X, y, { C: 1, kernel: "rbf", rbfsigma });
          const at = (k) => (2 * k) / (side - 1) - 1;
          for (let k = 0; k < side * side; k++) svm.marginOne([at(k % side), at((k / side) | 0)]);
          return performance.now() - start;
        }"""
        data = [scene.points.X.tolist(), scene.points.y.tolist(), (2 * GAMMA) ** -0.5, FIELD]
        return float(page.evaluate(timed, data))


def in_turn(click: Callable[[], float | None], page: Page) -> list[float]:
    """The baseline loses some clicks, which are left out."""
    page.wait_for_timeout(1000)
    return [ms for _ in range(5) if (ms := click())]


def clicks(browser: Browser, url: str, baseline: Path, seed: int, quick: bool) -> Iterator[Row]:
    rng, samples = random.Random(seed), 10 if quick else 40
    for n in (200,) if quick else (200, 1000):
        with ExitStack() as stack:
            page = stack.enter_context(opened(browser, f"{url}/svm?{to_link(disc(n, seed))}"))
            timers = [partial(click_ms, page, rng)]
            if n == 200 and baseline.is_dir():
                timer = runpy.run_path(str(baseline / "measure.py"))
                at = stack.enter_context(timer["serve"](baseline / "app.py"))
                other = stack.enter_context(timer["open_page"](browser, at))
                timers.append(partial(timer["click"], other, rng))
            # In turns of five, so that a machine whose speed drifts slows both alike.
            turns = [[in_turn(each, page) for each in timers] for _ in range(samples // 5)]
        ours, *theirs = (median(chain(*side)) for side in zip(*turns, strict=True))
        work = f"Click to new boundary, RBF, {n:,} points"
        yield from (against(work, ours, "ordinary Streamlit", ms) for ms in theirs)
        if SVMJS.exists():
            runs = [svmjs_ms(browser, disc(n, seed)) for _ in range(3 if n == 200 else 1)]
            yield against(work, ours, "svmjs", median(runs))


def against(work: str, ours: float, peer: str, theirs: float) -> Row:
    return {
        "Work": work,
        "Ours (ms)": ours,
        "Peer": peer,
        "Peer (ms)": theirs,
        "Ratio": theirs / ours,
    }


def starts(browser: Browser, baseline: Path, quick: bool) -> Iterator[Row]:
    """Each sample has a new server, and each visit an empty browser cache."""
    flags = ["--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    theirs = [sys.executable, "-m", "streamlit", "run", "app.py", *flags]
    theirs.append("--browser.gatherUsageStats=false")
    link = f"/svm?{to_link(disc(200, 0))}"

    def sample(server: Server, path: str, ready: str) -> list[float]:
        def visit(page: Page, start: float) -> float:
            page.goto(server.url + path, wait_until="commit")
            page.wait_for_function(f"document.querySelector({ready!r})", timeout=120_000)
            return 1000 * (time.perf_counter() - start)

        with browser.new_page() as first, browser.new_page() as second:
            first.wait_for_timeout(500)
            start = time.perf_counter()
            with running(server):
                cold = visit(first, start)
                first.close()
                second.wait_for_timeout(1000)
                return [cold, visit(second, time.perf_counter())]

    samples = [
        sample(Server(), link, "[data-fresh=true]")
        + sample(Server(theirs, folder=baseline), "/", ".contourlevel path")
        for _ in range(2 if quick else 7)
    ]
    cold, warm, their_cold, their_warm = np.median(samples, axis=0).tolist()
    yield against("Command to a usable plane", cold, "ordinary Streamlit", their_cold)
    yield against("Address to a usable plane", warm, "ordinary Streamlit", their_warm)


def rate_while(page: Page, seconds: float, act: Callable[[float], object]) -> Row:
    """Frames, and frames with new numbers in them, while `act` is called with the time."""
    shown = "document.querySelectorAll('.formula, .on-classes .panel, .on-solvers .says')"
    read = f"() => [...{shown}].map((part) => part.textContent).join()"
    page.evaluate(f"() => {{ watch.seen = watch.frames({seconds}, {read}); }}")
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        act(elapsed)
    at, changed = np.array(page.evaluate("watch.seen")).T
    span, due = (at[-1] - at[0]) / 1000, np.round(np.diff(at) / FRAME_MS).sum()
    return {
        "Frames a second": (len(at) - 1) / span,
        "Dropped (%)": 100 * (1 - (len(at) - 1) / due),
        "New models a second": changed[1:].sum() / span,
    }


def drag(page: Page, slider: str | None, seconds: float, lead_in: bool = False) -> Row:
    """With a `lead_in`, the first swing to and fro is not counted."""
    target = page.get_by_role("slider", name=slider) if slider else page.get_by_test_id("stage")
    box = target.bounding_box()
    assert box
    x, y, reach = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, 0.25 * box["width"]
    page.mouse.move(x, y)
    # With thousands of points there is no empty spot, and any of them moves the model.
    if not slider and int(page.evaluate("watch.stage.points")) < 1000:
        x, y = move_to_empty_spot(page, x, y, 30, random.Random(0))
    page.mouse.down(button="left" if slider else "right")  # a −1 inside the disc always matters
    mouse = page.context.new_cdp_session(page)

    def move(elapsed: float) -> None:
        # To and fro at a steady pace, so that every frame has a new place.
        offset = (reach if slider else 90) * (abs((4 * elapsed / SWING_SECONDS + 1) % 4 - 2) - 1)
        held = {"button": "left", "buttons": 1} if slider else {"button": "right", "buttons": 2}
        mouse.send(
            "Input.dispatchMouseEvent", {"type": "mouseMoved", "x": x + offset, "y": y, **held}
        )

    if lead_in:
        rate_while(page, SWING_SECONDS, move)
    return rate_while(page, seconds, move)


def motion(browser: Browser, url: str, seed: int, quick: bool) -> Iterator[Row]:
    seconds = 3 if quick else 6
    rbf, linear = to_link(disc(200, seed)), f"dataset=overlap&n=200&seed={seed}"
    drags = [("a point", rbf, None), ("λ", rbf, "λ"), ("γ", rbf, "γ"), ("λ", linear, "λ")]
    drags.append(("a point", f"dataset=overlap&n=7291&seed={seed}", None))
    for what, link, slider in drags:
        with opened(browser, f"{url}/svm?{link}") as page:
            n = int(page.evaluate("watch.stage.points"))
            work = f"Dragging {what}, {'RBF' if link == rbf else 'linear'}, {n:,} points"
            yield {"Work": work} | drag(page, slider, seconds)
    with opened(browser, f"{url}/classes?{to_link(clusters(seed))}") as page:
        yield {"Work": "Dragging a point, RBF, three classes of 70"} | drag(page, None, seconds)
    for n in (200, 2000):
        with opened(browser, f"{url}/solvers?dataset=overlap&n={n}&seed={seed}") as page:
            work = f"Dragging a point on /solvers, {n:,} points"
            # At first the plane follows while the words are still those of the last race.
            yield {"Work": work} | drag(page, None, seconds, lead_in=True)
    runs = {
        "PLA": "/?dataset=separable&margin=0.02",
        "SMO, linear": "/svm?dataset=overlap",
        "SMO, RBF": "/svm?dataset=moons&kernel=rbf&lam=0.001",
    }
    for name, path in runs.items():
        for n in (200, 2000):
            with opened(browser, f"{url}{path}&n={n}&seed={seed}") as page:
                page.get_by_role("button", name="Play").click()
                page.wait_for_function(
                    "watch.stage.step > 0 && +watch.stage.step < watch.stage.steps"
                )
                rates = rate_while(page, seconds, lambda _: time.sleep(0.05))
                yield {"Work": f"Playing {name}, {n:,} points"} | rates


def pages(browser: Browser, url: str) -> Iterator[Row]:
    listed = "document.querySelector('.lesson-list')"
    with opened(browser, f"{url}/lessons", settle=False, ready=listed) as tour:
        for name, title in PAGES.items():
            drawn = f"document.querySelector('.on-{name}') && {FRESH}"
            ready = listed if name == "lessons" else drawn
            start = time.perf_counter()
            address = f"{url}/{name}".removesuffix("perceptron")
            with opened(browser, address, settle=False, ready=ready):
                first = 1000 * (time.perf_counter() - start)
            link = tour.get_by_test_id("stTopNavLink").filter(has_text=title)
            switch = latency(tour, link.click, ready)
            tour.wait_for_timeout(2000)
            yield {"Page": title, "First paint (ms)": first, "Switch to it (ms)": switch}


def crowds(browser: Browser, url: str, seed: int) -> Iterator[Row]:
    """From the address to the most points that a page takes, with an empty browser cache."""
    shown = f"watch.stage.points === '{MAX_ROWS}'"
    for name in ("svm", "solvers"):
        with browser.new_page(viewport=LAPTOP) as page:
            page.add_init_script(path=WATCH)
            page.add_init_script(f"watch.first = watch.whenShown(() => {shown})")
            page.goto(f"{url}/{name}?dataset=overlap&n={MAX_ROWS}&seed={seed}", wait_until="commit")
            work = f"/{name} with {MAX_ROWS:,} points"
            yield {"Work": work, "Until the points show (ms)": page.evaluate("watch.first")}


def run(baseline: Path, seed: int, quick: bool) -> Iterator[tuple[str, list[Row]]]:
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        with running(Server()) as server:
            yield "Clicks", list(clicks(browser, server.url, baseline, seed, quick))
            yield "Dragging and playing", list(motion(browser, server.url, seed, quick))
            yield "Pages", list(pages(browser, server.url))
            yield "Many points", list(crowds(browser, server.url, seed))
        if baseline.is_dir():
            yield "Starting", list(starts(browser, baseline, quick))
