"""The data sets on the menu: the generated ones of `core`, and Fisher's iris."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from core.datasets import DATASETS
from marginlab.scene.labels import class_labels
from marginlab.scene.points import Points

# Enough points to show each shape, for when no n is chosen. Links rely on these.
USUAL_SIZES = {"separable": 20, "outlier": 30, "overlap": 60, "spirals": 200}
USUAL_SIZE = 100


@dataclass(frozen=True)
class Iris:
    title: str
    columns: tuple[str, ...]
    classes: tuple[str, ...]

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(f"{column.replace('_', ' ')} (cm)" for column in self.columns)

    def points(self) -> Points:
        rows = [row for row in _iris_rows() if row["species"] in self.classes]
        X = np.array([[float(row[column]) for column in self.columns] for row in rows])
        indices = np.array([self.classes.index(row["species"]) for row in rows])
        return Points.checked(X, class_labels(indices))


_SEPALS, _PETALS = ("sepal_length", "sepal_width"), ("petal_length", "petal_width")
_SPECIES = ("setosa", "versicolor", "virginica")
IRISES = {
    "iris": Iris("Iris petals", _PETALS, ("virginica", "versicolor")),
    "iris_sepals": Iris("Iris sepals", _SEPALS, ("versicolor", "setosa")),
    "iris_all": Iris("Iris, four features", _SEPALS + _PETALS, ("virginica", "versicolor")),
    "species": Iris("3 irises: petals", _PETALS, _SPECIES),
    "species_sepals": Iris("3 irises: sepals", _SEPALS, _SPECIES),
    "species_all": Iris("3 irises: whole", _SEPALS + _PETALS, _SPECIES),
}
TITLES = {name: dataset.title for name, dataset in DATASETS.items()} | {
    name: iris.title for name, iris in IRISES.items()
}


@cache
def _iris_rows() -> list[dict[str, str]]:
    lines = Path(__file__).with_name("iris.csv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))
