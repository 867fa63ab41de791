"""`marginlab`: the same as `streamlit run app.py`, from wherever it is installed."""

import threading
import time
import webbrowser
from pathlib import Path

import streamlit as st
from streamlit import runtime
from streamlit.web import cli

_PACKAGE = Path(__file__).parent
# A wheel carries app.py inside the package; in a checkout it lies beside it.
APP = (_PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent) / "app.py"


def launch(host: str, port: int | None, browser: bool) -> None:
    flags = [f"--server.address={host}"]
    if port is not None:  # without one, Streamlit takes the first free port from 8501
        flags.append(f"--server.port={port}")
    if browser:
        threading.Thread(target=_open_when_ready, args=[host], daemon=True).start()
    cli.main(["run", str(APP), *flags], prog_name="streamlit")


def _open_when_ready(host: str) -> None:
    while not runtime.exists():
        time.sleep(0.02)
    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    port, path = st.get_option("server.port"), st.get_option("server.baseUrlPath")
    webbrowser.open(f"http://{name}:{port}/{path.strip('/')}")
