"""The data sets on the menu: the generated ones of `core`, and Fisher's iris."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from core.datasets import DATASETS
from marginlab.scene.points import Points

# Enough points to show each shape, for when no n is chosen. Links rely on these.
USUAL_SIZES = {"separable": 20, "outlier": 30, "overlap": 60, "spirals": 200}
USUAL_SIZE = 100


@dataclass(frozen=True)
class Iris:
    title: str
    columns: tuple[str, ...]
    classes: tuple[str, str]

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(f"{column.replace('_', ' ')} (cm)" for column in self.columns)

    def points(self) -> Points:
        rows = [row for row in _iris_rows() if row["species"] in self.classes]
        X = np.array([[float(row[column]) for column in self.columns] for row in rows])
        return Points.checked(X, np.array([row["species"] == self.classes[0] for row in rows]))


_SEPALS, _PETALS = ("sepal_length", "sepal_width"), ("petal_length", "petal_width")
IRISES = {
    "iris": Iris("Iris petals", _PETALS, ("virginica", "versicolor")),
    "iris_sepals": Iris("Iris sepals", _SEPALS, ("versicolor", "setosa")),
    "iris_all": Iris("Iris, four features", _SEPALS + _PETALS, ("virginica", "versicolor")),
}
TITLES = {name: dataset.title for name, dataset in DATASETS.items()} | {
    name: iris.title for name, iris in IRISES.items()
}


@cache
def _iris_rows() -> list[dict[str, str]]:
    lines = Path(__file__).with_name("iris.csv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))
