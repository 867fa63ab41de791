"""The stage as a Streamlit component. Its JavaScript, in web/, draws and takes input."""

import json
from collections.abc import Mapping
from typing import Any
from uuid import uuid4

import streamlit as st

from core.problem import InvalidInput
from marginlab.hosts.streamlit.server.routes import addresses
from marginlab.hosts.streamlit.shell import page_path, room_address
from marginlab.scene.links import from_link
from marginlab.scene.table import FIELDS, Scene
from marginlab.views.config import stage_config
from marginlab.views.pages import VIEWS
from marginlab.web import styles

_LOADER = """
export default async (component) => {
  const data = JSON.parse(component.data.json);
  const entry = `${location.origin}${data.files}/hosts/streamlit/web/mount.js`;
  const { default: mount } = await import(entry);
  return mount({ ...component, data });
};
"""


def show(page: str) -> None:
    """The user's own scene on this page, opened from the address.

    Edits go straight from the browser to the stage's routes, and never rerun the script.
    """
    query, example = st.query_params.to_dict(), VIEWS[page].example
    opening: dict[str, object] = {"example": not FIELDS.keys() & map(str.lower, query)}
    try:
        scene = from_link(query, example)
    except InvalidInput as error:
        scene = Scene.from_json(dict(example))
        opening = {
            "example": True,
            "notice": f"This link is broken, so here is an example. {error}",
        }
    opening["offer"] = st.session_state.pop("offer", None)
    heard = mount(stage_config(page, scene) | opening)
    if heard.get("page") in VIEWS:
        st.switch_page(page_path(str(heard["page"])))
    if heard.get("import"):
        _import_dialog()


def mount(config: Mapping[str, object]) -> Mapping[str, Any]:
    """Shows the stage, and returns what it has just asked for."""
    server = {**addresses(st.get_option("server.baseUrlPath")), "room": room_address()}
    component = st.components.v2.component("stage", js=_LOADER, css=styles(), isolate_styles=False)
    listeners: dict[str, Any] = {
        f"on_{event}_change": lambda: None for event in ("import", "page", "turn", "solved")
    }
    # As text, since Streamlit would load pandas to see whether a dictionary is a table.
    data = {"json": json.dumps({**config, **server})}
    return component(key="stage", data=data, **listeners)


@st.dialog("Import points", width="large")
def _import_dialog() -> None:
    # The readers' libraries are slow to load, and most visits never need them.
    from marginlab.hosts.streamlit.import_form import import_form
    from marginlab.hosts.streamlit.importing import offer_of

    if imported := import_form():
        st.session_state["offer"] = {"id": uuid4().hex, **offer_of(imported)}
        st.rerun()
