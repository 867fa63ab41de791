"""Each real host as a function that sends it a request, and times that to the last reply."""

import json
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import Browser, Page

from benchmarks.harness import ROOT, Server, build_site, environment, running, static_host
from benchmarks.interaction import WATCH
from marginlab.service import GOING_ON
from marginlab.web.bundling import bundle

# As in the notebook's channel.js.
PIECE_LENGTH = 1_000_000
_SECONDS = 300


class Timed(NamedTuple):
    """`last` is the JSON of the answer's last part, unless there is a `refusal`."""

    ms: float
    last: str = "{}"
    refusal: str = ""


# From a job and its request's JSON.
Carrier = Callable[[str, str], Timed]


def _send_from(page: Page, job: str, body: str) -> Timed:
    return Timed(**page.evaluate("(given) => watch.timed(transport, ...given)", [job, body]))


def _opened(browser: Browser, url: str) -> Page:
    page = browser.new_page()
    page.add_init_script(path=WATCH)
    page.goto(url)
    return page


@contextmanager
def server(browser: Browser) -> Iterator[Carrier]:
    """Through the stage's own transport, from a page of the server's that does nothing else."""
    script = bundle(ROOT / "marginlab/hosts/streamlit/web/http.js")
    with running(Server()) as host, _opened(browser, f"{host.url}/_stcore/health") as page:
        exposed = 'window.transport = overHttp("/_marginlab/api");'
        page.add_script_tag(content=f"{script}\n{exposed}", type="module")
        page.wait_for_function("'transport' in window")
        yield partial(_send_from, page)


@contextmanager
def site(browser: Browser) -> Iterator[Carrier]:
    """Through the built site's own pool of workers, from its list of lessons."""
    with tempfile.TemporaryDirectory() as root:
        (script,) = build_site(Path(root)).glob("*/main.js")
        with script.open("a", encoding="utf-8") as file:
            file.write("\nwindow.transport = pool.transport;")
        with (
            running(static_host(Path(root))) as host,
            _opened(browser, f"{host.url}/lessons/") as page,
        ):
            page.wait_for_selector(".lesson-list", timeout=1000 * _SECONDS)
            yield partial(_send_from, page)


@contextmanager
def notebook() -> Iterator[Carrier]:
    """To a widget in a real kernel, with the messages that its channel.js sends."""
    empty = nbformat.v4.new_notebook()  # type: ignore[no-untyped-call]
    owner: Any = NotebookClient(empty, kernel_name="python3")
    with owner.setup_kernel(cwd=ROOT, env=environment()):
        kernel = owner.km.blocking_client()
        kernel.start_channels()
        try:
            kernel.wait_for_ready(_SECONDS)
            code, wanted = "import marginlab; lab = marginlab.show()", {"id": "lab.model_id"}
            reply = kernel.execute(code, user_expressions=wanted, reply=True, timeout=_SECONDS)
            widget = reply["content"]["user_expressions"]["id"]["data"]["text/plain"].strip("'")
            yield partial(_send_to, kernel, widget)
        finally:
            kernel.stop_channels()


def _send_to(kernel: Any, widget: str, job: str, body: str) -> Timed:
    def send(action: str, **more: str) -> None:
        data = {"method": "custom", "content": {"id": "timed", "action": action, **more}}
        kernel.shell_channel.send(kernel.session.msg("comm_msg", {"comm_id": widget, "data": data}))

    start, last = time.perf_counter(), "{}"
    *pieces, end = (body[k : k + PIECE_LENGTH] for k in range(0, len(body), PIECE_LENGTH))
    for text in pieces:
        send("piece", text=text)
    send("ask", job=job, text=end)
    while True:
        reply = kernel.get_iopub_msg(timeout=_SECONDS)["content"].get("data", {}).get("content", {})
        if (kind := reply.get("kind")) in ("refused", "failed"):
            return Timed(0, refusal=reply["text"])
        if kind in ("more", "last") and reply["text"]:
            json.loads(last := reply["text"])  # as a browser must
        if kind == "last":
            return Timed(1000 * (time.perf_counter() - start), last)
        if kind in GOING_ON:
            send("next")
