"""Imports run one way: pages → Streamlit modules → plain modules → core. Each is declared."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from benchmarks.harness import ROOT

WITH_STREAMLIT = {
    f"marginlab.{name}"
    for name in ("shell", "stage", "launch", "import_form", "importing", "lesson_page")
}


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
    assert [each for each in needs if ">=" not in each] == []
    assert undeclared(product, needs) == set()
    everything = [*product, "tests", "benchmarks", "docs"]
    assert undeclared(everything, needs + project["optional-dependencies"]["test"]) == set()


def test_core_needs_only_numpy():
    used = {start(name, 1) for path in (ROOT / "core").rglob("*.py") for name in imports(path)}
    assert used - sys.stdlib_module_names == {"core", "numpy"}


@pytest.mark.parametrize("path", sorted((ROOT / "marginlab").rglob("*.py")), ids=lambda p: p.name)
def test_plain_modules_stay_clear_of_streamlit(path):
    module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
    barred = {"app", "pages", "tests", "benchmarks"}
    if start(module, 2) not in WITH_STREAMLIT:
        barred |= {"streamlit", *WITH_STREAMLIT}
    if module == "marginlab.cli":  # it starts the app, and imports this only to do so
        barred.remove("marginlab.launch")
    assert not barred & {start(name, parts) for name in imports(path) for parts in (1, 2)}
