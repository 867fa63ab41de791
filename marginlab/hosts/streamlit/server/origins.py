"""Which pages may post to the server, and open its socket.

Streamlit's own check skips our routes, and it asks an outside service for this machine's public
address before it refuses a socket. So this check takes its place, and reads the same settings.
"""

import logging
import re
from fnmatch import fnmatchcase
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import config

_FORWARDED_HOST = re.compile(r'(?:^|[;,])\s*host="?([^";,\s]+)', re.IGNORECASE)
# An IP address or a name without a domain, as a proxy calls the server behind it.
_INTERNAL_NAME = re.compile(r"[\d.]+|[^.]+")


class OriginCheck:
    """Refuses posts and sockets that another site's page sends."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "websocket":
            if _refusal(HTTPConnection(scope)):
                app = WebSocketClose(code=1008)
            else:  # without an Origin, Streamlit has nothing to look up
                scope["headers"] = [each for each in scope["headers"] if each[0] != b"origin"]
        elif scope.get("method") == "POST" and (refusal := _refusal(HTTPConnection(scope))):
            app = PlainTextResponse(refusal, 403)
        await app(scope, receive, send)


def _refusal(request: HTTPConnection) -> str | None:
    """What to tell a sender that is refused. The operator is told which setting would let it in."""
    origin, host = request.headers.get("origin"), request.headers.get("host", "")
    if not _is_allowed_host(host):
        _warn_once(f"Refused a request for {host!r:.100}, which server.allowedHosts doesn't list.")
        return "Requests for this host name are refused."
    if origin is None or _is_own_page(request, origin) or _is_allowed_origin(origin):
        return None
    _warn_once(
        f"Refused a page at {origin!r:.100}, since this server was addressed as {host!r:.100}. "
        "If that page is this app behind a proxy, add it to server.corsAllowedOrigins "
        "(STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS), or have the proxy send X-Forwarded-Host."
    )
    return "Requests from other sites are refused."


def _is_own_page(request: HTTPConnection, origin: str) -> bool:
    """Judged by headers that a browser won't let another site's page set."""
    headers = request.headers
    if origin.partition("://")[2] in _addressed_hosts(request):
        return True
    # Browsers send this only over HTTPS or to localhost, and Chromium never with a socket.
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    if request.scope["type"] == "websocket":
        return _has_read_our_cookie(request)
    # To set a header, another site's page would need our consent to a preflight request.
    return headers.get("x-requested-with") == "Marginlab"


def _addressed_hosts(request: HTTPConnection) -> set[str]:
    """Host, and what it was before any proxy rewrote it."""
    headers = request.headers
    hosts = [
        *headers.getlist("host"),
        *",".join(headers.getlist("x-forwarded-host")).split(","),
        *_FORWARDED_HOST.findall(",".join(headers.getlist("forwarded"))),
    ]
    return {host.strip().lower() for host in hosts} - {""}


def _has_read_our_cookie(request: HTTPConnection) -> bool:
    """Streamlit's page repeats its XSRF cookie as the socket's second subprotocol.

    A page on a sibling domain could plant that cookie, so it counts only where Host is no use.
    """
    host = _hostname(request.headers.get("host", ""))
    repeated = request.scope["subprotocols"][1:2] == [request.cookies.get("_streamlit_xsrf")]
    return repeated and bool(_INTERNAL_NAME.fullmatch(host))


def _is_allowed_origin(origin: str) -> bool:
    """As in Streamlit, only the host names are compared."""
    if not config.get_option("server.enableCORS"):
        return True
    allowed = list(config.get_option("server.corsAllowedOrigins"))
    if config.is_manually_set("browser.serverAddress"):
        allowed.append(config.get_option("browser.serverAddress"))
    return _hostname(origin) in set(map(_hostname, allowed)) - {""}


def _is_allowed_host(host: str) -> bool:
    name = _hostname(host).rstrip(".")
    patterns = config.get_option("server.allowedHosts") or ["*"]
    return any(fnmatchcase(name, each.strip().lower().rstrip(".")) for each in patterns)


def _hostname(address: str) -> str:
    """Empty for what is no address."""
    try:
        return urlsplit(("" if "://" in address else "//") + address.strip()).hostname or ""
    except ValueError:
        return ""


@lru_cache(maxsize=256)
def _warn_once(line: str) -> None:
    """A refused page keeps trying."""
    logging.getLogger(__name__).warning(line)
