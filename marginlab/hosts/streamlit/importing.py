"""Imported points as the scene fields that the stage loads."""

import numpy as np

from core.scaling import Standardizer
from marginlab.hosts.streamlit.import_form import Imported
from marginlab.scene.kinds import MAX_NAME_LENGTH
from marginlab.scene.points import Points
from marginlab.scene.table import Scene


def offer_of(imported: Imported) -> dict[str, object]:
    X, test_X, features = imported.X, imported.test_X, imported.features
    means = deviations = np.empty(0)
    if imported.standardize:
        standardize = Standardizer.fit(X)
        X, test_X = standardize(X), None if test_X is None else standardize(test_X)
        features = tuple(f"{name} (standardised)" for name in features)
        means, deviations = standardize.mean, standardize.scale
    test_y = imported.test_y
    scene = Scene(
        points=Points.checked(X, imported.y),
        test=None if test_X is None or test_y is None else Points.checked(test_X, test_y),
        features=tuple(name[:MAX_NAME_LENGTH] for name in features),
        classes=tuple(name[:MAX_NAME_LENGTH] for name in imported.classes),
        standardized=imported.standardize,
        means=tuple(means.tolist()),
        deviations=tuple(deviations.tolist()),
    )
    notice = " ".join([*imported.notes, "Undo brings back the points before."])
    return {"scene": scene.to_json(), "notice": notice}
