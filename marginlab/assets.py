"""The files that run in the browser."""

import zlib
from functools import cache
from importlib.resources import files
from pathlib import Path

WEB = Path(__file__).parent / "stage" / "web"
PLOTLY_JS = Path(str(files("plotly") / "package_data" / "plotly.min.js"))


@cache
def styles() -> str:
    sheets = ("theme.css", "controls.css", "stage.css")
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in sheets)


@cache
def fingerprint() -> str:
    """Changes whenever one of the files does, and is the same on every replica."""
    checksum = PLOTLY_JS.stat().st_size
    for path in sorted(WEB.iterdir()):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"
