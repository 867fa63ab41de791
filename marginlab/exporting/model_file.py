"""A model as JSON, and back. docs/formats.md specifies the file."""

import json
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import core
from core.features import FEATURE_MAPS
from core.maps import Mapped
from core.model import LiftedModel, PolynomialModel
from core.multiclass.model import MAX_CLASSES
from core.objective import upper_bound
from core.problem import Floats, as_points
from core.scaling import Standardizer
from core.solvers.mistakes import MistakeStep
from core.solvers.progress import SvmStep
from marginlab.scene.labels import side_names
from marginlab.scene.setup import Setup
from marginlab.views.classes.run import model_of
from marginlab.views.svm.numbers import SvmNumbers
from marginlab.views.timeline import Result, State
from marginlab.views.view import View

FORMAT = "marginlab-model"
# A reader of version 1 would take a standardised model for a raw one, so it must refuse these.
PLAIN, STANDARDIZED, MANY_CLASSES = 1, 2, 3
_KERNELS = (
    core.KERNELS
    | {"map": Mapped}
    | {lift.kernel.title.lower(): type(lift.kernel) for lift in FEATURE_MAPS.values()}
)


@dataclass(frozen=True, eq=False)
class StandardizedModel:
    """Takes points in their raw units, and standardises them for `model`."""

    model: core.Model | core.MulticlassModel
    standardize: Standardizer

    def decision(self, Z: ArrayLike) -> Floats:
        return self.model.decision(self._scaled(Z))

    def predict(self, Z: ArrayLike) -> NDArray[Any]:
        return self.model.predict(self._scaled(Z))

    def _scaled(self, Z: ArrayLike) -> Floats:
        points, d = as_points(Z, "Z"), len(self.standardize.mean)
        # With another number of features, the model says so.
        return self.standardize(points) if points.shape[1] == d else points


def model_json(view: View[Any], setup: Setup) -> str:
    """The model of the frame shown."""
    run = view.run(setup)
    state = run.state_at(setup.scene.step)
    status = run.stop.status if run.stop and state is run.states[-1] else "step_limit"
    scaling = setup.standardizer
    document = {
        "format": FORMAT,
        "version": MANY_CLASSES if setup.all_classes else STANDARDIZED if scaling else PLAIN,
        "made_by": state.call.function.__name__ if state.call else "hand",
        "features": setup.features,
        "classes": setup.names.get("classes", ("+1", "-1")),
        **(
            {"means": scaling.mean.tolist(), "deviations": scaling.scale.tolist()}
            if scaling
            else {}
        ),
        **(_classifiers(setup, state) if setup.all_classes else _parameters(state.model(setup))),
        **_about(setup, state, status),
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _classifiers(setup: Setup, state: State[Result]) -> dict[str, object]:
    model, names = model_of(state), setup.names["classes"]
    fits = state.result.fits if isinstance(state.result, core.MulticlassFit) else ()
    each = [
        {"sides": side_names(model, sides, names), **_parameters(binary)}
        for sides, binary in zip(model.sides, model.models, strict=True)
    ]
    for parameters, fit in zip(each, fits, strict=False):
        parameters |= {"status": fit.status, "gap": fit.gap}
    classes = [names[k] for k in model.classes]
    return {"classes": classes, "multiclass": model.scheme, "classifiers": each}


def _about(setup: Setup, state: State[Result], status: str) -> dict[str, object]:
    result = state.result
    if isinstance(result, MistakeStep):
        return {"status": status, "updates": result.t, "train_errors": result.errors}
    if isinstance(result, core.MulticlassFit):
        C = upper_bound(len(setup.y), result.lam) if result.lam else None
        return {"status": result.status, "lambda": result.lam, "C": C}
    if not isinstance(result, core.Fit | SvmStep):
        return {"status": None}
    svm = SvmNumbers.of(setup, State(state.t, state.call, result))
    stage = (
        {"status": result.status}
        if isinstance(result, core.Fit)
        else {"status": status, "step": result.t}
    )
    return stage | {
        "lambda": svm.lam,
        "C": upper_bound(len(setup.y), svm.lam) if svm.lam else None,
        "objective": None if svm.norm is None else svm.objective,
        "gap": svm.gap,
        "c": None if svm.c is None else svm.c.tolist(),
    }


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
    if isinstance(model, PolynomialModel | LiftedModel):
        parameters["coefficients"] = model.coefficients.tolist()
    return parameters


def read_model(text: str) -> core.Model | core.MulticlassModel | StandardizedModel:
    """The model in a file that Marginlab wrote."""
    try:
        document = json.loads(text)
        version, d = document["version"], len(document["features"])
        if document["format"] != FORMAT or version not in (PLAIN, STANDARDIZED, MANY_CLASSES):
            raise ValueError
        model = _many(document, d) if version == MANY_CLASSES else _model(document, d)
        if version != STANDARDIZED and "means" not in document:
            return model
        scaling = np.array([document["means"], document["deviations"]], dtype=float)
        return StandardizedModel(model, Standardizer(*scaling.reshape(2, d)))
    except ValueError, TypeError, KeyError, AttributeError:
        raise core.InvalidInput(
            f"This is not a whole {FORMAT} file of version {PLAIN} to {MANY_CLASSES}."
        ) from None


def _many(document: dict[str, Any], d: int) -> core.MulticlassModel:
    models = tuple(_model(each, d) for each in document["classifiers"])
    model = core.MulticlassModel(document["multiclass"], np.array(document["classes"]), models)
    if len(model.classes) > MAX_CLASSES or len(model.sides) != len(models):
        raise ValueError
    return model


def _model(document: dict[str, Any], d: int) -> core.Model:
    b = float(document["b"])
    if "w" in document:
        return core.LinearModel(np.array(document["w"], dtype=float), b)
    kernel = _KERNELS[document["kernel"].pop("name")](**document["kernel"])
    support = np.array(document["support"], dtype=float).reshape(-1, d)
    weights = np.array(document["weights"], dtype=float)
    if "coefficients" not in document:
        return core.KernelModel(kernel, support, weights, b)
    coefficients = np.array(document["coefficients"], dtype=float)
    if "exponents" not in document:
        return LiftedModel(kernel, support, weights, b, coefficients)
    return PolynomialModel(
        kernel, support, weights, b, np.array(document["exponents"]), coefficients
    )
