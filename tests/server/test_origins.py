"""Who is let in behind a proxy, on a made-up network that reports any outside request."""

import socket
import sys

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness import Server, running
from tests.server.helpers import OFFLINE_MARGINLAB, SMALL
from tests.server.offline import REPORT

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="its event loop must connect to itself"
)

COURSE, ELSEWHERE = "https://course.invalid:8443", "https://elsewhere.invalid"
BOTH, POST, SOCKET, NEITHER = {"post", "socket"}, {"post"}, {"socket"}, set()


@pytest.fixture(scope="module")
def server():
    with running(Server(OFFLINE_MARGINLAB)) as started:
        yield started


def admitted(server, origin, headers=None, host="upstream"):
    """Which of a post and a socket get through."""
    headers = {"Origin": origin} | (headers or {})
    url = f"{server.url}/_marginlab/api/still"
    post = httpx.post(
        url, json=SMALL, headers=headers | {"Host": host}, trust_env=False, timeout=60
    )
    assert post.status_code in (200, 403)
    passed = POST if post.status_code == 200 else NEITHER
    try:
        with connect(
            f"ws://{host}/_stcore/stream",
            sock=socket.create_connection(("127.0.0.1", server.port)),
            additional_headers=headers,
            subprotocols=["streamlit", "token"],
        ):
            return passed | SOCKET
    except InvalidStatus:
        return passed


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({}, NEITHER),
        ({"X-Forwarded-Host": "course.invalid:8443"}, BOTH),
        ({"X-Forwarded-Host": "Course.invalid:8443, gateway"}, BOTH),
        ({"X-Forwarded-Host": "course.invalid"}, NEITHER),
        ({"Forwarded": 'for=192.0.2.1;Host="course.invalid:8443";proto=https, host=gate'}, BOTH),
        ({"Forwarded": "for=course.invalid:8443;host=other.invalid"}, NEITHER),
        ({"Sec-Fetch-Site": "same-origin"}, BOTH),
        ({"X-Requested-With": "Marginlab"}, POST),
        ({"X-Requested-With": "Marginlab", "Sec-Fetch-Site": "cross-site"}, NEITHER),
        ({"Cookie": "_streamlit_xsrf=token"}, SOCKET),
        ({"Cookie": "_streamlit_xsrf=another"}, NEITHER),
        ({"Cookie": "_streamlit_xsrf=token", "Sec-Fetch-Site": "same-site"}, NEITHER),
    ],
    ids=str,
)
def test_what_shows_that_a_page_is_the_apps_own(server, headers, expected):
    assert admitted(server, COURSE, headers) == expected


def test_a_cookie_is_no_proof_where_the_host_is_a_public_name(server):
    cookie = {"Cookie": "_streamlit_xsrf=token"}
    assert admitted(server, "https://other.course.invalid", cookie, "lab.course.invalid") == NEITHER


@pytest.mark.parametrize(
    ("setting", "value", "for_others"),
    [
        ("SERVER_CORS_ALLOWED_ORIGINS", "https://course.invalid", NEITHER),
        ("BROWSER_SERVER_ADDRESS", "course.invalid", NEITHER),
        ("SERVER_ENABLE_CORS", "false", BOTH),
    ],
)
def test_streamlits_settings_let_a_page_in(setting, value, for_others, capfd):
    with running(Server(OFFLINE_MARGINLAB, {f"STREAMLIT_{setting}": value})) as server:
        assert admitted(server, COURSE) == BOTH
        assert admitted(server, ELSEWHERE) == for_others
    assert REPORT not in capfd.readouterr().err


def test_each_refusal_names_its_setting_once_and_nothing_is_looked_up(capfd):
    hosts = {"STREAMLIT_SERVER_ALLOWED_HOSTS": "upstream *.course.invalid"}
    with running(Server(OFFLINE_MARGINLAB, hosts)) as server:
        assert admitted(server, COURSE, {"X-Forwarded-Host": "course.invalid:8443"}) == BOTH
        assert admitted(server, "http://a.course.invalid", host="a.course.invalid") == BOTH
        for _ in range(2):
            assert admitted(server, ELSEWHERE) == NEITHER
            assert admitted(server, ELSEWHERE, host="elsewhere.invalid") == NEITHER
    err = capfd.readouterr().err
    assert REPORT not in err
    origin, host = [line for line in err.splitlines() if "Refused" in line]
    assert ELSEWHERE in origin and "server.corsAllowedOrigins" in origin
    assert "elsewhere.invalid" in host and "server.allowedHosts" in host
