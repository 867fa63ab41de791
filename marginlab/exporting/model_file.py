"""A model as JSON, and back. docs/formats.md specifies the file."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np

import core
from core.features import FEATURE_MAPS
from core.model import PolynomialModel
from marginlab.exporting.subject import Subject

FORMAT, VERSION = "marginlab-model", 1
_KERNELS = core.KERNELS | {
    lift.kernel.title.lower(): type(lift.kernel) for lift in FEATURE_MAPS.values()
}


def model_json(subject: Subject) -> str:
    """The model at the end of the page's run."""
    about: dict[str, Any]
    if subject.budget:
        run = subject.run()
        model = run.last.model
        about = {"status": run.stop.status, "updates": run.last.t, "train_errors": run.last.errors}
    else:
        fit = subject.fit()
        model = fit.model
        about = {
            "status": fit.status,
            "lambda": fit.lam,
            "C": fit.C if fit.lam else None,
            "objective": fit.objective,
            "gap": fit.gap,
            "c": fit.c.tolist(),
        }
    document = {
        "format": FORMAT,
        "version": VERSION,
        "made_by": subject.function,
        "features": subject.ask.features,
        "classes": subject.ask.names.get("classes", ("+1", "-1")),
        **_parameters(model),
        **about,
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _parameters(model: core.Model) -> dict[str, object]:
    if isinstance(model, core.LinearModel):
        return {"w": model.w.tolist(), "b": float(model.b)}
    parameters: dict[str, object] = {
        "kernel": {"name": model.kernel.title.lower(), **asdict(model.kernel)},
        "support": model.support.tolist(),
        "weights": model.weights.tolist(),
        "b": float(model.b),
    }
    if isinstance(model, PolynomialModel):
        parameters["exponents"] = model.exponents.tolist()
        parameters["coefficients"] = model.coefficients.tolist()
    return parameters


def read_model(text: str) -> core.Model:
    """The model in a file that Marginlab wrote."""
    try:
        document = json.loads(text)
        if (document["format"], document["version"]) != (FORMAT, VERSION):
            raise ValueError
        b = float(document["b"])
        if "w" in document:
            return core.LinearModel(np.array(document["w"], dtype=float), b)
        kernel = _KERNELS[document["kernel"].pop("name")](**document["kernel"])
        support = np.array(document["support"], dtype=float).reshape(-1, len(document["features"]))
        weights = np.array(document["weights"], dtype=float)
        if "exponents" not in document:
            return core.KernelModel(kernel, support, weights, b)
        expanded = np.array(document["exponents"]), np.array(document["coefficients"], dtype=float)
        return PolynomialModel(kernel, support, weights, b, *expanded)
    except (ValueError, TypeError, KeyError, AttributeError):
        raise core.InvalidInput(
            f"This is not a whole {FORMAT} file of version {VERSION}."
        ) from None
