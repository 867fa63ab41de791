"""The lab as a Streamlit component. What the user does in it never reruns the script."""

import json

import streamlit as st

from marginlab.hosts.streamlit.server.routes import addresses
from marginlab.hosts.streamlit.shell import page_path, room_address
from marginlab.service import respond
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
    link = {"page": page, "query": st.query_params.to_dict()}
    data = {**link, **addresses(st.get_option("server.baseUrlPath")), "room": room_address()}
    if page in VIEWS:
        # Opened here, so that the first plane waits for one request fewer.
        data["opening"] = json.loads(next(respond("link", json.dumps(link).encode())).payload)
    component = st.components.v2.component("stage", js=_LOADER, css=styles(), isolate_styles=False)
    # As text, since Streamlit would load pandas to see whether a dictionary is a table.
    heard = component(key="stage", data={"json": json.dumps(data)}, on_page_change=lambda: None)
    if heard.get("page") in VIEWS:
        st.switch_page(page_path(heard["page"]))
