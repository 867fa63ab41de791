"""Where the stage's files and its API are served, and who may call them."""

from starlette.datastructures import Headers
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from marginlab.assets import PLOTLY_JS, WEB, fingerprint
from marginlab.server.api import MAX_BODY_BYTES, Api

# The path holds a fingerprint of the files, so a browser may keep them for good.
_KEEP = {"Cache-Control": "public, max-age=31536000, immutable"}
# Naming an encoding stops Streamlit from gzipping Plotly's 5 MB anew for every student.
_PLAIN = _KEEP | {"Content-Encoding": "identity", "Content-Type": "text/javascript; charset=utf-8"}


def addresses(base_path: str) -> dict[str, str]:
    """The paths of the routes, under Streamlit's `server.baseUrlPath`."""
    root = "/" + "/".join(filter(None, [base_path.strip("/"), "_marginlab"]))
    return {"api": f"{root}/api", "files": f"{root}/{fingerprint()}"}


def routes(base_path: str, api: Api) -> list[BaseRoute]:
    at = addresses(base_path)
    return [
        Route(at["api"] + "/{job}", api, methods=["POST"], max_body_size=MAX_BODY_BYTES),
        Route(at["files"] + "/plotly.min.js", lambda _: FileResponse(PLOTLY_JS, headers=_PLAIN)),
        Mount(at["files"], _KeptFiles(directory=WEB)),
    ]


class _KeptFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_KEEP)
        if path.endswith(".js"):  # Windows' registry can call it text, which no browser will run
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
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
    return "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")
