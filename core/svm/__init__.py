"""The SVM's optimum, with its proof."""

from core.svm.certificate import Fit
from core.svm.fitting import fit_svm, lambda_path

__all__ = ["Fit", "fit_svm", "lambda_path"]
