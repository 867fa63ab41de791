"""Marginlab's navigation and routes. Start it with `marginlab` or `streamlit run app.py`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

import marginlab.hosts.streamlit.stage  # noqa: F401  (loaded now, so that the first visitor doesn't wait for it)
from marginlab.hosts.streamlit.launch import announce
from marginlab.hosts.streamlit.server.api import Api
from marginlab.hosts.streamlit.server.origins import OriginCheck
from marginlab.hosts.streamlit.server.routes import routes
from marginlab.hosts.streamlit.shell import show_page


def main() -> None:
    show_page(Path(__file__).parent / "pages")


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    async with api.lifespan(app):
        announce()
        yield


api = Api()
# Given a script in place of `main`, a first visit to a deep link would skip this file.
app = st.App(
    main,
    routes=routes(st.get_option("server.baseUrlPath"), api),
    middleware=[Middleware(OriginCheck)],
    lifespan=lifespan,
)
