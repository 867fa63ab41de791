"""Print published results beside ours, as Markdown: python -m benchmarks.published [--data DIR]"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from core import Polynomial, fit_svm
from core.datasets import make_dataset
from core.experiments import (
    RandomTargets,
    Split,
    finished,
    pla_against_svm,
    pocket_against_last,
    updates_over_orders,
)
from core.problem import Floats

RUNS = 2000
FILES = ("hw1_15_train.dat", "hw1_18_train.dat", "hw1_18_test.dat")


@dataclass(frozen=True)
class Result:
    """`published` is text, as most are rounded answers. `values` has ours from each run."""

    source: str
    quantity: str
    published: str
    values: ArrayLike

    @property
    def ours(self) -> float:
        return float(np.asarray(self.values).mean())

    @property
    def standard_error(self) -> float:
        values = np.asarray(self.values)
        return float(values.std(ddof=1) / np.sqrt(values.size)) if values.size > 1 else 0.0

    def markdown(self) -> str:
        spread = f" ± {self.standard_error:.2g}" if self.standard_error else ""
        return f"| {self.source} | {self.quantity} | {self.published} | {self.ours:.4g}{spread} |"


def learning_from_data(runs: int) -> Iterator[Result]:
    """The homework is multiple choice, so a published figure is only near the true mean."""
    first, seventh = "Learning From Data, homework 1", "Learning From Data, homework 7"
    for n, updates, error in ((10, "about 10", "about 0.10"), (100, "about 110", "about 0.013")):
        # The count has a heavy tail, which a tight budget would cut off.
        duel = finished(pla_against_svm(RandomTargets(), n, runs, max_steps=10**6))
        done, both = duel.converged, np.isfinite(duel.pla_error + duel.svm_error)
        yield Result(first, f"PLA's updates, n = {n}", updates, duel.updates[done])
        yield Result(first, f"PLA's test error, n = {n}", error, duel.pla_error[done])
        wins = (duel.svm_error < duel.pla_error)[both]
        yield Result(seventh, f"share of runs the SVM wins, n = {n}", "about 0.6", wins)
    yield Result(seventh, "support vectors, n = 100", "about 3", duel.support_vectors[both])


def foundations(data: Path, runs: int) -> Iterator[Result]:
    source = "Machine Learning Foundations, homework 1"
    clean, train, test = (_points(data / name) for name in FILES)
    counts = finished(updates_over_orders(*clean, runs))
    yield Result(source, "updates on `hw1_15`, shuffled cycles", "40.0", counts.updates)
    duel = finished(pocket_against_last(Split(*train, *test), runs=runs, updates=50))
    setting = "test error on `hw1_18`, 50 updates"
    yield Result(source, f"pocket's {setting}", "0.132", duel.pocket_error)
    yield Result(source, f"last weights' {setting}", "0.357", duel.last_error)


def techniques() -> Iterator[Result]:
    model = fit_svm(*make_dataset("seven_points"), 0, Polynomial(2, 1, 1)).model
    grid = np.mgrid[-1:2, -1:2].reshape(2, -1).T
    x1, x2 = grid.T
    terms = np.column_stack([x1**2, x1, x2**2, np.ones(len(grid)), x2, x1 * x2])
    coefficients = np.linalg.lstsq(terms, 9 * model.decision(grid))[0].round(9) + 0.0
    published = {"x₁²": "8", "x₁": "-16", "x₂²": "6", "1": "-15", "x₂": "0", "x₁x₂": "0"}
    for (term, value), ours in zip(published.items(), coefficients, strict=True):
        quantity = f"seven points, (1 + x·z)²: factor of {term} in 9f"
        yield Result("Machine Learning Techniques, homework 1", quantity, value, ours)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help=f"the folder that holds {', '.join(FILES)}")
    parser.add_argument("--runs", type=int, default=RUNS, help="runs of each experiment")
    options = parser.parse_args(arguments)
    if options.runs < 10:
        parser.error("--runs must be at least 10")
    if options.data and (absent := [f for f in FILES if not (options.data / f).is_file()]):
        parser.error(f"{options.data} lacks {', '.join(absent)}")
    from_files = foundations(options.data, options.runs) if options.data else ()
    print("| Source | Quantity | Published | Marginlab |\n|---|---|---|---|")
    for result in (*learning_from_data(options.runs), *from_files, *techniques()):
        print(result.markdown())
    print(f"\nEach figure with ± is the mean and standard error of {options.runs:,} seeded runs.")
    if not options.data:
        print("The rows for Machine Learning Foundations need its files: give --data DIR.")


def _points(path: Path) -> tuple[Floats, Floats]:
    table = np.loadtxt(path)
    return table[:, :-1], table[:, -1]


if __name__ == "__main__":
    main()
