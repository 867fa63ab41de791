"""A site's HTML, with the scripts, styles and fonts that it loads."""

import json
import re
import shutil
from html import escape
from pathlib import Path
from urllib.parse import quote

from marginlab.hosts.navigation import HOME, PAGES, artwork
from marginlab.hosts.site.downloads import Downloads
from marginlab.web import plotly_js, styles
from marginlab.web.bundling import bundle

OWN = Path(__file__).parent / "web"
# The fonts that Streamlit brings, each with its package and the one style that is used.
FONTS = {
    "Source Sans": ("@fontsource-variable/source-sans-3", "normal"),
    "Source Serif": ("@fontsource-variable/source-serif-4", "italic"),
}


def folder_of(page: str) -> str:
    return "" if page == HOME else f"{page}/"


def add_assets(assets: Path, downloads: Downloads) -> None:
    assets.mkdir(parents=True)
    for name in ("main.js", "worker.js"):
        (assets / name).write_text(bundle(OWN / name), encoding="utf-8")
    shutil.copy(plotly_js(), assets)
    faces = [face for family in FONTS for face in _font_faces(family, assets, downloads)]
    sheets = [*faces, styles(), (OWN / "shell.css").read_text(encoding="utf-8")]
    (assets / "styles.css").write_text("\n".join(sheets), encoding="utf-8")


def _font_faces(family: str, assets: Path, downloads: Downloads) -> list[str]:
    package, style = FONTS[family]
    folder = downloads.from_npm(package)
    ranges = json.loads((folder / "unicode.json").read_bytes())
    faces = []
    for script in ("greek", "latin-ext", "latin"):
        (font,) = folder.glob(f"files/*[0-9]-{script}-wght-{style}.woff2")
        shutil.copy(font, assets)
        faces.append(
            f'@font-face {{ font-family: "{family}"; font-style: {style}; font-weight: 200 900; '
            f"font-display: swap; src: url({font.name}); unicode-range: {ranges[script]} }}"
        )
    return faces


def html(page: str, assets: Path) -> str:
    links = (
        f'<a href="./{folder_of(name)}" data-page="{name}">{escape(title)}</a>'
        for name, title in PAGES.items()
    )
    sizes = {path.stem: path.stat().st_size for path in sorted(assets.glob("*.bin"))}
    values = {
        "title": escape(PAGES[page]),
        "page": page,
        "root": "./" if page == HOME else "../",
        "assets": assets.name,
        "icon": quote(artwork("icon")),
        "logo": artwork("logo"),
        "links": "\n".join(links),
        "sizes": json.dumps(sizes),
    }
    template = (OWN / "page.html.txt").read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda name: values[name[1]], template)
