"""Where the stage's files and its API are served."""

import gzip
import zlib
from collections.abc import Iterator
from functools import cache

from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from marginlab.hosts.navigation import HOME, PAGES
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


def addresses() -> dict[str, str]:
    """Relative to the app's root. A proxy may strip a prefix, so only the browser knows that."""
    return {"api": "_marginlab/api", "files": f"_marginlab/{fingerprint()}"}


def routes(base_path: str, api: Api) -> list[BaseRoute]:
    """`base_path` is Streamlit's `server.baseUrlPath`."""
    root = f"/{base_path.strip('/')}".rstrip("/")
    at = {name: f"{root}/{path}" for name, path in addresses().items()}
    return [
        Route(at["api"] + "/{job}", api, methods=["POST"], max_body_size=MAX_BODY_BYTES),
        Route(at["api"] + "/abandon/{ticket}", api.abandon, methods=["POST"]),
        Route(at["files"] + "/plotly.min.js", _plotly),
        *(
            Mount(f"{at['files']}/{name}", _KeptFiles(directory=WEB.parent / name))
            for name in _FOLDERS
        ),
        *_other_spellings(root),
    ]


def _other_spellings(root: str) -> Iterator[Route]:
    """Streamlit's own redirects are absolute, so they lose a proxy's prefix or its host."""
    if root:
        yield _redirect(root, f"./{root.rpartition('/')[2]}/")
    yield _redirect(f"{root}/{HOME}", "./")
    for name in PAGES:
        yield _redirect(f"{root}/{name}/", "../" if name == HOME else f"../{name}")


def _redirect(path: str, target: str) -> Route:
    def answer(request: Request) -> Response:
        query = request.scope["query_string"].decode("latin-1")
        return RedirectResponse(f"{target}?{query}" if query else target)

    return Route(path, answer)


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
