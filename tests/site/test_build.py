"""`marginlab site`, as far as it can be checked without a browser."""

import re
import shutil
import subprocess

import pytest

from benchmarks.harness import ROOT, build_site
from marginlab.cli import main
from marginlab.hosts.navigation import PAGES
from marginlab.hosts.site.build import MARK
from marginlab.hosts.site.downloads import FROM_NPM, FROM_PIP
from marginlab.lessons.shelf import LIBRARY
from tests.needs import need

LESSON = next(LIBRARY.glob("01-*")).read_text("utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Built over an earlier site, to which its owner had added files."""
    need(shutil.which("npm"), "Node.js")
    root = tmp_path_factory.mktemp("built")
    for name in (MARK, "CNAME", "lab-0123456789ab/start.bin", "lab-notes/week1.txt", "index.html"):
        (root / "course/lab" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "course/lab" / name).write_text("earlier")
    return build_site(root)


@pytest.fixture
def refusal(capsys, tmp_path):
    def run(*options, folder=tmp_path / "site"):
        with pytest.raises(SystemExit, match="2"):
            main(["site", str(folder), *map(str, options)])
        assert not (tmp_path / "site").exists()
        return capsys.readouterr().err

    return run


def test_a_rebuild_replaces_its_own_files_and_leaves_the_rest(folder):
    assert not (folder / "lab-0123456789ab").exists()
    assert "<title>Perceptron" in (folder / "index.html").read_text("utf-8")
    assert {(folder / name).read_text() for name in ("CNAME", "lab-notes/week1.txt")} == {"earlier"}


def test_every_address_is_relative_and_leads_to_a_file(folder):
    pages = list(folder.rglob("index.html"))
    assert len(pages) == len(PAGES)
    for page in pages:
        base, *addresses = re.findall(r'(?:href|src)="(?!data:)([^"]*)"', page.read_text("utf-8"))
        assert (page.parent / base).resolve() == folder
        assert [each for each in addresses if each[0] == "/" or not (folder / each).exists()] == []
    # GitHub Pages leaves out such names, unless it is told not to.
    assert not [*folder.rglob("_*"), *folder.rglob(".*")]


def test_a_links_first_answer_needs_under_8_mb(folder):
    (assets,) = folder.glob("lab-????????????")
    needed = [
        "pyodide.bin",
        "start.bin",
        "styles.css",
        "main.js",
        "worker.js",
        "*-latin-wght*",
        "*greek*",
    ]
    assert sum(path.stat().st_size for name in needed for path in assets.glob(name)) < 8e6


def test_the_notices_cover_what_is_bundled(folder):
    text = (folder / "licences.txt").read_text("utf-8-sig")
    sections = dict(re.findall(r"={80}\n(.*)\n={80}\n\n((?s:.*?))(?=\n={80}\n.*\n={80}|\Z)", text))
    assert all(len(licence) > 100 for licence in sections.values())
    named = [f"{name} {version}" for name, version in FROM_PIP.items()]
    named += [f"Pyodide {FROM_NPM['pyodide']}", "Python 3", "Plotly.js", "Source Sans", "Serif"]
    assert [name for name in named if name not in " ".join(sections)] == []
    assert "Mozilla Public License" in text and "NumPy Developers" in text


def test_a_folder_that_is_not_its_own_is_left_alone(refusal, tmp_path):
    (tmp_path / "index.html").write_text("my course")
    assert "is not a Marginlab site" in refusal(folder=tmp_path)
    assert "is a file" in refusal(folder=tmp_path / "index.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my course"]


def test_it_names_the_program_that_is_missing(refusal, monkeypatch, tmp_path):
    node = need(shutil.which("node"), "Node.js")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "node is not on the PATH. Install Node.js" in refusal()
    (tmp_path / "node").symlink_to(node)
    assert "npm is not on the PATH" in refusal("--cache", tmp_path / "cache")


def test_a_failed_download_is_explained_and_not_cached(refusal, monkeypatch, tmp_path):
    need(shutil.which("npm"), "Node.js")
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    said = refusal("--cache", tmp_path / "cache")
    assert "npm could not fetch pyodide@" in said and "ENOTCACHED" in said
    assert list((tmp_path / "cache").iterdir()) == []


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("mine.toml", LESSON.replace("answer = 2", "answer = 9"), "answer"),
        ("mine.toml", "title = ", "mine.toml"),
        ("04-Bound.toml", LESSON, "'bound' is taken"),
        ("notes.txt", "", "holds no lesson"),
    ],
    ids=["a slip", "not TOML", "a built-in name", "none"],
)
def test_a_faulty_lesson_stops_the_build(refusal, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert cause in refusal("--lessons", tmp_path)
    assert "gone.toml: No such file" in refusal("--lessons", tmp_path / "gone.toml")


def test_the_pages_workflow_passes_actionlint():
    actionlint = need(shutil.which("actionlint"), "actionlint")
    result = subprocess.run([actionlint], cwd=ROOT, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (0, "")
