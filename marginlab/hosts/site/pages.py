"""A site's HTML, with the scripts, styles and fonts that it loads."""

import json
import posixpath
import re
import shutil
from html import escape
from pathlib import Path
from urllib.parse import quote

from marginlab.hosts.navigation import HOME, PAGES, artwork
from marginlab.hosts.site.downloads import Downloads
from marginlab.web import WEB, plotly_js, styles

OWN = Path(__file__).parent / "web"
ENTRY = "hosts/site/web/main.js"
# The fonts that Streamlit brings, each with its package and the one style that is used.
FONTS = {
    "Source Sans": ("@fontsource-variable/source-sans-3", "normal"),
    "Source Serif": ("@fontsource-variable/source-serif-4", "italic"),
}


def folder_of(page: str) -> str:
    return "" if page == HOME else f"{page}/"


def add_assets(assets: Path, downloads: Downloads) -> None:
    # As they lie in the package, since the modules import each other by path.
    for folder in ("web", "hosts/web", "hosts/site/web"):
        for script in (WEB.parent / folder).rglob("*.js"):
            copy = assets / script.relative_to(WEB.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(script, copy)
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
    # Named ahead, the modules come in one round trip, and not in one for each level of imports.
    preloads = (
        f'<link rel="modulepreload" href="{assets.name}/{module}">' for module in _imported(assets)
    )
    sizes = {path.stem: path.stat().st_size for path in sorted(assets.glob("*.bin"))}
    values = {
        "title": escape(PAGES[page]),
        "page": page,
        "root": "./" if page == HOME else "../",
        "assets": assets.name,
        "entry": ENTRY,
        "icon": quote(artwork("icon")),
        "logo": artwork("logo"),
        "links": "\n".join(links),
        "preloads": "\n".join(preloads),
        "sizes": json.dumps(sizes),
    }
    template = (OWN / "page.html.txt").read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda name: values[name[1]], template)


def _imported(assets: Path) -> list[str]:
    """The modules that every page needs, with those that start the downloads first."""
    modules = [ENTRY, "hosts/web/page.js"]
    for module in modules:  # grows as it is read
        source = (assets / module).read_text(encoding="utf-8")
        for path in re.findall(r'from "(\.[^"]+)"', source):
            name = posixpath.normpath(f"{posixpath.dirname(module)}/{path}")
            if name not in modules:
                modules.append(name)
    return modules
