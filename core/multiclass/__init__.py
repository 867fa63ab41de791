"""More than two classes, as a thin layer over the binary solvers."""

from core.multiclass.bound import multiclass_bound
from core.multiclass.model import SCHEMES, MulticlassModel, confusion_matrix
from core.multiclass.svm import ClassesNotSeparable, MulticlassFit, fit_multiclass

__all__ = [
    "SCHEMES",
    "ClassesNotSeparable",
    "MulticlassFit",
    "MulticlassModel",
    "confusion_matrix",
    "fit_multiclass",
    "multiclass_bound",
]
