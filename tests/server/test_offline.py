"""However it is started, the server asks nothing of the network, and names the room's address."""

import socket
import subprocess
import sys

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from benchmarks.harness import ROOT, Server, running
from tests.server.helpers import OFFLINE, OFFLINE_MARGINLAB
from tests.server.offline import HOTSPOT_ADDRESS, REPORT

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.skipif(sys.platform == "win32", reason="its event loop must connect to itself"),
]

STREAMLIT = (*OFFLINE, "streamlit", "run", str(ROOT / "app.py"), "--server.port={port}")


def has_ipv6():
    try:
        socket.socket(socket.AF_INET6).close()
    except OSError:
        return False
    return True


def session(server, **options):
    url = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    return connect(url, subprotocols=["streamlit"], proxy=None, **options)


async def first_page(server):
    """What Streamlit sends to a browser on the server's own machine."""
    messages = []
    async with session(server, origin=server.url) as opened:
        await opened.send(BackMsg(rerun_script={"page_name": "svm"}).SerializeToString())
        while not (message := ForwardMsg.FromString(await opened.recv())).HasField(
            "script_finished"
        ):
            messages.append(message)
    return messages


@pytest.mark.parametrize(
    ("command", "flag", "host"),
    [
        (OFFLINE_MARGINLAB, "--host", "127.0.0.1"),
        (OFFLINE_MARGINLAB, "--host", "0.0.0.0"),
        (OFFLINE_MARGINLAB, "--host", "::"),
        (STREAMLIT, "--server.address", "0.0.0.0"),
        (STREAMLIT, "--server.address", "::"),
    ],
)
async def test_nothing_leaves_and_the_terminal_agrees_with_the_qr_code(command, flag, host, capfd):
    if host == "::" and not has_ipv6():
        pytest.skip("this machine has no IPv6")
    with running(Server((*command, flag, host), stdout=None)) as server:
        messages = await first_page(server)
        with pytest.raises(InvalidStatus, match="403"):
            await session(server, origin="http://elsewhere.invalid")
    out, err = capfd.readouterr()
    assert REPORT not in err
    configs = [each.new_session.config for each in messages if each.HasField("new_session")]
    assert [config.gather_usage_stats for config in configs] == [False]

    serves_a_room = host != "127.0.0.1"
    assert f"http://{'localhost' if serves_a_room else host}:{server.port}\n" in out
    assert (f"http://{HOTSPOT_ADDRESS}:{server.port}\n" in out) == serves_a_room
    stages = [each.delta.new_element.bidi_component for each in messages]
    assert any(HOTSPOT_ADDRESS in str(stage) for stage in stages) == serves_a_room


async def test_the_mock_would_catch_streamlits_own_welcome(capfd):
    welcome = ("--server.address=0.0.0.0", "--logger.hideWelcomeMessage=false")
    with running(Server((*STREAMLIT, *welcome))) as server:
        await first_page(server)
    assert REPORT in capfd.readouterr().err


def test_a_host_that_is_not_this_computer_is_refused_in_one_line():
    command = [*OFFLINE, "marginlab", "--no-browser", "--host=elsewhere.invalid"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2 and "not 'elsewhere.invalid'" in line
