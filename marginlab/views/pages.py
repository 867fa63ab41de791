"""The pages that show a view, by their names in links, in the order of the navigation."""

from typing import Any

from marginlab.views.bound import page as bound
from marginlab.views.kernels import page as kernels
from marginlab.views.perceptron import page as perceptron
from marginlab.views.risk import page as risk
from marginlab.views.solvers import page as solvers
from marginlab.views.svm import page as svm
from marginlab.views.view import View

VIEWS: dict[str, View[Any]] = {
    "perceptron": perceptron.VIEW,
    "bound": bound.VIEW,
    "svm": svm.VIEW,
    "solvers": solvers.VIEW,
    "kernels": kernels.VIEW,
    "risk": risk.VIEW,
}
