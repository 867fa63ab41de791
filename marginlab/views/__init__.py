"""A view for each page: pure functions from a scene to a picture, with no Streamlit in them."""

from typing import Any

from marginlab.picture import View
from marginlab.views import bound, kernels, perceptron, risk, solvers, svm

VIEWS: dict[str, View[Any]] = {
    "perceptron": perceptron.VIEW,
    "bound": bound.VIEW,
    "svm": svm.VIEW,
    "solvers": solvers.VIEW,
    "kernels": kernels.VIEW,
    "risk": risk.VIEW,
}
