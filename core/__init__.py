"""The mathematics of the perceptron and the SVM, in NumPy alone."""

from core.bound import Bound, mistake_bound
from core.geometry.hulls import hull, hull_overlap
from core.geometry.separability import NotSeparable
from core.kernels import KERNELS, LINEAR, RBF, Kernel, Laplacian, Linear, Polynomial, Sigmoid
from core.model import KernelModel, LinearModel, Model
from core.multiclass import MulticlassFit, MulticlassModel, fit_multiclass, multiclass_bound
from core.problem import InvalidInput
from core.rounding import without_noise
from core.solvers.coordinate_ascent import coordinate_ascent
from core.solvers.epochs import averaged, visits
from core.solvers.multiclass_perceptron import multiclass_perceptron
from core.solvers.perceptron import kernel_perceptron, pla, pocket
from core.solvers.smo import smo
from core.solvers.subgradient import subgradient
from core.steps import Run, Stop, record
from core.svm import Fit, fit_svm, lambda_path

__all__ = [
    "KERNELS",
    "LINEAR",
    "RBF",
    "Bound",
    "Fit",
    "InvalidInput",
    "Kernel",
    "KernelModel",
    "Laplacian",
    "Linear",
    "LinearModel",
    "Model",
    "MulticlassFit",
    "MulticlassModel",
    "NotSeparable",
    "Polynomial",
    "Run",
    "Sigmoid",
    "Stop",
    "averaged",
    "coordinate_ascent",
    "fit_multiclass",
    "fit_svm",
    "hull",
    "hull_overlap",
    "kernel_perceptron",
    "lambda_path",
    "mistake_bound",
    "multiclass_bound",
    "multiclass_perceptron",
    "pla",
    "pocket",
    "record",
    "smo",
    "subgradient",
    "visits",
    "without_noise",
]
