"""Kernel fits on tables, against scikit-learn's SVC.

The tables are those that come with scikit-learn, generated ones of varied shape, and any files that
are named. Each is standardised, and fitted with γ = 1/d. Both sides are timed as in fits.py.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from sklearn import datasets
from sklearn.svm import SVC

from benchmarks.fits import Row, race
from benchmarks.printing import print_table
from core import RBF, Polynomial, fit_svm
from core.problem import Floats
from core.scaling import Standardizer
from marginlab.reading import Choices, read_table, select

# Rows, features, how many of those carry the class, and the share of labels drawn at random.
SHAPES = (
    (200, 4, 3, 0.05),
    (300, 100, 10, 0.0),
    (600, 784, 40, 0.02),
    (1000, 12, 6, 0.1),
    (2000, 200, 20, 0.02),
    (3000, 7, 5, 0.02),
    (5000, 40, 12, 0.05),
)


def tables(seed: int, files: Sequence[Path], quick: bool) -> Iterator[tuple[str, Floats, Floats]]:
    X, y = datasets.load_breast_cancer(return_X_y=True)
    yield "breast cancer", X, y
    X, progress = datasets.load_diabetes(return_X_y=True)
    yield "diabetes, over its median", X, progress > np.median(progress)
    X, digits = datasets.load_digits(return_X_y=True)
    yield "digits, odd or even", X, digits % 2
    for n, d, informative, flipped in SHAPES[:2] if quick else SHAPES:
        shape = {"n_informative": informative, "n_redundant": d // 5, "flip_y": flipped}
        X, y = datasets.make_classification(n, d, **shape, random_state=seed)
        yield "generated", X, y
    for file in files:
        points = select(read_table(file.read_bytes(), file.name), Choices())
        yield file.stem, points.X, points.y


def _race(X: Floats, y: Floats, kernel: str, C: float) -> Row:
    gamma = 1 / X.shape[1]
    ours = RBF(gamma) if kernel == "rbf" else Polynomial(3, gamma, 1)
    return race(
        lambda X, y: [fit_svm(X, y, kernel=ours, C=C)],
        lambda X, y: [SVC(C=C, kernel=kernel, gamma=gamma, coef0=1).fit(X, y)],
        [(X, y)],
    )


def run(seed: int, files: Sequence[Path] = (), *, quick: bool = False) -> Iterator[Row]:
    """A row for each table, with its four ratios to SVC."""
    for name, raw, y in tables(seed, files, quick):
        X = Standardizer.fit(raw)(raw)
        races = {
            f"{title}, C = {C}": _race(X, y, kernel, C)
            for (title, kernel), C in product((("Cubic", "poly"), ("RBF", "rbf")), (1, 100))
        }
        yield {
            "Table": name,
            "Size": "{:,} × {:,}".format(*X.shape),
            **{cell: each["ratio"] for cell, each in races.items()},
            "Slowest (ms)": max(each["ms"] for each in races.values()),
            "Worst gap": max(each["gap"] for each in races.values()),
        }


def summary(rows: list[Row]) -> Iterator[Row]:
    for kernels in (("Cubic", "RBF"), ("Cubic",), ("RBF",)):
        title = " and ".join(kernels)
        ratios = [row[cell] for row in rows for cell in row if cell.startswith(kernels)]
        yield {"Kernel": title, "Geometric mean": geometric_mean(ratios), "Least": min(ratios)}


def report(seed: int, files: Sequence[Path] = (), *, quick: bool = False) -> None:
    rows = list(run(seed, files, quick=quick))
    print_table("Tables, as times as fast as SVC", rows)
    print_table("Tables, together", summary(rows))
