"""Where the stage's files and its API are served, and who may call them."""

import gzip
import zlib
from functools import cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from marginlab.hosts.streamlit.server.api import MAX_BODY_BYTES, Api
from marginlab.web import WEB, plotly_js

# The path holds a fingerprint of the files, so a browser may keep them for good.
_KEEP = {"Cache-Control": "public, max-age=31536000, immutable"}
# Served as they lie in the package, since their modules import each other by path.
_FOLDERS = ("web", "hosts/web", "hosts/streamlit/web")
_SCRIPT = {"Content-Type": "text/javascript; charset=utf-8"}


@cache
def fingerprint() -> str:
    """Changes whenever one of the files does, and is the same on every replica."""
    checksum = plotly_js().stat().st_size
    for name in _FOLDERS:
        for path in sorted((WEB.parent / name).rglob("*.js")):
            checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"


def addresses(base_path: str) -> dict[str, str]:
    """The paths of the routes, under Streamlit's `server.baseUrlPath`."""
    root = "/" + "/".join(filter(None, [base_path.strip("/"), "_marginlab"]))
    return {"api": f"{root}/api", "files": f"{root}/{fingerprint()}"}


def routes(base_path: str, api: Api) -> list[BaseRoute]:
    at = addresses(base_path)
    return [
        Route(at["api"] + "/{job}", api, methods=["POST"], max_body_size=MAX_BODY_BYTES),
        Route(at["files"] + "/plotly.min.js", _plotly),
        *(
            Mount(f"{at['files']}/{name}", _KeptFiles(directory=WEB.parent / name))
            for name in _FOLDERS
        ),
    ]


def _plotly(request: Request) -> Response:
    headers = _KEEP | _SCRIPT | {"Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return FileResponse(plotly_js(), headers=headers)
    return Response(_gzipped_plotly(), headers=headers | {"Content-Encoding": "gzip"})


@cache
def _gzipped_plotly() -> bytes:
    """Streamlit would compress these 5 MB anew for every student."""
    return gzip.compress(plotly_js().read_bytes(), compresslevel=1)


class _KeptFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_KEEP)
        if path.endswith(".js"):  # Windows' registry can call it text, which no browser will run
            response.headers.update(_SCRIPT)
        return response


class SameOrigin:
    """Refuses posts and sockets that another site's page sends.

    Streamlit's own check skips our routes, and it asks an outside service for this machine's
    public address before it refuses a socket.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "websocket" and _is_foreign(scope):
            app = WebSocketClose(code=1008)
        elif scope.get("method") == "POST" and _is_foreign(scope):
            app = PlainTextResponse("Requests from other sites are refused.", 403)
        await app(scope, receive, send)


def _is_foreign(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    try:
        # Read as Streamlit reads it, so that nothing we let in is foreign to Streamlit.
        return "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host")
    except ValueError:
        return True
