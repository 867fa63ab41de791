"""Joins ES modules into one, for an offline page, a notebook or a static site.

It knows the few forms of import and export that the stage uses, and refuses any other.
"""

import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.M)
_LATE_IMPORT = re.compile(r'(?<=await )import\("([^"]+)"\)')
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.M)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.M)


@cache
def bundle(entry: Path) -> str:
    """One module with the exports of `entry`. Each module that it needs gets a scope of its own."""
    sources = _sources(entry := entry.resolve())
    needs = {path: _imports(path, source) for path, source in sources.items()}
    order = list(TopologicalSorter(needs).static_order())
    names = {path: f"$module{number}" for number, path in enumerate(order)}
    linked = {path: _linked(path, sources[path], names) for path in order}
    scopes = [f"const {names[path]} = {_scope(path, linked[path])};" for path in order[:-1]]
    return "\n".join([*scopes, linked[entry]])


def _sources(entry: Path) -> dict[Path, str]:
    sources, waiting = {}, [entry]
    while waiting:
        if (path := waiting.pop()) not in sources:
            sources[path] = path.read_text(encoding="utf-8")
            waiting += _imports(path, sources[path])
    return sources


def _imports(path: Path, source: str) -> list[Path]:
    addresses = [address for _, address in _IMPORT.findall(source)] + _LATE_IMPORT.findall(source)
    return [(path.parent / address).resolve() for address in addresses]


def _linked(path: Path, source: str, names: dict[Path, str]) -> str:
    def name_of(address: str) -> str:
        return names[(path.parent / address).resolve()]

    source = _LATE_IMPORT.sub(lambda found: name_of(found[1]), source)
    return _IMPORT.sub(
        lambda found: f"const {found[1].replace(' as ', ': ')} = {name_of(found[2])};", source
    )


def _scope(path: Path, source: str) -> str:
    exported, body = _EXPORT.findall(source), _EXPORT.sub("", source)
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{path.name} can't be bundled, because of: {other[0]}")
    return f"(() => {{\n{body}return {{ {', '.join(exported)} }};\n}})()"
