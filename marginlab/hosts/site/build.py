"""Builds a site in a scratch folder, and then puts it in the user's."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path

from marginlab import __version__
from marginlab.hosts.navigation import PAGES
from marginlab.hosts.site import BuildError, licences, packages, pages
from marginlab.hosts.site.downloads import Downloads, program, run

# Says that a folder is ours to write in.
MARK = "marginlab-site.json"
ASSETS = re.compile(r"lab-[0-9a-f]{12}")


def build(folder: Path, lessons: Sequence[Path], cache: Path, say: Callable[[str], None]) -> None:
    _require_own(folder)
    own_lessons, slips = packages.own_lessons(lessons)
    for slip in slips:
        say(slip)
    node, downloads = program("node"), Downloads(cache.resolve(), say)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        site, python = scratch / "site", scratch / "python"
        assets = site / "assets"
        pyodide = downloads.from_npm("pyodide")
        packages.gather(python, downloads, own_lessons)
        pages.add_assets(assets, downloads)
        # With the mark of UTF-8, since a host may not name the encoding of a text file.
        (site / "licences.txt").write_text(licences.notices(downloads), encoding="utf-8-sig")
        say("Compiling Python, and working out the examples")
        script = Path(__file__).with_name("pack.mjs")
        run([node, script, pyodide, python, assets], scratch, "Node.js could not run Pyodide.")
        assets = assets.rename(site / f"lab-{_fingerprint(assets)}")
        _add_pages(site, assets)
        _publish(site, assets.name, folder)


def _require_own(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file. Name a new folder for the site.")
    # Hidden names, such as .git, are never written.
    others = sorted(path.name for path in folder.glob("*") if not path.name.startswith("."))
    if others and MARK not in others:
        raise BuildError(
            f"{folder} holds {others[0]}, and is not a Marginlab site, so nothing was written. "
            "Name a new or empty folder."
        )


def _fingerprint(assets: Path) -> str:
    """In the name of their folder, so that no cache can mix the files of two versions."""
    digest = sha256((pages.OWN / "page.html.txt").read_bytes())
    for name in _files_in(assets):
        digest.update(name.encode() + (assets / name).read_bytes())
    return digest.hexdigest()[:12]


def _files_in(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in files)


def _add_pages(site: Path, assets: Path) -> None:
    folders = [pages.folder_of(page) for page in PAGES]
    for page, folder in zip(PAGES, folders, strict=True):
        (site / folder).mkdir(exist_ok=True)
        (site / folder / "index.html").write_text(pages.html(page, assets), encoding="utf-8")
    # A service worker sees only what lies under its own folder. Browsers look for a change in it.
    version = {"assets": assets.name, "files": _files_in(assets), "pages": folders}
    script = (pages.OWN / "service-worker.js").read_text(encoding="utf-8")
    text = f"const SITE = {json.dumps(version)};\n\n{script}"
    (site / "service-worker.js").write_text(text, encoding="utf-8")


def _publish(site: Path, assets: str, folder: Path) -> None:
    """In an order that leaves a working site at every moment. The user's own files stay."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARK).write_text(json.dumps({"marginlab": __version__}) + "\n", encoding="utf-8")
    names = _files_in(site)
    for name in sorted(names, key=lambda name: (assets not in name, name == "service-worker.js")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, folder / name)
    for old in folder.iterdir():
        if ASSETS.fullmatch(old.name) and old.name != assets:
            shutil.rmtree(old)
