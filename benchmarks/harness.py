"""Real servers and a real browser on loopback, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Browser, Playwright

ROOT = Path(__file__).parents[1]
MARGINLAB = (sys.executable, "-m", "marginlab", "--no-browser", "--port={port}")
# Put before a command, this starts it with macOS's soft limit on open files.
FEW_OPEN_FILES = ("sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh") if os.name == "posix" else ()
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
SITE_PREFIX = "/course/lab"
_START_SECONDS = 60


def environment() -> dict[str, str]:
    """With bytecode, as an installed copy has it."""
    return {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@dataclass
class Server:
    """`command` may hold {port}. Stopped and started again, the server keeps its port."""

    command: Sequence[str] = MARGINLAB
    environment: Mapping[str, str] = field(default_factory=dict)
    folder: Path = ROOT
    port: int = field(default_factory=free_port)
    stdout: int | None = subprocess.DEVNULL
    stderr: int | None = None
    prefix: str = ""

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}{self.prefix}"

    def start(self) -> None:
        self.process = subprocess.Popen(
            [part.format(port=self.port) for part in self.command],
            cwd=self.folder,
            env=environment() | dict(self.environment),
            stdout=self.stdout,
            stderr=self.stderr,
        )
        deadline = time.monotonic() + _START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.01)
        self.kill()
        raise RuntimeError(f"{' '.join(self.command)} did not start")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def build_site(root: Path, *options: str | Path) -> Path:
    """Puts the site under a path, as most hosts have it, and gives its folder."""
    folder = root / SITE_PREFIX.lstrip("/")
    command = [sys.executable, "-m", "marginlab", "site", folder, *options]
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    return folder


def static_host(root: Path) -> Server:
    """The plainest of hosts: it compresses nothing, and sets no header of note."""
    flags = ["--bind=127.0.0.1", "--protocol=HTTP/1.1"]
    command = [sys.executable, "-m", "http.server", *flags, "{port}"]
    return Server(command, folder=root, stderr=subprocess.DEVNULL, prefix=SITE_PREFIX)


@contextmanager
def running(server: Server) -> Iterator[Server]:
    server.start()
    try:
        yield server
    finally:
        server.kill()


def launch_chromium(playwright: Playwright) -> Browser:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    # Without a graphics card, the 3D views need the software renderer.
    flags = [*quiet, "--disable-quic", "--enable-unsafe-swiftshader"]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
