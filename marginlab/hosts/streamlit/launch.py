"""`marginlab`: the same as `streamlit run app.py`, from wherever it is installed."""

import logging
import signal
import socket
import sys
import threading
import time
import webbrowser
from pathlib import Path

import streamlit as st
from streamlit import runtime
from streamlit.web import cli

from marginlab.hosts.streamlit.server.network import ALL_INTERFACES, room_address

_PACKAGE = Path(__file__).parents[2]
# A wheel carries app.py inside the package; in a checkout it lies beside it.
APP = (_PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent) / "app.py"


def launch(host: str, port: int | None, browser: bool) -> None:
    # Until the server is up there is nothing to tidy, and Streamlit would say "Aborted!".
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _require_own_address(host)
    flags = [f"--server.address={host}"]
    if port is not None:  # without one, Streamlit takes the first free port from 8501
        flags.append(f"--server.port={port}")
    if browser:
        threading.Thread(target=_open_when_ready, daemon=True).start()
    cli.main(["run", str(APP), *flags], prog_name="streamlit")


def announce() -> None:
    """Says where the app is. Streamlit's own welcome is off, as it asks an outside service."""
    # Uvicorn would bury the addresses under an account of its every step.
    logging.getLogger("uvicorn.error").setLevel(logging.WARNING)
    lines = [f"Marginlab is at {_own_url()}"]
    if room := room_address(st.get_option("server.address")):
        lines.append(f"Others on this network can open {_url(room)}")
    print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True)


def _require_own_address(host: str) -> None:
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            probe.bind((host, 0))
    except OSError, TypeError:  # the latter for a name that can't be encoded
        print(
            f"marginlab: --host must be an address of this computer, not {host!r}. "
            "To serve a room, use 0.0.0.0.",
            file=sys.stderr,
        )
        sys.exit(2)


def _open_when_ready() -> None:
    while not runtime.exists():
        time.sleep(0.02)
    webbrowser.open(_own_url())


def _own_url() -> str:
    host = st.get_option("server.address")
    return _url("localhost" if host in ALL_INTERFACES else host)


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    name = f"[{host}]" if ":" in host else host
    port, path = st.get_option("server.port"), st.get_option("server.baseUrlPath")
    return f"{scheme}://{name}:{port}/{path.strip('/')}".rstrip("/")
