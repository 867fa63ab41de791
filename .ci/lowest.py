"""Prints pip constraints that hold each dependency to the lower bound in pyproject.toml."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = project["optional-dependencies"]
for requirement in project["dependencies"] + extras["notebook"] + extras["test"]:
    if bound := re.match(r"([\w-]+).*?>=([\d.]+)", requirement):
        print(f"{bound[1]}=={bound[2]}")
