"""The lab under a host that is not Streamlit: a bare page, whose transport is a Python function."""

import json

import pytest
from playwright.sync_api import expect

from marginlab.service import respond
from marginlab.web import WEB, styles
from tests.app.asking import post

HOST = """async (configs) => {
  const { Lab } = await import("/web/lab.js");
  const { Store } = await import("/web/state/store.js");
  async function transport(job, request, receive) {
    for (const [kind, text] of await respond(job, JSON.stringify(request))) {
      if (kind === "refused" || kind === "failed") throw new Error(text);
      if (text) receive(JSON.parse(text));
    }
  }
  for (const config of configs) {
    const host = { transport, loadPlotly: () => Promise.reject(), embedded: true };
    new Lab(document.body, host).show(config, new Store(config, config.scene));
  }
}"""


@pytest.mark.hosts("server")
def test_two_stages_share_a_page_and_nothing_else(user):
    page, link = user.page, {"points": "3,3,1;4,3,1;1,1,-1"}
    body = f"<!doctype html><meta charset=utf-8><style>{styles()}</style><body>"
    page.route("**/bare", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.route(
        "**/web/**", lambda route: route.fulfill(path=WEB / route.request.url.split("/web/")[1])
    )
    page.expose_function(
        "respond",
        lambda job, text: [(kind, part.decode()) for kind, part in respond(job, text.encode())],
    )
    page.goto(f"{user.url}/bare")
    configs = [post("link", page=name, query=link)["config"] for name in ("perceptron", "bound")]
    page.evaluate(HOST, json.loads(json.dumps(configs)))

    first, second = (page.locator(".marginlab").nth(k) for k in (0, 1))
    planes = [lab.get_by_test_id("stage") for lab in (first, second)]
    planes[1].click(position={"x": 60, "y": 60})
    expect(planes[1]).to_have_attribute("data-points", "4")
    planes[0].press("Home")
    expect(planes[0]).to_have_attribute("data-step", "0")
    planes[0].press("Control+z")
    expect(second.locator(".says")).not_to_contain_text("starts from")
    assert [plane.get_attribute("data-points") for plane in planes] == ["3", "4"]
    assert page.url == f"{user.url}/bare"
