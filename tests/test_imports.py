"""Imports run one way between the folders, and each library is declared."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from benchmarks.harness import ROOT

# Each folder may import those above it, and those on its own line.
LAYERS = [
    {"core"},
    {"marginlab.web"},
    {"marginlab.scene"},
    {"marginlab.picture"},
    {"marginlab.views"},
    {"marginlab.lessons", "marginlab.reading", "marginlab.exporting"},
    {"marginlab.service"},
    {"marginlab.hosts"},
    {"marginlab.cli"},
]
SOURCES = sorted(path for name in ("core", "marginlab") for path in (ROOT / name).rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def start(name, parts):
    return ".".join(name.split(".")[:parts])


def names_of(requirements):
    return {re.match(r"[\w-]+", each)[0].lower().replace("_", "-") for each in requirements}


def undeclared(folders, requirements):
    paths = [ROOT / "app.py", *(path for name in folders for path in (ROOT / name).rglob("*.py"))]
    used = {start(name, 1) for path in paths for name in imports(path)}
    providers = packages_distributions()
    return {
        module
        for module in used - sys.stdlib_module_names - {"app", *folders}
        if not names_of(providers.get(module, [])) & names_of(requirements)
    }


def test_every_imported_library_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    product, needs = ["core", "marginlab", "pages"], project["dependencies"]
    needs += project["optional-dependencies"]["notebook"]
    assert [each for each in needs if ">=" not in each] == []
    assert undeclared(product, needs) == set()
    everything = [*product, "tests", "benchmarks", "docs"]
    assert undeclared(everything, needs + project["optional-dependencies"]["test"]) == set()


def test_core_needs_only_numpy():
    used = {start(name, 1) for path in (ROOT / "core").rglob("*.py") for name in imports(path)}
    assert used - sys.stdlib_module_names == {"core", "numpy"}


def layer_of(module):
    folder = start(module, 2 if module.startswith("marginlab") else 1)
    return next((k for k, layer in enumerate(LAYERS) if folder in layer), None)


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_imports_run_one_way_and_only_its_host_knows_streamlit(path):
    module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
    if path.parent.name == "marginlab":
        assert path.stem in ("__init__", "__main__")
        return
    used = set(imports(path))
    assert all((layer_of(name) or 0) <= layer_of(module) for name in used)
    barred = {"app", "pages", "tests", "benchmarks"}
    if not module.startswith("marginlab.hosts.streamlit"):
        barred |= {"streamlit", "starlette"}
    assert not barred & {start(name, 1) for name in used}
