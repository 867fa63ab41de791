"""The lab as a Streamlit component. What the user does in it never reruns the script."""

import json

import streamlit as st

from marginlab.hosts.streamlit.server.routes import addresses
from marginlab.hosts.streamlit.shell import page_path, room_address
from marginlab.service import respond
from marginlab.views.pages import VIEWS
from marginlab.web import styles

# Every page lies directly under the app's root, where Streamlit finds its own scripts too.
_LOADER = """
export default async (component) => {
  const data = JSON.parse(component.data.json);
  const [api, files] = [data.api, data.files].map((path) => new URL(path, location.href).href);
  const { default: mount } = await import(`${files}/hosts/streamlit/web/mount.js`);
  return mount({ ...component, data: { ...data, api, files } });
};
"""


def show(page: str) -> None:
    link = {"page": page, "query": st.query_params.to_dict()}
    data = {**link, **addresses(), "room": room_address()}
    if page in VIEWS:
        # Opened here, so that the first plane waits for one request fewer.
        data["opening"] = json.loads(next(respond("link", json.dumps(link).encode())).payload)
    component = st.components.v2.component("stage", js=_LOADER, css=styles(), isolate_styles=False)
    # As text, since Streamlit would load pandas to see whether a dictionary is a table.
    heard = component(key="stage", data={"json": json.dumps(data)}, on_page_change=lambda: None)
    if heard.get("page") in VIEWS:
        st.switch_page(page_path(heard["page"]))
