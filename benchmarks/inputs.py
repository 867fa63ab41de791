"""Seeded inputs of any size: points, data files, a student's answers, lessons and hand-ins."""

import io
import random
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import numpy as np
import openpyxl
from scipy.io import savemat

import core
from core.datasets import make_dataset
from core.problem import Floats
from marginlab.lessons.shelf import library
from marginlab.scene.labels import class_labels
from marginlab.scene.points import Points

Json = dict[str, Any]


def blobs(n: int, seed: int, classes: int = 3) -> Points:
    """Classes of equal size on a circle, each as near to the next however many there are."""
    indices = np.arange(n) * classes // n
    angles, radius = 2 * np.pi * indices / classes, 2.4 / np.sin(np.pi / classes)
    middles = radius * np.column_stack([-np.sin(angles), np.cos(angles)])
    X = middles + np.random.default_rng(seed).normal(size=middles.shape)
    return Points.checked(X.round(2), class_labels(indices))


def table(n: int, d: int, seed: int) -> Points:
    """Two classes that overlap."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d)).round(3)
    return Points.checked(X, np.where(X[:, 0] + X[:, 1] + rng.normal(0, 0.5, n) > 0, 1, -1))


def on_paper(n: int, seed: int) -> Points:
    """Small whole coordinates, in classes that a line separates."""
    rng = np.random.default_rng(seed)
    y = np.resize([1, -1], n)
    X = rng.integers(-9, 10, (n, 2)).astype(float)
    X[:, 0] = X[:, 1] // 2 + y * rng.integers(1, 9, n)
    return Points.checked(X, y)


def _names(points: Points) -> list[str]:
    return [f"f{j}" for j in range(points.X.shape[1])]


def _lines(head: Iterable[str], rows: Iterable[Iterable[object]], between: str = ",") -> str:
    return "\n".join([*head, *(between.join(map(str, row)) for row in rows), ""])


def csv_of(points: Points) -> bytes:
    return _lines([",".join([*_names(points), "label"])], points.rows()).encode()


def _german_csv(points: Points) -> bytes:
    rows = ([*x, "Bär" if y > 0 else "Löwe"] for *x, y in points.rows())
    text = _lines([";".join([*_names(points), "Größe"])], rows, ";")
    return text.replace(".", ",").encode("cp1252")


def _xlsx(points: Points) -> bytes:
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in [[*_names(points), "label"], *points.rows()]:
        workbook.active.append(row)
    workbook.save(file)
    return file.getvalue()


def _libsvm(points: Points) -> bytes:
    rows = ([y, *(f"{j}:{value}" for j, value in enumerate(x, 1))] for *x, y in points.rows())
    return _lines([], rows, " ").encode()


def _arff(points: Points, kind: str = "numeric", cell: Callable[[float], object] = str) -> bytes:
    attributes = [f"@attribute {name} {kind}" for name in _names(points)]
    head = ["@relation points", *attributes, "@attribute class {-1,1}", "@data"]
    return _lines(head, ([*map(cell, x), y] for *x, y in points.rows())).encode()


def _nominal_arff(points: Points) -> bytes:
    return _arff(points, "{low,mid,high}", lambda x: ("low", "mid", "high")[(x > -1) + (x > 1)])


def _matlab(points: Points) -> bytes:
    savemat(file := io.BytesIO(), {"X": points.X, "y": points.y[:, None]})
    return file.getvalue()


def _bracketed(points: Points) -> bytes:
    return "".join(f"({tuple(x)}, {y:+})\n" for *x, y in points.rows()).encode()


FORMATS: dict[str, Callable[[Points], bytes]] = {
    "CSV": csv_of,
    "CSV in Windows-1252 with decimal commas": _german_csv,
    "xlsx": _xlsx,
    "LIBSVM": _libsvm,
    "ARFF": _arff,
    "ARFF of words": _nominal_arff,
    "MATLAB": _matlab,
    "points in brackets": _bracketed,
}


def typed(values: Floats) -> str:
    return ", ".join(f"{value:.4f}" for value in values)


def wrong_trace(rows: int, seed: int) -> tuple[Points, str]:
    """PLA's weights with a slip in the last row, so that every other convention is tried."""
    points = Points.checked(*make_dataset("xor", 20, seed=seed))
    steps = islice(core.pla(points.X, points.y), 1, rows + 1)
    weights = np.array([step.weights for step in steps])
    weights[-1] += 1
    return points, "\n".join(map(typed, weights))


def lesson_file(steps: int, seed: int) -> bytes:
    step = """[[steps]]
link = "/svm?dataset=overlap&seed={}"
question = 'With $\\frac{{1}}{{2}} \\|w\\|^2$ in mind, what is $b$?'
number = "b"
explain = "It is {{b}}, with a margin of {{margin}}."
"""
    head = 'version = 2\ntitle = "Mine"\n'
    return (head + "".join(step.format(steps * seed + k) for k in range(steps))).encode()


def coursework(lessons: int, seed: int) -> Json:
    """What a browser keeps of a student who guessed each answer and solved each task."""
    rng = random.Random(seed)
    steps = [step for lesson in islice(library().values(), lessons) for step in lesson.steps]
    guesses = {s.key: rng.randrange(len(s.choices)) if s.choices else "1/2" for s in steps}
    return {
        "name": f"Student {seed}",
        "answers": {step.key: guesses[step.key] for step in steps if not step.goal},
        "work": {step.key: step.after.to_json() for step in steps if step.goal},
    }
