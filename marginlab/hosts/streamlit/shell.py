"""What surrounds every page: the navigation, the title and the styles."""

from pathlib import Path

import streamlit as st

from marginlab.hosts.navigation import HOME, PAGES, artwork
from marginlab.hosts.streamlit.server import network

WEB = Path(__file__).parent / "web"


def page_path(name: str) -> Path:
    return Path(st.session_state["pages_folder"]) / f"{name}.py"


def show_page(folder: Path) -> None:
    st.session_state["pages_folder"] = str(folder)
    pages = [
        st.Page(page_path(name), title=title, url_path=name, default=name == HOME)
        for name, title in PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    icon = artwork("icon")
    st.set_page_config(page_title=f"{page.title} · Marginlab", page_icon=icon, layout="wide")
    st.logo(artwork("logo"), size="medium")
    st.html(WEB / "shell.css")
    page.run()


def room_address() -> str:
    """This machine's address on its network, if the server listens there. Only its own user is
    told, since others have reached it already."""
    # Streamlit gives None for loopback, except for IPv4's on a server that listens on "::".
    if st.context.ip_address not in (None, "::ffff:127.0.0.1"):
        return ""
    return network.room_address(st.get_option("server.address"))
