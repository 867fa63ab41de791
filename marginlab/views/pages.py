"""The pages that show a view, in the order of the navigation."""

from importlib import import_module
from typing import Any

from marginlab.views.view import View

# Each is a page's name in links, its folder here, and its script in pages/.
_NAMES = ("perceptron", "bound", "svm", "solvers", "kernels", "risk", "classes")
VIEWS: dict[str, View[Any]] = {
    name: import_module(f"marginlab.views.{name}.page").VIEW for name in _NAMES
}
